package dev.bitloom.bitcode.internal.read;

import dev.bitloom.convert.internal.up.Upgrader;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.Release;
import dev.bitloom.ir.internal.Feature;
import dev.bitloom.ir.internal.Internals;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.verify.internal.Verifier;
import java.util.function.Consumer;

/** Finds the release of a module whose producer does not name one, and brings a module up to it. */
final class ReleasePlacement {
  private ReleasePlacement() {}

  /** The oldest release that could have written the module block, its bodies aside. */
  static Release lowerBound(ModuleTables tables) {
    Release bound = tables.metadata.oldestRelease();
    if (!tables.context.hasTypedPointers() && tables.types.hasPointers()) {
      bound = later(bound, Feature.OPAQUE_POINTERS_BY_DEFAULT.releases().first());
    }
    // To an older release an intrinsic is a plain function, which the verifier would accept.
    for (IrFunction function : tables.module.functions()) {
      Intrinsic intrinsic = Intrinsic.byName(function.name());
      if (intrinsic != Intrinsic.NONE) {
        bound = later(bound, intrinsic.releases().first());
      }
    }
    return bound;
  }

  /** Relabels a module with later releases until nothing in it is too new. */
  static void advanceToContent(IrModule module) {
    while (true) {
      Release needed = Verifier.demands(module).atLeast();
      if (needed == module.release()) {
        return;
      }
      Internals.ir().setRelease(module.context(), needed);
    }
  }

  /** Replaces whatever is too old for the module's release. */
  static void upgrade(IrModule module, Consumer<String> notes) {
    Release release = module.release();
    Upgrader.normalize(module, notes);
    Release origin = release == Release.OLDEST ? release : Verifier.demands(module).atMost();
    if (origin != release) {
      Internals.ir().setRelease(module.context(), origin);
      Upgrader.raise(module, release, /* keepTypedPointers= */ true, notes);
    }
  }

  private static Release later(Release a, Release b) {
    return a.compareTo(b) >= 0 ? a : b;
  }
}
