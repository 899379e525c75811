package dev.bitloom.ir.internal.intrinsic;

import dev.bitloom.ir.FunctionType;
import dev.bitloom.ir.IrContext;
import dev.bitloom.ir.Release;
import dev.bitloom.ir.ReleaseRange;
import dev.bitloom.ir.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The signature of an intrinsic in a span of releases. Position 0 is the result. */
final class Signature {
  private final ReleaseRange releases;
  private final TypePattern[] patterns;
  private final String[] words;

  /** By position, a bit for each release in which the argument must be a literal. */
  private final long[] immediateIn;

  private final boolean varArg;
  private final int overloadCount;

  Signature(String notation) {
    int colon = notation.indexOf(':');
    int open = notation.indexOf('(');
    releases = colon < 0 ? ReleaseRange.ALL : Row.span(notation.substring(0, colon));
    List<String> entries = Row.split(notation.substring(open + 1, notation.length() - 1), ',');
    varArg = entries.remove("...");
    entries.add(0, notation.substring(colon + 1, open).trim());
    patterns = new TypePattern[entries.size()];
    words = new String[entries.size()];
    immediateIn = new long[entries.size()];
    List<TypePattern> slots = new ArrayList<>();
    for (int i = 0; i < patterns.length; i++) {
      String entry = entries.get(i);
      int space = entry.indexOf(' ');
      patterns[i] = TypePattern.parse(space < 0 ? entry : entry.substring(0, space), slots);
      words[i] = space < 0 ? "" : entry.substring(space + 1);
      immediateIn[i] = words[i].contains("immarg") ? releasesWith("immarg", words[i]) : 0;
    }
    overloadCount = slots.size();
  }

  private static long releasesWith(String word, String words) {
    long bits = 0;
    for (Release release : Release.values()) {
      bits |= AttributeWords.inForce(words, release).contains(word) ? 1L << release.ordinal() : 0;
    }
    return bits;
  }

  ReleaseRange releases() {
    return releases;
  }

  int overloadCount() {
    return overloadCount;
  }

  int parameterCount() {
    return patterns.length - 1;
  }

  /** The attribute words at a position. */
  String words(int position) {
    return words[position];
  }

  boolean isImmediate(int parameter, Release release) {
    return parameter < parameterCount()
        && (immediateIn[parameter + 1] >>> release.ordinal() & 1) != 0;
  }

  /** The function type for these overloads, or null if they do not suit. */
  @Nullable FunctionType instantiate(IrContext context, Type[] overloads) {
    if (overloads.length != overloadCount) {
      return null;
    }
    Type[] types = new Type[patterns.length];
    for (int i = 0; i < types.length; i++) {
      Type type = patterns[i].instantiate(context, overloads);
      if (type == null) {
        return null;
      }
      types[i] = type;
    }
    return FunctionType.of(types[0], Arrays.copyOfRange(types, 1, types.length), varArg);
  }

  /** The overloads that give {@code type}, or null if none do. */
  Type @Nullable [] match(FunctionType type) {
    Type[] overloads = bind(type);
    for (int i = 0; overloads != null && i < patterns.length; i++) {
      if (!patterns[i].matches(type.part(i), overloads)) {
        return null;
      }
    }
    return overloads;
  }

  /** The parts of {@code type} that stand where the slots open, whatever its other parts are. */
  Type @Nullable [] bind(FunctionType type) {
    if (type.partCount() != patterns.length || type.isVarArg() != varArg) {
      return null;
    }
    Type[] overloads = new Type[overloadCount];
    for (int i = 0; i < patterns.length; i++) {
      if (!patterns[i].bind(type.part(i), overloads)) {
        return null;
      }
    }
    return overloads;
  }

  @Override
  public String toString() {
    StringBuilder text = new StringBuilder().append(patterns[0]).append(" (");
    for (int i = 1; i < patterns.length; i++) {
      text.append(i > 1 ? ", " : "").append(patterns[i]);
    }
    return text.append(!varArg ? ")" : patterns.length > 1 ? ", ...)" : "...)").toString();
  }
}
