package dev.bitloom.parser.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bitloom.convert.internal.up.Upgrader;
import dev.bitloom.ir.InvalidIrException;
import dev.bitloom.ir.IrException;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.Release;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.verify.internal.Verifier;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Builds a module from LLVM's text form, as {@code llvm-as} of the module's release would, but
 * without verifying it.
 *
 * <p>A fault is an {@link dev.bitloom.ir.IrException} whose location is {@code line:column}, and
 * whose reason ends with the line and a caret.
 */
public final class IrParser {
  private IrParser() {}

  /**
   * Parses text in the release that its comment names, or that of the clang that wrote it, or else
   * the newest that can express it.
   */
  public static IrModule parse(String text) {
    return parse(text.getBytes(UTF_8), null, note -> {});
  }

  public static IrModule parse(String text, Release release) {
    return parse(text.getBytes(UTF_8), release, note -> {});
  }

  /**
   * Parses a file's bytes, which may begin with the byte-order mark of any UTF.
   *
   * @param forced the module's release, or null to take it from the text
   * @param notes told of whatever the module does not keep
   */
  public static IrModule parse(byte[] text, @Nullable Release forced, Consumer<String> notes) {
    Source source = new Source(Encodings.normalize(text));
    Dialect dialect = new Dialect(source, forced != null);
    Release release = forced != null ? forced : dialect.statedRelease();
    IrModule asCompiled = release == null ? parseAsCompiled(source, dialect, notes) : null;
    if (asCompiled != null) {
      return asCompiled;
    }
    List<String> found = new ArrayList<>();
    IrModule module =
        release != null
            ? new ModuleParser(source, dialect.newModule(release), found).parse()
            : parseInferringRelease(source, dialect, found);
    found.forEach(notes);
    Upgrader.upgradeSpellings(module, notes);
    return module;
  }

  /** Null if no compiler is named, or a later tool has left something that its release lacks. */
  private static @Nullable IrModule parseAsCompiled(
      Source source, Dialect dialect, Consumer<String> notes) {
    Release release = dialect.compilersRelease();
    if (release == null || release == dialect.likelyRelease()) {
      return null;
    }
    List<String> found = new ArrayList<>();
    try {
      IrModule module = new ModuleParser(source, dialect.newModule(release), found).parse();
      Upgrader.upgradeSpellings(module, found::add);
      if (!hasNewerIntrinsic(module) && Verifier.verify(module).isEmpty()) {
        found.forEach(notes);
        return module;
      }
    } catch (IrException misfit) {
      // The other way of choosing a release reports what is really wrong.
    }
    source.function = null;
    return null;
  }

  private static boolean hasNewerIntrinsic(IrModule module) {
    for (IrFunction function : module.functions()) {
      Intrinsic intrinsic =
          function.isIntrinsic() ? Intrinsic.byName(function.name()) : Intrinsic.NONE;
      if (intrinsic != Intrinsic.NONE && intrinsic.releases().isTooNewFor(module.release())) {
        return true;
      }
    }
    return false;
  }

  /** Each construct that does not fit the release tried narrows the range, so this ends. */
  private static IrModule parseInferringRelease(
      Source source, Dialect dialect, List<String> notes) {
    Release release = dialect.likelyRelease();
    Release oldest = Release.OLDEST;
    Release newest = Release.NEWEST;
    String cause = "";
    while (true) {
      try {
        return new ModuleParser(source, dialect.newModule(release), notes).parse();
      } catch (WrongReleaseException misfit) {
        if (misfit.releases.isTooNewFor(release)) {
          oldest = misfit.releases.first();
        } else {
          newest = misfit.releases.last();
        }
        if (oldest.compareTo(newest) > 0 || misfit.releases.contains(release)) {
          throw new InvalidIrException(misfit.location(), cause + misfit.reason());
        }
        release = newest;
        cause = "what is at " + misfit.location() + " makes this text " + release + ", but: ";
        source.function = null;
        notes.clear();
      }
    }
  }
}
