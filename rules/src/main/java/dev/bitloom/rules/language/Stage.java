package dev.bitloom.rules.language;

/** When a rewrite is tried on an instruction. */
public enum Stage {
  /** First, and by {@code instsimplify} too: these create and change no instruction. */
  SIMPLIFY,
  /** Folds that come before the rules that create instructions. */
  EARLY,
  /** Those rules. */
  COMBINE,
  /** Folds that come after them, and then the rules that are marked late or only add flags. */
  LATE
}
