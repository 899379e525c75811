package dev.bitloom.analysis.internal.memory;

/** How two locations lie to each other. */
public enum Alias {
  NO,
  MAY,
  /** They start at the same address. */
  MUST
}
