package dev.bitloom.prove;

import org.jspecify.annotations.Nullable;

/**
 * What became of an attempt to prove that one function refines another.
 *
 * @param detail the bound that a proof holds up to, or why there is none
 * @param input on which the two seem to differ, if the solver found one
 */
public record Proof(Outcome outcome, String detail, @Nullable Witness input) {
  /** The answers. */
  public enum Outcome {
    /** On every input, the second function does only what the first may do. */
    PROVED,
    /** The same, for the runs that keep within a bound on iterations or on {@code vscale}. */
    BOUNDED,
    /** The formulas differ. That is certain only once the input has been run. */
    SUSPECT,
    UNDECIDED
  }
}
