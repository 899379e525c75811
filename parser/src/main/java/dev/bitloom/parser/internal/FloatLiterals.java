package dev.bitloom.parser.internal;

import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.FloatFormat;
import dev.bitloom.ir.internal.number.SoftFloat;

/** Floating-point literals. */
final class FloatLiterals {
  private static final int WORD_DIGITS = 16;
  private static final int X87_EXPONENT_DIGITS = 4;

  private FloatLiterals() {}

  /** The bits of the current token as a number of the format. */
  static ApInt bits(Tokens in, FloatFormat format) {
    FloatFormat spelled = spelledFormat(in);
    ApInt bits =
        in.token == Token.FLOAT
            ? ApInt.of(Long.SIZE, Double.doubleToRawLongBits(Double.parseDouble(in.spelling())))
            : hexBits(in, spelled);
    if (spelled == format) {
      return bits;
    }
    if (spelled != FloatFormat.DOUBLE || format.bits() > Long.SIZE) {
      throw in.error("this is a literal of " + spelled.keyword() + ", not of " + format.keyword());
    }
    SoftFloat narrowed = SoftFloat.ofBits(spelled, bits).convertExactly(format);
    if (narrowed == null) {
      throw in.error("this number is not exact as a " + format.keyword());
    }
    return narrowed.bits();
  }

  private static FloatFormat spelledFormat(Tokens in) {
    return switch (in.token == Token.FLOAT ? 0 : in.source.text[in.start + 2]) {
      case 'H' -> FloatFormat.HALF;
      case 'R' -> FloatFormat.BFLOAT;
      case 'K' -> FloatFormat.X86_FP80;
      case 'L' -> FloatFormat.FP128;
      case 'M' -> FloatFormat.PPC_FP128;
      default -> FloatFormat.DOUBLE;
    };
  }

  /** The 128-bit formats give their low word first; x87 gives its high one first. */
  private static ApInt hexBits(Tokens in, FloatFormat format) {
    int from = in.start + (format == FloatFormat.DOUBLE ? 2 : 3);
    int width = format.bits();
    if (width <= Long.SIZE) {
      return ApInt.ofWords(width, word(in, from, in.end, width));
    }
    if (format == FloatFormat.X86_FP80) {
      int split = Math.min(in.end, from + X87_EXPONENT_DIGITS);
      return ApInt.ofWords(
          width, word(in, split, in.end, Long.SIZE), word(in, from, split, Long.SIZE));
    }
    int split = in.end - from >= WORD_DIGITS ? from + WORD_DIGITS : from;
    return ApInt.ofWords(
        width, word(in, from, split, Long.SIZE), word(in, split, in.end, Long.SIZE));
  }

  private static long word(Tokens in, int from, int to, int width) {
    long word = 0;
    for (int at = from; at < to; at++) {
      if (word >>> (width - 4) != 0) {
        throw in.error("this literal has more bits than its format");
      }
      word = word << 4 | Chars.hexValue(in.source.text[at]);
    }
    return word;
  }
}
