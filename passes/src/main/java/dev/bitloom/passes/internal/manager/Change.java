package dev.bitloom.passes.internal.manager;

/** What a pass did to a function, which decides the analyses that stay valid. */
public enum Change {
  NONE,
  /** Instructions changed, but no block or edge came or went. */
  INSTRUCTIONS,
  CONTROL_FLOW;

  /** The greater of the two. */
  public Change and(Change other) {
    return compareTo(other) >= 0 ? this : other;
  }
}
