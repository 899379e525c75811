package dev.bitloom.analysis;

import dev.bitloom.analysis.internal.value.KnownBits;
import dev.bitloom.ir.ApInt;

/**
 * The known bits of a value. They say nothing of a run in which it is poison.
 *
 * @param zeros has a one where the value's bit is always 0
 * @param ones has a one where the value's bit is always 1
 */
public record BitPattern(ApInt zeros, ApInt ones) {
  /** Whether every bit is known, so that {@link #ones} is the value. */
  public boolean isConstant() {
    return zeros.or(ones).isAllOnes();
  }

  /** The bits from the highest down, with {@code ?} for each that is unknown. */
  @Override
  public String toString() {
    return KnownBits.of(zeros, ones).toString();
  }
}
