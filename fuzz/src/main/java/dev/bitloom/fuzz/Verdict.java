package dev.bitloom.fuzz;

/**
 * What a refinement check found for one function.
 *
 * @param function the name as IR spells it, such as {@code @main}
 * @param detail how many inputs agreed, the counterexample, or why the function was not judged
 */
public record Verdict(String function, Outcome outcome, String detail) {
  /** The answers. */
  public enum Outcome {
    /** No input that was tried tells the two apart. That is evidence, not proof. */
    AGREES,
    /** On some input the second function does what the first cannot. */
    DIFFERS,
    /** The function does something that the interpreter cannot follow. */
    UNJUDGED,
    /** The two differ on some input, but something that is not modelled might excuse that. */
    DOUBTFUL
  }

  @Override
  public String toString() {
    return function
        + switch (outcome) {
          case AGREES -> " agrees ";
          case DIFFERS -> " differs ";
          case UNJUDGED, DOUBTFUL -> " is not judged: ";
        }
        + detail;
  }
}
