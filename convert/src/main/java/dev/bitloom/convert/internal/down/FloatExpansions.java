package dev.bitloom.convert.internal.down;

import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.FloatFormat;
import dev.bitloom.ir.FloatType;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Predicate;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.ir.internal.number.FloatClass;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Intrinsics on floating-point numbers, as plain instructions. */
final class FloatExpansions {
  private final Emitter code;
  private final Type type;
  private final FloatFormat format;

  private FloatExpansions(Emitter code, Type type, FloatFormat format) {
    this.code = code;
    this.type = type;
    this.format = format;
  }

  static @Nullable Value expand(Emitter code, Intrinsic intrinsic, Type result, Value[] arguments) {
    if (arguments.length == 0
        || !(arguments[0].type().scalarType() instanceof FloatType real)
        || real.format() == FloatFormat.PPC_FP128) {
      return null;
    }
    Value a = arguments[0];
    Value b = arguments[arguments.length - 1];
    FloatExpansions floats = new FloatExpansions(code, a.type(), real.format());
    return switch (intrinsic) {
      case MINIMUM, MAXIMUM -> floats.extreme(intrinsic == Intrinsic.MINIMUM, true, a, b);
      case MINIMUMNUM, MAXIMUMNUM -> floats.extreme(intrinsic == Intrinsic.MINIMUMNUM, false, a, b);
      // Outside strict functions the rounding mode is to nearest, ties to even.
      case ROUNDEVEN -> code.intrinsic(Intrinsic.NEARBYINT, a);
      case CANONICALIZE -> code.binary(Opcode.FMUL, a, Constants.floating(a.type(), 1));
      case FPTOSI_SAT -> floats.toSaturatedInteger(a, result, true);
      case FPTOUI_SAT -> floats.toSaturatedInteger(a, result, false);
      case IS_FPCLASS -> floats.isInClass(a, (int) ((IntConstant) b).longValue(), result);
      case LDEXP -> b.type().hasShapeOf(a.type()) ? floats.scale(a, b) : null;
      default -> null;
    };
  }

  /** Equal numbers differ at most in the sign of a zero, so their bits can be merged. */
  private Value extreme(boolean least, boolean nanWins, Value a, Value b) {
    Value merged = code.binary(least ? Opcode.OR : Opcode.AND, code.laneBits(a), code.laneBits(b));
    Value ordered =
        code.select(
            code.compare(Predicate.F_OEQ, a, b),
            code.cast(Opcode.BITCAST, merged, type),
            code.pick(least ? Predicate.F_OLT : Predicate.F_OGT, a, b));
    Value quietNan = code.binary(Opcode.FADD, a, b);
    if (nanWins) {
      return code.select(code.compare(Predicate.F_UNO, a, b), quietNan, ordered);
    }
    // If only the first is a NaN, the second has been picked already.
    return code.select(isNan(b), code.select(isNan(a), quietNan, a), ordered);
  }

  private Value isNan(Value value) {
    return code.compare(Predicate.F_UNO, value, value);
  }

  private Value toSaturatedInteger(Value value, Type integer, boolean signed) {
    int width = integer.scalarBits();
    ApInt limit = powerOfTwo(signed ? width - 1 : width);
    Value result = code.cast(signed ? Opcode.FPTOSI : Opcode.FPTOUI, value, integer);
    Constant greatest =
        Constants.integer(integer, signed ? ApInt.signedMax(width) : ApInt.allOnes(width));
    result = code.select(code.compare(Predicate.F_OGE, value, constant(limit)), greatest, result);
    if (!signed) {
      return code.select(code.compare(Predicate.F_ULE, value, type.zero()), integer.zero(), result);
    }
    Value tooLow =
        code.compare(Predicate.F_OLE, value, constant(limit.or(ApInt.signedMin(format.bits()))));
    result = code.select(tooLow, Constants.integer(integer, ApInt.signedMin(width)), result);
    return code.select(isNan(value), integer.zero(), result);
  }

