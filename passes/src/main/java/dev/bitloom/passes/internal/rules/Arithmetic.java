package dev.bitloom.passes.internal.rules;

import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.FloatFormat;
import dev.bitloom.ir.internal.number.FloatMath;
import dev.bitloom.ir.internal.number.SoftFloat;
import java.math.RoundingMode;

/**
 * The arithmetic of constant expressions in rules. Every operation is total, and gives what the
 * prover takes it to give: division by zero is as SMT-LIB defines it, and a NaN is the default one.
 */
final class Arithmetic {
  private Arithmetic() {}

  /** Whether the constant is the number, read as signed if the number is negative. */
  static boolean is(ApInt constant, long number) {
    return (number < 0 ? signedOrder(constant, number) : unsignedOrder(constant, number)) == 0;
  }

  static boolean is(SoftFloat constant, long number) {
    return constant.equals(fromNumber(constant.format(), number));
  }

  static int unsignedOrder(ApInt constant, long number) {
    return constant.activeBits() >= Long.SIZE ? 1 : Long.compare(constant.longValue(), number);
  }

  static int signedOrder(ApInt constant, long number) {
    if (constant.significantBits() > Long.SIZE) {
      return constant.isNegative() ? -1 : 1;
    }
    return Long.compare(constant.signedLongValue(), number);
  }

  static long quotient(long a, long b) {
    return b != 0 ? a / b : a < 0 ? 1 : -1;
  }

  static long remainder(long a, long b) {
    return b != 0 ? a % b : a;
  }

  static ApInt add(ApInt a, ApInt b) {
    return a.add(b);
  }

  static SoftFloat add(SoftFloat a, SoftFloat b) {
    return rounded(FloatMath.add(a, b));
  }

  static ApInt sub(ApInt a, ApInt b) {
    return a.sub(b);
  }

  static SoftFloat sub(SoftFloat a, SoftFloat b) {
    return rounded(FloatMath.subtract(a, b));
  }

  static ApInt mul(ApInt a, ApInt b) {
    return a.mul(b);
  }

  static SoftFloat mul(SoftFloat a, SoftFloat b) {
    return rounded(FloatMath.multiply(a, b));
  }

  static SoftFloat fdiv(SoftFloat a, SoftFloat b) {
    return rounded(FloatMath.divide(a, b));
  }

  /** Whether all the bits after the binary point are clear, as in a normal power of two. */
  static boolean hasNoFraction(SoftFloat a) {
    return a.bits().countTrailingZeros() >= a.format().precision() - 1;
  }

  static SoftFloat floor(SoftFloat a) {
    return rounded(a.roundToIntegral(RoundingMode.FLOOR));
  }

  static SoftFloat convert(SoftFloat a, FloatFormat format) {
    return rounded(a.convert(format));
  }

  private static SoftFloat rounded(SoftFloat result) {
    return result.isNaN() ? SoftFloat.nan(result.format()) : result;
  }

  static ApInt udiv(ApInt a, ApInt b) {
    return b.isZero() ? b.not() : a.udiv(b);
  }

  static ApInt sdiv(ApInt a, ApInt b) {
    return b.isZero() ? ApInt.of(a.width(), a.isNegative() ? 1 : -1) : a.sdiv(b);
  }

  static ApInt urem(ApInt a, ApInt b) {
    return b.isZero() ? a : a.urem(b);
  }

  static ApInt srem(ApInt a, ApInt b) {
    return b.isZero() ? a : a.srem(b);
  }

  static ApInt shl(ApInt a, long amount) {
    return a.shl(limited(amount, a.width()));
  }

  static ApInt lshr(ApInt a, long amount) {
    return a.lshr(limited(amount, a.width()));
  }

  static ApInt ashr(ApInt a, long amount) {
    return a.ashr(limited(amount, a.width()));
  }

  private static int limited(long amount, int width) {
    return amount < 0 || amount > width ? width : (int) amount;
  }

  static ApInt byteSwap(ApInt a) {
    return a.width() % Byte.SIZE == 0 ? a.byteSwap() : a;
  }

  static ApInt fromNumber(int width, long number) {
    return ApInt.of(width, number);
  }

  static SoftFloat fromNumber(FloatFormat format, long number) {
    return SoftFloat.ofInteger(format, ApInt.of(Long.SIZE, number), true);
  }

  static ApInt fromTruth(boolean truth) {
    return ApInt.of(1, truth ? 1 : 0);
  }

  static SoftFloat fromBits(FloatFormat format, ApInt bits) {
    return SoftFloat.ofBits(format, zeroResize(bits, format.bits()));
  }

  static long toNumber(ApInt a) {
    return a.limitedValue(Integer.MAX_VALUE);
  }

  /** Rounds towards zero; what does not fit gives 0. */
  static ApInt toInteger(SoftFloat a, int width, boolean signed) {
    ApInt integer = a.toInteger(width, signed);
    return integer != null ? integer : ApInt.zero(width);
  }

  static ApInt zeroResize(ApInt a, int width) {
    return width < a.width() ? a.trunc(width) : a.zext(width);
  }

  static ApInt signResize(ApInt a, int width) {
    return width < a.width() ? a.trunc(width) : a.sext(width);
  }
}
