package dev.bitloom.passes;

import dev.bitloom.convert.internal.down.Lowering;
import dev.bitloom.convert.internal.down.Tolerance;
import dev.bitloom.convert.internal.up.Upgrader;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.Release;
import dev.bitloom.ir.UnsupportedIrException;
import dev.bitloom.ir.internal.Feature;
import dev.bitloom.verify.internal.Verifier;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Rewrites modules for another LLVM release. Going up does what that release does when it loads an
 * older file. Going down rewrites what the release lacks, drops the hints that it cannot hold, and
 * refuses the rest, with whatever may change the program's behaviour. A conversion is immutable.
 */
public final class Conversion {
  private final Release target;
  private final Tolerance tolerance;
  private final boolean typedPointers;

  private Conversion(Release target, Tolerance tolerance, boolean typedPointers) {
    this.target = target;
    this.tolerance = tolerance;
    this.typedPointers = typedPointers;
  }

  /** A conversion to a release, with the pointers that are usual there. */
  public static Conversion to(Release target) {
    return new Conversion(target, Tolerance.HINTS, false);
  }

  /** A copy that refuses a module rather than drop even a hint on the way down. */
  public Conversion strict() {
    return new Conversion(target, Tolerance.NOTHING, typedPointers);
  }

  /**
   * A copy that also makes the changes after which the program may behave differently, and notes
   * them.
   */
  public Conversion allowingLossy() {
    return new Conversion(target, Tolerance.BEHAVIOUR, typedPointers);
  }

  /**
   * Gives typed pointers even where the release prefers opaque ones.
   *
   * @throws IllegalArgumentException if the release has none
   */
  public Conversion withTypedPointers() {
    if (!Feature.TYPED_POINTERS.isIn(target)) {
      throw new IllegalArgumentException(Feature.TYPED_POINTERS.whyNot(target));
    }
    return new Conversion(target, tolerance, true);
  }

  /**
   * Converts a valid module in place. Its globals may be replaced.
   *
   * @param notes is told what was dropped, and what may behave differently
   * @throws UnsupportedIrException if the release cannot express the module, which must then be
   *     discarded
   */
  public void run(IrModule module, Consumer<String> notes) {
    if (target.compareTo(module.release()) > 0) {
      Upgrader.raise(module, target, typedPointers, notes);
    }
    boolean wantsTyped = typedPointers || !Feature.OPAQUE_POINTERS_BY_DEFAULT.isIn(target);
    if (target != module.release() || (wantsTyped && !module.context().hasTypedPointers())) {
      Lowering.run(module, target, wantsTyped, tolerance, notes);
    }
  }

  /**
   * The oldest release that a module can be converted to, found by trying.
   *
   * @param copies gives the module afresh each time, since a trial uses it up
   * @throws dev.bitloom.ir.InvalidIrException if the module is not valid
   */
  public static Release oldestRelease(Supplier<IrModule> copies) {
    int low = Release.OLDEST.number();
    IrModule original = copies.get();
    Verifier.requireValid(original);
    int high = original.release().number();
    // Most modules go all the way, so the oldest is tried first.
    for (int trial = low; low < high; trial = (low + high) / 2) {
      try {
        to(Release.of(trial)).run(copies.get(), note -> {});
        high = trial;
      } catch (UnsupportedIrException refused) {
        low = trial + 1;
      }
    }
    return Release.of(high);
  }
}
