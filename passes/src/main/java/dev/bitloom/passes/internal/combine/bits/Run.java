package dev.bitloom.passes.internal.combine.bits;

import dev.bitloom.analysis.internal.value.IntRange;
import dev.bitloom.ir.ApInt;

/**
 * Integers in counting order, perhaps wrapping. Unlike a range, a full run knows where it starts.
 */
record Run(ApInt first, ApInt last) {
  static Run of(IntRange range) {
    return new Run(range.first(), range.last());
  }

  /** Every integer, from the least to the greatest. */
  static Run whole(int width, boolean signed) {
    ApInt least = signed ? ApInt.signedMin(width) : ApInt.zero(width);
    return new Run(least, least.not());
  }

  int width() {
    return first.width();
  }

  IntRange range() {
    return IntRange.closed(first, last);
  }

  /** The values from the first one that passes a test, which all later ones must pass too. */
  IntRange tail(java.util.function.Predicate<ApInt> test) {
    if (!test.test(last)) {
      return IntRange.empty(width());
    }
    ApInt low = first;
    ApInt high = last;
    while (!low.equals(high)) {
      ApInt middle = low.add(high.sub(low).lshr(1));
      if (test.test(middle)) {
        high = middle;
      } else {
        low = middle.add(1);
      }
    }
    return IntRange.closed(low, last);
  }
}
