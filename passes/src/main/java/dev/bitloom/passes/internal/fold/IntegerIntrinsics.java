package dev.bitloom.passes.internal.fold;

import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import org.jspecify.annotations.Nullable;

/** The intrinsics that compute with scalar integers. */
final class IntegerIntrinsics {
  private IntegerIntrinsics() {}

  static boolean covers(Intrinsic intrinsic) {
    return switch (intrinsic) {
      case ABS, CTLZ, CTTZ, CTPOP, BSWAP, BITREVERSE, FSHL, FSHR, CLMUL -> true;
      case UMIN, UMAX, SMIN, SMAX, UCMP, SCMP -> true;
      case UADD_SAT, SADD_SAT, USUB_SAT, SSUB_SAT, USHL_SAT, SSHL_SAT -> true;
      case UADD_WITH_OVERFLOW, USUB_WITH_OVERFLOW, UMUL_WITH_OVERFLOW -> true;
      case SADD_WITH_OVERFLOW, SSUB_WITH_OVERFLOW, SMUL_WITH_OVERFLOW -> true;
      case UMUL_FIX, SMUL_FIX, UMUL_FIX_SAT, SMUL_FIX_SAT -> true;
      default -> false;
    };
  }

  static @Nullable Constant fold(Intrinsic intrinsic, int field, Type type, Constant[] numbers) {
    ApInt a = ((IntConstant) numbers[0]).value();
    ApInt b = ((IntConstant) numbers[Math.min(1, numbers.length - 1)]).value();
    ApInt last = ((IntConstant) numbers[numbers.length - 1]).value();
    if (field == 1) {
      return Constants.bool(type, overflows(intrinsic, a, b));
    }
    if (isPoison(intrinsic, a, b)) {
      return type.poison();
    }
    ApInt result = evaluate(intrinsic, a, b, last, type.scalarBits());
    return result == null ? null : Constants.integer(type, result);
  }

  private static boolean isPoison(Intrinsic intrinsic, ApInt a, ApInt b) {
    return switch (intrinsic) {
      case ABS -> a.isSignedMin() && !b.isZero();
      case CTLZ, CTTZ -> a.isZero() && !b.isZero();
      case USHL_SAT, SSHL_SAT -> b.limitedValue(a.width()) == a.width();
      default -> false;
    };
  }

  private static @Nullable ApInt evaluate(
      Intrinsic intrinsic, ApInt a, ApInt b, ApInt last, int width) {
    return switch (intrinsic) {
      case ABS -> a.abs();
      case CTLZ -> ApInt.of(width, a.countLeadingZeros());
      case CTTZ -> ApInt.of(width, a.countTrailingZeros());
      case CTPOP -> ApInt.of(width, a.popCount());
      case BSWAP -> a.byteSwap();
      case BITREVERSE -> a.reverseBits();
      case FSHL -> funnel(a, b, amount(last));
      case FSHR -> funnel(a, b, width - amount(last));
      case CLMUL -> carrylessProduct(a, b);
      case UMIN -> a.umin(b);
      case UMAX -> a.umax(b);
      case SMIN -> a.smin(b);
      case SMAX -> a.smax(b);
      case UCMP -> ApInt.of(width, Integer.signum(a.compareUnsigned(b)));
      case SCMP -> ApInt.of(width, Integer.signum(a.compareSigned(b)));
      case UADD_SAT -> a.uaddSat(b);
      case SADD_SAT -> a.saddSat(b);
      case USUB_SAT -> a.usubSat(b);
      case SSUB_SAT -> a.ssubSat(b);
      case USHL_SAT -> a.ushlSat(b.limitedValue(width));
      case SSHL_SAT -> a.sshlSat(b.limitedValue(width));
      case UADD_WITH_OVERFLOW, SADD_WITH_OVERFLOW -> a.add(b);
      case USUB_WITH_OVERFLOW, SSUB_WITH_OVERFLOW -> a.sub(b);
      case UMUL_WITH_OVERFLOW, SMUL_WITH_OVERFLOW -> a.mul(b);
      default -> fixedPointProduct(intrinsic, a, b, last.limitedValue(width));
    };
  }

  private static boolean overflows(Intrinsic intrinsic, ApInt a, ApInt b) {
    return switch (intrinsic) {
      case UADD_WITH_OVERFLOW -> a.uaddOverflows(b);
      case SADD_WITH_OVERFLOW -> a.saddOverflows(b);
      case USUB_WITH_OVERFLOW -> a.usubOverflows(b);
      case SSUB_WITH_OVERFLOW -> a.ssubOverflows(b);
      case UMUL_WITH_OVERFLOW -> a.umulOverflows(b);
      default -> a.smulOverflows(b);
    };
  }

  private static int amount(ApInt shift) {
    return (int) shift.urem(ApInt.of(shift.width(), shift.width())).longValue();
  }

  private static ApInt funnel(ApInt high, ApInt low, int left) {
    return high.shl(left).or(low.lshr(high.width() - left));
  }

  /** Declines very wide numbers, for which this takes quadratic time. */
  private static @Nullable ApInt carrylessProduct(ApInt a, ApInt b) {
    if (a.width() > Lanes.MAX_ELEMENTS) {
      return null;
    }
    ApInt product = ApInt.zero(a.width());
    for (int i = 0; i < b.activeBits(); i++) {
      product = b.testBit(i) ? product.xor(a.shl(i)) : product;
    }
    return product;
  }

  /** Rounds down, which is one of the two directions that these intrinsics may take. */
  private static ApInt fixedPointProduct(Intrinsic intrinsic, ApInt a, ApInt b, int scale) {
    int width = a.width();
    if (intrinsic == Intrinsic.SMUL_FIX || intrinsic == Intrinsic.SMUL_FIX_SAT) {
      ApInt product = a.sext(2 * width).mul(b.sext(2 * width)).ashr(scale);
      if (intrinsic == Intrinsic.SMUL_FIX_SAT && product.significantBits() > width) {
        return product.isNegative() ? ApInt.signedMin(width) : ApInt.signedMax(width);
      }
      return product.trunc(width);
    }
    ApInt product = a.zext(2 * width).mul(b.zext(2 * width)).lshr(scale);
    boolean clamps = intrinsic == Intrinsic.UMUL_FIX_SAT && product.activeBits() > width;
    return clamps ? ApInt.allOnes(width) : product.trunc(width);
  }
}
