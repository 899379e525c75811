package dev.bitloom.prove.internal.rules;

import java.util.ArrayList;
import java.util.List;

/** Counts through every sequence of choices that a run can make, like an odometer. */
final class Choices {
  private final List<Integer> digits = new ArrayList<>();
  private final List<Integer> limits = new ArrayList<>();
  private int position;

  /** This run's next choice, below {@code limit}. */
  int next(int limit) {
    if (position == digits.size()) {
      digits.add(0);
      limits.add(limit);
    }
    return digits.get(position++);
  }

  /** Readies the next run, or returns false after the last. */
  boolean advance() {
    position = 0;
    for (int i = digits.size() - 1; i >= 0; i--) {
      digits.set(i, (digits.get(i) + 1) % limits.get(i));
      if (digits.get(i) != 0) {
        return true;
      }
    }
    return false;
  }
}
