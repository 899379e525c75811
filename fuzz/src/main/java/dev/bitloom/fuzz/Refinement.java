package dev.bitloom.fuzz;

import dev.bitloom.fuzz.internal.run.Baselines;
import dev.bitloom.fuzz.internal.run.Comparison;
import dev.bitloom.ir.IrModule;
import java.util.List;

/**
 * Looks for inputs on which a rewritten module does not refine its original: where it returns,
 * stores or passes on a value that the original could not, or has undefined behaviour that the
 * original lacks. Both modules must be valid; they may be of different releases.
 */
public final class Refinement {
  /** How many inputs each function gets unless the caller says. */
  public static final int DEFAULT_INPUTS = 500;

  private Refinement() {}

  /** A verdict for each function that {@code before} defines, in order. */
  public static List<Verdict> check(IrModule before, IrModule after) {
    return check(before, after, DEFAULT_INPUTS, 0);
  }

  /** The same with so many inputs for each function, which the seed picks. */
  public static List<Verdict> check(IrModule before, IrModule after, int inputs, long seed) {
    if (inputs < 1) {
      throw new IllegalArgumentException("at least one input is needed");
    }
    Comparison comparison = new Comparison(before, after, inputs, seed, new Baselines());
    comparison.steerInputs();
    return comparison.pairs().stream().map(comparison::verdict).toList();
  }
}
