package dev.bitloom.analysis.internal.value;

import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;

/** The known bits and the range of an integer intrinsic's result, from those of its arguments. */
public final class IntrinsicBits {
  private IntrinsicBits() {}

  public static boolean covers(Intrinsic intrinsic) {
    return switch (intrinsic) {
      case ABS, CTLZ, CTTZ, CTPOP, BSWAP, BITREVERSE, FSHL, FSHR, PTRMASK -> true;
      case UMIN, UMAX, SMIN, SMAX, UCMP, SCMP, UADD_SAT, SADD_SAT, USUB_SAT, SSUB_SAT -> true;
      case VECTOR_REDUCE_AND, VECTOR_REDUCE_OR, VECTOR_REVERSE, CLMUL -> true;
      case VECTOR_REDUCE_UMIN, VECTOR_REDUCE_UMAX, VECTOR_REDUCE_SMIN, VECTOR_REDUCE_SMAX -> true;
      default -> false;
    };
  }

  /** The operation whose overflow an intrinsic reports, else {@link Opcode#NONE}. */
  public static Opcode overflowOpcode(Intrinsic intrinsic) {
    return switch (intrinsic) {
      case UADD_WITH_OVERFLOW, SADD_WITH_OVERFLOW -> Opcode.ADD;
      case USUB_WITH_OVERFLOW, SSUB_WITH_OVERFLOW -> Opcode.SUB;
      case UMUL_WITH_OVERFLOW, SMUL_WITH_OVERFLOW -> Opcode.MUL;
      default -> Opcode.NONE;
    };
  }

  /** Whether an integer intrinsic reads its arguments as signed. */
  public static boolean isSigned(Intrinsic intrinsic) {
    return switch (intrinsic) {
      case SMIN, SMAX, SCMP, SADD_SAT, SSUB_SAT, ABS -> true;
      case SADD_WITH_OVERFLOW, SSUB_WITH_OVERFLOW, SMUL_WITH_OVERFLOW -> true;
      default -> false;
    };
  }

  static KnownBits bits(Intrinsic intrinsic, int width, KnownBits... arguments) {
    KnownBits a = arguments[0];
    KnownBits last = arguments[arguments.length - 1];
    return switch (intrinsic) {
      case ABS -> BitArithmetic.abs(a, last.isNonZero());
      case CTLZ -> count(a.minLeadingZeros(), a.maxLeadingZeros(), width, last.isNonZero());
      case CTTZ -> count(a.minTrailingZeros(), a.maxTrailingZeros(), width, last.isNonZero());
      case CTPOP -> count(a.ones().popCount(), a.maxPopCount(), width, false);
      case BSWAP -> a.byteSwap();
      case BITREVERSE -> a.reverseBits();
      case FSHL, FSHR -> funnel(intrinsic == Intrinsic.FSHL, a, arguments[1], last);
      case CLMUL ->
          KnownBits.unknown(width)
              .withTrailingZeros(a.minTrailingZeros() + last.minTrailingZeros());
      case PTRMASK -> a.and(last.not().zext(width).not());
      case UMIN, UMAX, SMIN, SMAX -> a.either(last).both(bounded(intrinsic, width, a, last));
      case UCMP, SCMP, UADD_SAT, SADD_SAT, USUB_SAT, SSUB_SAT -> bounded(intrinsic, width, a, last);
      default -> a;
    };
  }

  private static KnownBits bounded(Intrinsic intrinsic, int width, KnownBits a, KnownBits b) {
    boolean signed = isSigned(intrinsic);
    return range(intrinsic, width, IntRange.of(a, signed), IntRange.of(b, signed)).knownBits();
  }

  private static KnownBits count(int least, int most, int width, boolean zeroIsPoison) {
    int limit = zeroIsPoison ? Math.max(least, Math.min(most, width - 1)) : most;
    return KnownBits.between(ApInt.of(width, least), ApInt.of(width, limit));
  }

  private static KnownBits funnel(boolean left, KnownBits high, KnownBits low, KnownBits amount) {
    int width = high.width();
    if (!amount.isConstant()) {
      return KnownBits.unknown(width);
    }
    int by = (int) amount.ones().urem(ApInt.of(width, width)).longValue();
    int up = left ? by : width - by;
    return high.shl(up).or(low.lshr(width - up));
  }

  /** The range of the result; for one argument, {@code b} is {@code a}. */
  static IntRange range(Intrinsic intrinsic, int width, IntRange a, IntRange b) {
    boolean signed = isSigned(intrinsic);
    ApInt zero = ApInt.zero(width);
    return switch (intrinsic) {
      case ABS -> {
        IntRange magnitudes = RangeArithmetic.abs(a);
        boolean minIsPoison = !b.contains(ApInt.zero(1));
        yield minIsPoison
            ? magnitudes.intersection(IntRange.closed(zero, ApInt.signedMax(width)))
            : magnitudes;
      }
      case CTLZ ->
          IntRange.closed(
              ApInt.of(width, a.unsignedMax().countLeadingZeros()),
              ApInt.of(width, a.unsignedMin().countLeadingZeros()));
      case CTTZ ->
          IntRange.closed(zero, ApInt.of(width, a.contains(zero) ? width : a.unsignedMax().log2()));
      case CTPOP ->
          IntRange.closed(
              ApInt.of(width, a.contains(zero) ? 0 : 1),
              ApInt.of(width, a.unsignedMax().activeBits()));
      case UMIN, SMIN -> RangeArithmetic.min(a, b, signed);
      case UMAX, SMAX -> RangeArithmetic.max(a, b, signed);
      case UADD_SAT, SADD_SAT -> RangeArithmetic.saturating(Opcode.ADD, signed, a, b);
      case USUB_SAT, SSUB_SAT -> RangeArithmetic.saturating(Opcode.SUB, signed, a, b);
      case UCMP, SCMP -> IntRange.closed(ApInt.allOnes(width), ApInt.one(width));
      default -> IntRange.full(width);
    };
  }
}
