package dev.bitloom.passes.internal.manager;

import java.util.Arrays;

/** The fingerprint with which each instruction of a function was last tried against the rules. */
public final class Visits {
  /** Which rules were tried. The second kind includes the first. */
  public enum Kind {
    SIMPLIFYING,
    COMBINING
  }

  /** By instruction: the fingerprint, with the kind for its lowest bit. */
  private long[] last = {};

  Visits() {}

  /** Notes a visit, and returns false if it would only repeat the last. */
  public boolean record(int id, long fingerprint, Kind kind) {
    if (id >= last.length) {
      last = Arrays.copyOf(last, id + id / 2 + 16);
    }
    long visit = (fingerprint & ~1L) | kind.ordinal();
    if (last[id] == visit || last[id] == (visit | 1)) {
      return false;
    }
    last[id] = visit;
    return true;
  }
}
