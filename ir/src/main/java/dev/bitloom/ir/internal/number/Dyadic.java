package dev.bitloom.ir.internal.number;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;

/** The exact number {@code mantissa * 2^exponent}. Zero has no sign here. */
record Dyadic(BigInteger mantissa, int exponent) {
  static final Dyadic ONE = new Dyadic(BigInteger.ONE, 0);

  int signum() {
    return mantissa.signum();
  }

  /** Returns the exponent of the highest set bit of the magnitude. */
  int log2() {
    return exponent + mantissa.abs().bitLength() - 1;
  }

  Dyadic negate() {
    return new Dyadic(mantissa.negate(), exponent);
  }

  Dyadic scale(int power) {
    return new Dyadic(mantissa, exponent + power);
  }

  Dyadic add(Dyadic other) {
    int unit = Math.min(exponent, other.exponent);
    return new Dyadic(inUnitsOf(unit).add(other.inUnitsOf(unit)), unit);
  }

  Dyadic multiply(Dyadic other) {
    return new Dyadic(mantissa.multiply(other.mantissa), exponent + other.exponent);
  }

  int compare(Dyadic other) {
    return add(other.negate()).signum();
  }

  /** Returns a stand-in for the quotient that rounds to {@code precision} bits as it would. */
  Dyadic divide(Dyadic other, int precision) {
    int shift = Math.max(0, precision + 4 + other.mantissa.bitLength() - mantissa.bitLength());
    BigInteger[] parts = mantissa.abs().shiftLeft(shift).divideAndRemainder(other.mantissa.abs());
    Dyadic quotient = sticky(parts[0], parts[1], exponent - other.exponent - shift);
    return signum() == other.signum() ? quotient : quotient.negate();
  }

  /** Returns a stand-in for the square root that rounds to {@code precision} bits as it would. */
  Dyadic sqrt(int precision) {
    int shift = 2 * (precision + 4) + (exponent & 1);
    BigInteger scaled = mantissa.shiftLeft(shift);
    BigInteger root = scaled.sqrt();
    return sticky(root, scaled.subtract(root.multiply(root)), (exponent - shift) / 2);
  }

  private static Dyadic sticky(BigInteger truncated, BigInteger rest, int exponent) {
    BigInteger shifted = truncated.shiftLeft(1);
    return new Dyadic(rest.signum() == 0 ? shifted : shifted.setBit(0), exponent - 1);
  }

  /** Returns what is left after taking out the quotient, truncated or rounded to nearest. */
  Dyadic remainder(Dyadic other, boolean nearest) {
    int unit = Math.min(exponent, other.exponent);
    BigInteger divisor = other.inUnitsOf(unit).abs();
    BigInteger[] parts = inUnitsOf(unit).abs().divideAndRemainder(divisor);
    int half = parts[1].shiftLeft(1).compareTo(divisor);
    boolean over = nearest && (half > 0 || (half == 0 && parts[0].testBit(0)));
    BigInteger rest = over ? parts[1].subtract(divisor) : parts[1];
    return new Dyadic(signum() < 0 ? rest.negate() : rest, unit);
  }

  /** Returns the value as a whole number of units of {@code 2^unit}. */
  BigInteger round(int unit, RoundingMode mode) {
    int dropped = unit - exponent;
    if (dropped <= 0 || signum() == 0) {
      return inUnitsOf(unit);
    }
    BigInteger magnitude = mantissa.abs();
    BigInteger kept = magnitude.shiftRight(dropped);
    boolean half = magnitude.testBit(dropped - 1);
    boolean belowHalf = magnitude.getLowestSetBit() < dropped - 1;
    boolean away =
        switch (mode) {
          case HALF_EVEN -> half && (belowHalf || kept.testBit(0));
          case HALF_UP -> half;
          case HALF_DOWN -> half && belowHalf;
          case CEILING -> (half || belowHalf) && signum() > 0;
          case FLOOR -> (half || belowHalf) && signum() < 0;
          case UP -> half || belowHalf;
          case DOWN, UNNECESSARY -> false;
        };
    BigInteger rounded = away ? kept.add(BigInteger.ONE) : kept;
    return signum() < 0 ? rounded.negate() : rounded;
  }

  BigDecimal toBigDecimal() {
    int unit = signum() == 0 ? 0 : Math.min(0, exponent + mantissa.getLowestSetBit());
    return new BigDecimal(inUnitsOf(unit).multiply(BigInteger.valueOf(5).pow(-unit)), -unit);
  }

  private BigInteger inUnitsOf(int unit) {
    return mantissa.shiftLeft(exponent - unit);
  }
}
