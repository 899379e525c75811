package dev.bitloom.passes.internal.combine.call;

import dev.bitloom.analysis.internal.value.LibraryFunction;
import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.FloatFormat;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Predicate;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.ir.internal.number.FloatMath;
import dev.bitloom.ir.internal.number.SoftFloat;
import dev.bitloom.passes.internal.combine.Combiner;
import dev.bitloom.passes.internal.fold.FoldingBuilder;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** The small integer functions of the C library, and numbers read from constant strings. */
public final class NumberFolds {
  private static final int ASCII_SIZE = 128;
  private static final int DECIMAL = 10;
  private static final int OCTAL = 8;
  private static final int HEXADECIMAL = 16;

  private NumberFolds() {}

  public static @Nullable Value ofCall(Combiner combiner, Call call) {
    return LibraryCall.fold(combiner, call, NumberFolds::fold);
  }

  private static @Nullable Value fold(LibraryCall call) {
    FoldingBuilder build = call.build();
    Value x = call.argument(0);
    return switch (call.function()) {
      case ISDIGIT -> isBelow(call, build.binary(Opcode.SUB, x, '0'), DECIMAL);
      case ISASCII -> isBelow(call, x, ASCII_SIZE);
      case TOASCII -> build.binary(Opcode.AND, x, ASCII_SIZE - 1);
      case ABS ->
          x.type() == call.type() && Intrinsic.ABS.existsIn(call.combiner().release())
              ? build.intrinsic(Intrinsic.ABS, Flags.NONE, x, truth(call, true))
              : null;
      case FLS -> {
        Value zeros = build.intrinsic(Intrinsic.CTLZ, Flags.NONE, x, truth(call, false));
        yield build.binary(
            Opcode.SUB,
            call.result(x.type().scalarBits()),
            build.resize(zeros, call.type(), false));
      }
      case FFS ->
          x instanceof IntConstant bits
              ? call.result(bits.value().isZero() ? 0 : bits.value().countTrailingZeros() + 1)
              : null;
      case ATOI -> parse(call, DECIMAL);
      case STRTOL, STRTOUL -> Constants.isZero(call.argument(1)) ? parse(call, call.size(2)) : null;
      case NAN -> quietNan(call);
      default -> null;
    };
  }

  private static Constant truth(LibraryCall call, boolean truth) {
    return Constants.bool(call.call().context().boolType(), truth);
  }

  private static Value isBelow(LibraryCall call, Value x, int limit) {
    return call.build()
        .resize(call.build().compare(Predicate.ULT, x, call.result(limit)), call.type(), false);
  }

  /** Folds only a string that is wholly a number in range, which sets no errno in any library. */
  private static @Nullable Value parse(LibraryCall call, long base) {
    String text = call.string(0);
    if (text == null) {
      return null;
    }
    int at = 0;
    while (at < text.length() && " \t\n\u000b\f\r".indexOf(text.charAt(at)) >= 0) {
      at++;
    }
    boolean negative = text.startsWith("-", at);
    BigInteger size =
        magnitude(text.substring(negative || text.startsWith("+", at) ? at + 1 : at), base);
    if (size == null) {
      return null;
    }
    BigInteger number = negative ? size.negate() : size;
    int width = call.type().scalarBits();
    boolean fits =
        call.function() == LibraryFunction.STRTOUL
            ? size.bitLength() <= width
            : number.bitLength() < width;
    return fits ? Constants.integer(call.type(), ApInt.of(width, number)) : null;
  }

  /** The number that digits stand for; in base 0 their prefix decides. Null if they are none. */
  private static @Nullable BigInteger magnitude(String text, long base) {
    boolean isHex = (base == 0 || base == HEXADECIMAL) && text.regionMatches(true, 0, "0x", 0, 2);
    long radix = isHex ? HEXADECIMAL : base != 0 ? base : text.startsWith("0") ? OCTAL : DECIMAL;
    String digits = isHex ? text.substring(2) : text;
    boolean valid =
        !digits.isEmpty() && radix >= Character.MIN_RADIX && radix <= Character.MAX_RADIX;
    for (int i = 0; valid && i < digits.length(); i++) {
      valid = Character.digit(digits.charAt(i), (int) radix) >= 0;
    }
    return valid ? new BigInteger(digits, (int) radix) : null;
  }

  private static @Nullable Value quietNan(LibraryCall call) {
    String text = call.string(0);
    FloatFormat format = call.type().floatFormat();
    BigInteger payload =
        text == null ? null : text.isEmpty() ? BigInteger.ZERO : magnitude(text, 0);
    if (payload == null
        || payload.bitLength() > format.precision() - 2
        || !FloatMath.supports(format)) {
      return null;
    }
    return Constants.floating(
        call.type(), SoftFloat.nan(format).bits().or(ApInt.of(format.bits(), payload)));
  }
}
