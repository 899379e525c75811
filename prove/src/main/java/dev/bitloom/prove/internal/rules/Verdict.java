package dev.bitloom.prove.internal.rules;

/**
 * What became of a rule's proof.
 *
 * @param detail the types that it was proved at, a counterexample, or why there is neither
 */
public record Verdict(Status status, String detail) {
  /** The outcomes. */
  public enum Status {
    PROVED,
    /** It needs {@code reassoc} or {@code arcp}, and is an identity of real numbers. */
    PROVED_OVER_REALS,
    REFUTED,
    /** The solver gave up, or the rule can never apply. */
    UNPROVED
  }

  public boolean holds() {
    return status == Status.PROVED || status == Status.PROVED_OVER_REALS;
  }
}
