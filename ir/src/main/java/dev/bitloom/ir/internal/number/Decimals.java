package dev.bitloom.ir.internal.number;

import dev.bitloom.ir.FloatFormat;
import java.math.BigInteger;

/** Reads decimal numbers into any float format, correctly rounded. */
public final class Decimals {
  /** No number half-way between two floats has this many digits, so later ones only break ties. */
  private static final int MAX_DIGITS = 12_000;

  /** Beyond this power of ten, every format overflows or underflows. */
  private static final int MAX_MAGNITUDE = 5_000;

  private Decimals() {}

  /**
   * Parses {@code [+-]digits[.digits][e[+-]digits]}.
   *
   * @throws NumberFormatException if the text has another form
   */
  public static SoftFloat parse(FloatFormat format, String text) {
    int marker = Math.max(text.indexOf('e'), text.indexOf('E'));
    int end = marker < 0 ? text.length() : marker;
    long power = marker < 0 ? 0 : exponent(text, marker + 1);
    StringBuilder digits = new StringBuilder();
    int start = afterSign(text, 0);
    int point = text.indexOf('.');
    requireDigit(text, start);
    for (int i = start; i < end; i++) {
      if (i != point && (requireDigit(text, i) != 0 || digits.length() > 0)) {
        digits.append(text.charAt(i));
      }
    }
    if (point >= 0) {
      power -= end - point - 1;
    }
    return nearest(format, digits, power).withSign(text.charAt(0) == '-');
  }

  private static SoftFloat nearest(FloatFormat format, StringBuilder digits, long power) {
    long magnitude = digits.length() + power;
    if (digits.length() == 0 || magnitude < -MAX_MAGNITUDE) {
      return SoftFloat.zero(format, false);
    }
    if (magnitude > MAX_MAGNITUDE) {
      return SoftFloat.infinity(format, false);
    }
    int length = digits.length();
    while (digits.charAt(length - 1) == '0') {
      length--;
    }
    String kept =
        length > MAX_DIGITS ? digits.substring(0, MAX_DIGITS) + '1' : digits.substring(0, length);
    int scale = (int) (magnitude - kept.length());
    Dyadic whole = new Dyadic(new BigInteger(kept), 0);
    Dyadic tens = new Dyadic(BigInteger.TEN.pow(Math.abs(scale)), 0);
    return SoftFloat.rounded(
        format, scale >= 0 ? whole.multiply(tens) : whole.divide(tens, format.precision()), false);
  }

  private static long exponent(String text, int start) {
    int i = afterSign(text, start);
    long value = 0;
    do {
      value = Math.min(value * 10 + requireDigit(text, i), 1L << 40);
    } while (++i < text.length());
    return text.charAt(start) == '-' ? -value : value;
  }

  private static int afterSign(String text, int position) {
    boolean signed = text.startsWith("-", position) || text.startsWith("+", position);
    return signed ? position + 1 : position;
  }

  private static int requireDigit(String text, int position) {
    int digit = position < text.length() ? text.charAt(position) - '0' : -1;
    if (digit < 0 || digit > 9) {
      throw new NumberFormatException("expected a digit at offset " + position + " of the number");
    }
    return digit;
  }
}