  /** Each class is a range of bit patterns, with one sign or with either. */
  private Value isInClass(Value value, int classes, Type result) {
    ApInt zero = ApInt.zero(format.bits());
    ApInt normal = powerOfTwo(format.minExponent());
    ApInt infinity = powerOfTwo(format.maxExponent() + 1);
    ApInt quiet = infinity.or(ApInt.oneBit(format.bits(), format.precision() - 2));
    ApInt sign = ApInt.signedMin(format.bits());
    ApInt[] starts = {zero, zero.add(1), normal, infinity, infinity.add(1), quiet, sign};
    int[] positive = {
      FloatClass.POS_ZERO,
      FloatClass.POS_SUBNORMAL,
      FloatClass.POS_NORMAL,
      FloatClass.POS_INF,
      FloatClass.SIGNALING_NAN,
      FloatClass.QUIET_NAN
    };
    Value bits = code.laneBits(value);
    Value magnitude = code.binary(Opcode.AND, bits, Constants.integer(bits.type(), sign.not()));
    Value found = null;
    for (int i = 0; i < positive.length; i++) {
      boolean above = (classes & positive[i]) != 0;
      boolean below = (classes & FloatClass.negate(positive[i])) != 0;
      if (above || below) {
        ApInt start = above ? starts[i] : starts[i].or(sign);
        Value offset =
            code.binary(
                Opcode.SUB,
                above && below ? magnitude : bits,
                Constants.integer(bits.type(), start));
        Constant count = Constants.integer(bits.type(), starts[i + 1].sub(starts[i]));
        Value inside = code.compare(Predicate.ULT, offset, count);
        found = found == null ? inside : code.binary(Opcode.OR, found, inside);
      }
    }
    return found == null ? result.zero() : found;
  }

  /**
   * Multiplies by a power of two in up to three steps, since one factor cannot span the range. A
   * step down stops short of the subnormals, so that only the last step rounds.
   */
  private @Nullable Value scale(Value value, Value exponent) {
    if (format == FloatFormat.HALF) {
      Type wide = type.withScalarType(code.context.floatType(FloatFormat.FLOAT));
      Value exact =
          new FloatExpansions(code, wide, FloatFormat.FLOAT)
              .scale(code.cast(Opcode.FPEXT, value, wide), exponent);
      return code.cast(Opcode.FPTRUNC, Objects.requireNonNull(exact), type);
    }
    if (format == FloatFormat.X86_FP80) {
      return null;
    }
    int up = format.maxExponent();
    int down = format.minExponent() + format.precision();
    int width = Math.max(Integer.SIZE, exponent.type().scalarBits());
    Type integer = type.withScalarType(code.context.intType(width));
    Constant greatest = Constants.integer(integer, up);
    Constant least = Constants.integer(integer, format.minExponent());
    Value rest = code.resize(exponent, integer, true);
    Value scaled = value;
    for (int step = 0; step < 2; step++) {
      Value downward =
          code.select(
              code.compare(Predicate.SLT, rest, least),
              Constants.integer(integer, down),
              integer.zero());
      Value taken = code.select(code.compare(Predicate.SGT, rest, greatest), greatest, downward);
      scaled = code.binary(Opcode.FMUL, scaled, powerOfTwo(taken));
      rest = code.binary(Opcode.SUB, rest, taken);
    }
    rest = code.pick(Predicate.SGT, code.pick(Predicate.SLT, rest, greatest), least);
    return code.binary(Opcode.FMUL, scaled, powerOfTwo(rest));
  }

  /** Two to the power of a normal exponent. */
  private Value powerOfTwo(Value exponent) {
    Type bits = type.withScalarType(code.context.intType(format.bits()));
    Value biased =
        code.resize(code.binary(Opcode.ADD, exponent, format.maxExponent()), bits, false);
    return code.cast(
        Opcode.BITCAST, code.binary(Opcode.SHL, biased, format.precision() - 1L), type);
  }

  /**
   * The bits of two to a power that is no less than the least normal one; infinity if too large.
   */
  private ApInt powerOfTwo(int exponent) {
    long biased = Math.min(exponent, format.maxExponent() + 1) + (long) format.maxExponent();
    int fractionBits = format.bits() - 1 - format.exponentBits();
    ApInt bits = ApInt.of(format.bits(), biased).shl(fractionBits);
    return format == FloatFormat.X86_FP80
        ? bits.or(ApInt.oneBit(format.bits(), fractionBits - 1))
        : bits;
  }

  private Constant constant(ApInt bits) {
    return Constants.floating(type, bits);
  }
}
