package dev.bitloom.prove.internal.meaning;

import java.math.BigInteger;

/** An element type in a proof: an integer, or an IEEE float if it has exponent bits. */
public record Scalar(int bits, int exponentBits) {
  public static final Scalar FLOAT6 = new Scalar(6, 3);
  public static final Scalar FLOAT8 = new Scalar(8, 4);
  public static final Scalar FLOAT11 = new Scalar(11, 5);
  public static final Scalar HALF = new Scalar(16, 5);
  public static final Scalar FLOAT = new Scalar(32, 8);
  public static final Scalar DOUBLE = new Scalar(64, 11);

  public static Scalar integer(int bits) {
    return new Scalar(bits, 0);
  }

  public boolean isFloat() {
    return exponentBits != 0;
  }

  public int precision() {
    return bits - exponentBits;
  }

  public int maxExponent() {
    return (1 << (exponentBits - 1)) - 1;
  }

  /** Whether a number is one of this type's values, read as signed or as unsigned. */
  public boolean holds(long number) {
    if (isFloat()) {
      return holds((double) number);
    }
    return BigInteger.valueOf(number).bitLength() + (number < 0 ? 1 : 0) <= bits;
  }

  public boolean holds(double decimal) {
    if (decimal == 0 || !Double.isFinite(decimal)) {
      return true;
    }
    int exponent = Math.max(Math.getExponent(decimal), 1 - maxExponent());
    double units = Math.scalb(decimal, precision() - 1 - exponent);
    return exponent <= maxExponent() && units == Math.rint(units);
  }

  /** The bits of a decimal that this format {@link #holds}. */
  public BigInteger encode(double decimal) {
    int fraction = precision() - 1;
    long magnitude;
    if (Double.isFinite(decimal)) {
      int exponent = Math.max(Math.getExponent(decimal), 1 - maxExponent());
      long units = (long) Math.scalb(Math.abs(decimal), fraction - exponent);
      magnitude = ((exponent + maxExponent() - 1L) << fraction) + units;
    } else {
      magnitude = (2L * maxExponent() + 1) << fraction;
      magnitude |= Double.isNaN(decimal) ? 1L << (fraction - 1) : 0;
    }
    BigInteger encoded = BigInteger.valueOf(magnitude);
    return Math.copySign(1, decimal) < 0 ? encoded.setBit(bits - 1) : encoded;
  }

  private double decode(BigInteger encoded) {
    int fraction = precision() - 1;
    long magnitude = encoded.clearBit(bits - 1).longValue();
    int biased = (int) (magnitude >> fraction);
    long units = magnitude & ((1L << fraction) - 1);
    double value;
    if (biased == 2 * maxExponent() + 1) {
      value = units == 0 ? Double.POSITIVE_INFINITY : Double.NaN;
    } else {
      long significand = biased == 0 ? units : units | (1L << fraction);
      value = Math.scalb((double) significand, Math.max(biased, 1) - maxExponent() - fraction);
    }
    return Math.copySign(value, encoded.testBit(bits - 1) ? -1 : 1);
  }

  /** A value as IR spells it. The formats that IR lacks are spelled for people. */
  public String spell(BigInteger value) {
    if (!isFloat()) {
      if (bits == 1) {
        return String.valueOf(value.testBit(0));
      }
      return (value.testBit(bits - 1) ? value.subtract(BigInteger.ONE.shiftLeft(bits)) : value)
          .toString();
    }
    if (equals(HALF)) {
      return String.format("0xH%04X", value);
    }
    double decimal = decode(value);
    if (bits > HALF.bits) {
      return String.format("0x%016X", Double.doubleToRawLongBits(decimal));
    }
    return Double.isNaN(decimal) && value.testBit(bits - 1) ? "-NaN" : Double.toString(decimal);
  }

  @Override
  public String toString() {
    if (!isFloat()) {
      return "i" + bits;
    }
    return equals(HALF)
        ? "half"
        : equals(FLOAT) ? "float" : equals(DOUBLE) ? "double" : "float" + bits;
  }
}
