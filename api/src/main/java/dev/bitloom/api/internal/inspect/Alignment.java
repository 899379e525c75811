package dev.bitloom.api.internal.inspect;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Finds a longest common subsequence of two lists, by Myers' greedy search. */
final class Alignment {
  /** Time and memory grow with the square of the edits, so beyond this many the search restarts. */
  private static final int MAX_EDITS = 1000;

  private final List<String> a;
  private final List<String> b;
  private final int[] partners;

  /** For each number of edits, the furthest index of {@code a} reached on each diagonal. */
  private final List<int[]> frontiers = new ArrayList<>();

  private int startA;
  private int startB;

  private Alignment(List<String> a, List<String> b) {
    this.a = a;
    this.b = b;
    this.partners = new int[a.size()];
    Arrays.fill(partners, -1);
  }

  /**
   * For each element of {@code a}, the index of the equal one in {@code b} that it keeps, or -1.
   */
  static int[] of(List<String> a, List<String> b) {
    Alignment alignment = new Alignment(a, b);
    while (alignment.startA < a.size() && alignment.startB < b.size()) {
      alignment.advance();
    }
    return alignment.partners;
  }

  /** Aligns up to the end of either list, or as far as {@link #MAX_EDITS} edits reach. */
  private void advance() {
    frontiers.clear();
    for (int edits = 0; ; edits++) {
      int[] frontier = new int[edits + 1];
      frontiers.add(frontier);
      int best = 0;
      for (int deletions = 0; deletions <= edits; deletions++) {
        int x = afterLastEdit(edits, deletions);
        int y = column(x, edits, deletions);
        while (x < a.size() && y < b.size() && a.get(x).equals(b.get(y))) {
          x++;
          y++;
        }
        frontier[deletions] = x;
        if (x >= a.size() && y >= b.size()) {
          traceBack(edits, deletions);
          return;
        }
        best = x - deletions > frontier[best] - best ? deletions : best;
      }
      if (edits == MAX_EDITS) {
        traceBack(edits, best);
        return;
      }
    }
  }

  private int column(int x, int edits, int deletions) {
    return startB + (x - startA) + edits - 2 * deletions;
  }

  private boolean endsInDeletion(int edits, int deletions) {
    int[] previous = frontiers.get(edits - 1);
    return deletions == edits || (deletions > 0 && previous[deletions - 1] >= previous[deletions]);
  }

  private int afterLastEdit(int edits, int deletions) {
    if (edits == 0) {
      return startA;
    }
    int[] previous = frontiers.get(edits - 1);
    return endsInDeletion(edits, deletions) ? previous[deletions - 1] + 1 : previous[deletions];
  }

  private void traceBack(int lastEdits, int lastDeletions) {
    int deletions = lastDeletions;
    for (int edits = lastEdits; edits >= 0; edits--) {
      for (int x = afterLastEdit(edits, deletions); x < frontiers.get(edits)[deletions]; x++) {
        partners[x] = column(x, edits, deletions);
      }
      deletions -= edits > 0 && endsInDeletion(edits, deletions) ? 1 : 0;
    }
    int endA = frontiers.get(lastEdits)[lastDeletions];
    startB = column(endA, lastEdits, lastDeletions);
    startA = endA;
  }
}
