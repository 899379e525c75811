package dev.bitloom.ir.internal.text.print;

import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.FloatFormat;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.Map;

/** Prints floats: in decimal where LLVM finds six digits that read back exactly, else as bits. */
final class FloatPrinter {
  private static final int DIGITS = 6;
  private static final int BITS_FOR_DIGITS = 20;
  private static final int FRACTION_BITS = 52;
  private static final BigInteger FIVE = BigInteger.valueOf(5);

  private final TextSink out;

  /** The decimal form of each double so far; empty where it has none. */
  private final Map<Long, String> decimals = new HashMap<>();

  FloatPrinter(TextSink out) {
    this.out = out;
  }

  void print(FloatFormat format, ApInt bits) {
    if (format.bits() <= Long.SIZE) {
      printNarrow(format, bits.longValue());
      return;
    }
    long high = bits.lshr(Long.SIZE).longValue();
    if (format == FloatFormat.X86_FP80) {
      out.put("0xK").hex(high, 4).hex(bits.longValue(), 16);
    } else {
      out.put(format == FloatFormat.FP128 ? "0xL" : "0xM").hex(bits.longValue(), 16).hex(high, 16);
    }
  }

  /** Prints a float of at most 64 bits. */
  void printNarrow(FloatFormat format, long bits) {
    switch (format) {
      case HALF -> out.put("0xH").hex(bits, 4);
      case BFLOAT -> out.put("0xR").hex(bits, 4);
      case FLOAT -> printDouble(widened((int) bits));
      default -> printDouble(bits);
    }
  }

  /** The same value as a double. A NaN is moved by hand, so that a signalling one stays so. */
  private static long widened(int bits) {
    float value = Float.intBitsToFloat(bits);
    return Float.isNaN(value)
        ? (bits < 0 ? Long.MIN_VALUE : 0) | 0x7FFL << FRACTION_BITS | (bits & 0x7FFFFFL) << 29
        : Double.doubleToRawLongBits(value);
  }

  private void printDouble(long bits) {
    String decimal = decimals.get(bits);
    if (decimal == null) {
      decimal = exactDecimal(bits);
      decimals.put(bits, decimal);
    }
    if (decimal.isEmpty()) {
      out.put("0x").hex(bits, (Long.SIZE - Long.numberOfLeadingZeros(bits) + 3) / 4);
    } else {
      out.put(decimal);
    }
  }

  private static String exactDecimal(long bits) {
    double magnitude = Math.abs(Double.longBitsToDouble(bits));
    if (!Double.isFinite(magnitude)) {
      return "";
    }
    String text = magnitude == 0 ? "0.000000e+00" : sixDigits(magnitude);
    return Double.parseDouble(text) != magnitude ? "" : bits < 0 ? "-" + text : text;
  }

  /**
   * LLVM cuts the exact value down to some 20 bits before it rounds. Where that leaves only six
   * digits nothing is rounded up, which is why 0.7 has no decimal form although 0.1 has.
   */
  private static String sixDigits(double magnitude) {
    int twos = Math.max(Math.getExponent(magnitude), Double.MIN_EXPONENT) - FRACTION_BITS;
    long significand = (long) Math.scalb(magnitude, -twos);
    int zeros = Long.numberOfTrailingZeros(significand);
    twos += zeros;
    BigInteger odd = BigInteger.valueOf(significand >> zeros);
    BigInteger exact = twos >= 0 ? odd.shiftLeft(twos) : odd.multiply(FIVE.pow(-twos));
    int cut = Math.max(0, exact.bitLength() - BITS_FOR_DIGITS) * 59 / 196;
    String digits = exact.divide(BigInteger.TEN.pow(cut)).toString();
    int exponent = Math.min(twos, 0) + cut + digits.length() - 1;
    int leading = Integer.parseInt((digits + "000000").substring(0, DIGITS + 1));
    String rounded = Integer.toString((leading + 5) / 10);
    exponent += rounded.length() - DIGITS;
    return rounded.charAt(0)
        + "."
        + rounded.substring(1, DIGITS)
        + (exponent < 0 ? "0e-" : "0e+")
        + (Math.abs(exponent) < 10 ? "0" : "")
        + Math.abs(exponent);
  }
}
