package dev.bitloom.ir.internal.intrinsic;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import dev.bitloom.ir.FunctionType;
import dev.bitloom.ir.IrContext;
import dev.bitloom.ir.Release;
import dev.bitloom.ir.ReleaseRange;
import dev.bitloom.ir.Type;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** An intrinsic of some target, from the tables that {@code tools/target-tables} writes. */
public final class TargetIntrinsic {
  /** Each family's table is read when a module first names one of it. */
  private static final Map<String, Map<String, TargetIntrinsic>> FAMILIES =
      new ConcurrentHashMap<>();

  private final String baseName;
  private final String notation;

  /** A race only parses it twice. */
  private @Nullable Row row;

  private TargetIntrinsic(String baseName, String notation) {
    this.baseName = baseName;
    this.notation = notation;
  }

  /** What a release takes a function's name for; null if it is no intrinsic of a target there. */
  public static @Nullable TargetIntrinsic named(String name, Release release) {
    if (!TargetFamilies.include(name)) {
      return null;
    }
    int start = name.indexOf('.', Intrinsic.PREFIX.length());
    Map<String, TargetIntrinsic> family = family(name.substring(Intrinsic.PREFIX.length(), start));
    for (int end = name.length(); end > start; end = name.lastIndexOf('.', end - 1)) {
      TargetIntrinsic found = family.get(name.substring(0, end));
      if (found != null
          && found.existsIn(release)
          && (end == name.length() || found.row().isOverloaded(release))) {
        return found;
      }
    }
    return null;
  }

  /** Those of every release in a family such as {@code x86}, by their base names. */
  public static Map<String, TargetIntrinsic> family(String family) {
    Map<String, TargetIntrinsic> members = FAMILIES.get(family);
    if (members == null) {
      members = read(family);
      FAMILIES.put(family, members);
    }
    return members;
  }

  private static Map<String, TargetIntrinsic> read(String family) {
    Map<String, TargetIntrinsic> members = new LinkedHashMap<>();
    String prefix = Intrinsic.PREFIX + family + ".";
    try (InputStream table = TargetIntrinsic.class.getResourceAsStream(family + ".txt")) {
      for (String line :
          Row.split(new String(requireNonNull(table).readAllBytes(), ISO_8859_1), '\n')) {
        String notation = line.substring(0, line.indexOf('\t'));
        for (String stem : Row.split(line.substring(notation.length() + 1), ' ')) {
          String name = prefix.concat(stem);
          members.put(name, new TargetIntrinsic(name, notation));
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return Collections.unmodifiableMap(members);
  }

  private Row row() {
    Row parsed = row;
    if (parsed == null) {
      parsed = new Row(notation);
      row = parsed;
    }
    return parsed;
  }

  /** The name without type suffixes. */
  public String baseName() {
    return baseName;
  }

  /** From the first release that has it to the last. */
  public ReleaseRange releases() {
    return row().releases();
  }

  public boolean existsIn(Release release) {
    return row().signature(release) != null;
  }

  /** The name that a release gives to a declaration of this type; null if it has no such form. */
  public @Nullable String nameFor(FunctionType type, Release release) {
    Signature signature = row().signature(release);
    Type[] overloads = signature == null ? null : signature.match(type);
    return overloads == null ? null : Mangling.name(baseName, overloads);
  }

  /** The type for these overloads in the context's release; null if they do not suit. */
  public @Nullable FunctionType type(IrContext context, Type... overloads) {
    Signature signature = row().signature(context.release());
    return signature == null ? null : signature.instantiate(context, overloads);
  }

  /** The form in the type's release that has the same overloads; null if there is none. */
  public @Nullable FunctionType nearest(FunctionType type) {
    Signature signature = row().signature(type.context().release());
    Type[] overloads = signature == null ? null : signature.bind(type);
    return overloads == null ? null : type(type.context(), overloads);
  }

  /** The signature in a release that has it, in the tables' notation. */
  public String describe(Release release) {
    return String.valueOf(row().signature(release));
  }
}
