package dev.bitloom.analysis;

/** How two ranges of memory lie to each other. */
public enum AliasResult {
  /** They share no byte. */
  NO,
  /** Neither of the others could be shown. */
  MAY,
  /** They start at the same address, though their sizes may differ. */
  MUST
}
