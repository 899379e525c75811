package dev.bitloom.passes.internal.manager;

import java.util.EnumSet;
import java.util.Set;

/** What a pass did to a function, and so the set of analyses that it preserves. */
public enum Change {
  NONE(EnumSet.allOf(Analysis.class)),
  /** Instructions changed, but no block or edge came or went. */
  INSTRUCTIONS(EnumSet.of(Analysis.DOMINATORS, Analysis.POST_DOMINATORS, Analysis.LOOPS)),
  CONTROL_FLOW(EnumSet.noneOf(Analysis.class));

  private final Set<Analysis> preserved;

  Change(Set<Analysis> preserved) {
    this.preserved = preserved;
  }

  /** {@link #INSTRUCTIONS} if any changed. */
  public static Change instructionsIf(boolean changed) {
    return changed ? INSTRUCTIONS : NONE;
  }

  public static Change controlFlowIf(boolean changed) {
    return changed ? CONTROL_FLOW : NONE;
  }

  public boolean preserves(Analysis analysis) {
    return preserved.contains(analysis);
  }

  /** The greater of the two. */
  public Change and(Change other) {
    return compareTo(other) >= 0 ? this : other;
  }
}
