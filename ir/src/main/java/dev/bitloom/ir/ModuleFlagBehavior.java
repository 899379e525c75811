package dev.bitloom.ir;

/** What a linker does when two modules have a flag with the same key. */
public enum ModuleFlagBehavior {
  /** Fails if the values differ. */
  ERROR,
  /** Warns if they differ, and keeps the first. */
  WARNING,
  /** Fails unless another flag has the value that this one names. */
  REQUIRE,
  /** Takes this value, whatever the other is. */
  OVERRIDE,
  /** Joins two lists. */
  APPEND,
  /** Joins them without repeats. */
  APPEND_UNIQUE,
  /** Takes the greater number. */
  MAX,
  /** Takes the lesser number; since release 15. */
  MIN;

  /** The number that stands for it in a flag. */
  public int code() {
    return ordinal() + 1;
  }
}
