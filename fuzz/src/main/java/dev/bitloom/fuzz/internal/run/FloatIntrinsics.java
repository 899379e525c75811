package dev.bitloom.fuzz.internal.run;

import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.FloatFormat;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.ir.internal.number.FloatClass;
import dev.bitloom.ir.internal.number.FloatMath;
import dev.bitloom.ir.internal.number.SoftFloat;
import java.math.RoundingMode;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The intrinsics on floats whose results are specified exactly, lane by lane. */
final class FloatIntrinsics {
  private FloatIntrinsics() {}

  /** The operation of a call whose first argument holds floats; null if it is none of these. */
  static @Nullable Function<Lane[], Lane> of(Run run, Call call, Intrinsic intrinsic) {
    FloatOps floats = run.operations.floats;
    FloatFormat format = FloatOps.format(call.argument(0).type());
    int flags = call.flags();
    int width = call.type().scalarBits();
    FloatOps.Real real = real(intrinsic);
    if (real != null) {
      return in -> floats.real(flags, format, format, real, in);
    }
    return switch (intrinsic) {
      case FABS ->
          in ->
              floats.withSign(flags, format, in[0], Lane.of(SoftFloat.of(format, 1).bits()), false);
      case COPYSIGN -> in -> floats.withSign(flags, format, in[0], in[1], false);
      case FPTOSI_SAT, FPTOUI_SAT ->
          in ->
              floats.apply(
                  Flags.NONE,
                  format,
                  width,
                  false,
                  v -> Lane.of(saturate(v[0], width, intrinsic == Intrinsic.FPTOSI_SAT)),
                  in);
      case IS_FPCLASS ->
          in ->
              floats.apply(
                  Flags.NONE,
                  format,
                  1,
                  false,
                  v -> Lane.of(v[0].is((int) in[1].bits().longValue())),
                  in[0]);
      case LDEXP -> in -> scale(run, flags, format, in[0], run.choices.use(in[1]));
      default -> null;
    };
  }

  static FloatOps.@Nullable Real real(Intrinsic intrinsic) {
    return switch (intrinsic) {
      case SQRT -> v -> FloatOps.result(FloatMath.sqrt(v[0]), v);
      case FLOOR -> rounding(RoundingMode.FLOOR);
      case CEIL -> rounding(RoundingMode.CEILING);
      case TRUNC -> rounding(RoundingMode.DOWN);
      case ROUND -> rounding(RoundingMode.HALF_UP);
      case ROUNDEVEN, RINT, NEARBYINT -> rounding(RoundingMode.HALF_EVEN);
      case CANONICALIZE -> v -> FloatOps.result(v[0].quiet(), v);
      case FMA -> v -> FloatOps.result(FloatMath.fma(v[0], v[1], v[2]), v);
      case FMULADD ->
          v ->
              FloatOps.result(FloatMath.fma(v[0], v[1], v[2]), v)
                  .join(FloatOps.result(FloatMath.add(FloatMath.multiply(v[0], v[1]), v[2]), v));
      case MINIMUM -> v -> FloatOps.result(FloatMath.minimum(v[0], v[1]), v);
      case MAXIMUM -> v -> FloatOps.result(FloatMath.maximum(v[0], v[1]), v);
      case MINIMUMNUM -> v -> FloatOps.result(FloatMath.minimumNumber(v[0], v[1]), v);
      case MAXIMUMNUM -> v -> FloatOps.result(FloatMath.maximumNumber(v[0], v[1]), v);
      case MINNUM -> v -> loosely(FloatMath.minimumNumber(v[0], v[1]), v);
      case MAXNUM -> v -> loosely(FloatMath.maximumNumber(v[0], v[1]), v);
      default -> null;
    };
  }

  private static FloatOps.Real rounding(RoundingMode mode) {
    return v -> FloatOps.result(v[0].roundToIntegral(mode), v);
  }

  /** For minnum and maxnum either zero will do, and a signalling NaN may come through. */
  private static Lane loosely(SoftFloat result, SoftFloat[] v) {
    Lane lane = FloatOps.result(result, v);
    if (v[0].isZero() && v[1].isZero()) {
      return lane.join(Lane.of(v[0].bits())).join(Lane.of(v[1].bits()));
    }
    boolean signals = v[0].is(FloatClass.SIGNALING_NAN) || v[1].is(FloatClass.SIGNALING_NAN);
    return signals ? lane.join(FloatOps.result(SoftFloat.nan(result.format()), v)) : lane;
  }

  private static ApInt saturate(SoftFloat value, int width, boolean signed) {
    ApInt whole = value.toInteger(width, signed);
    if (whole != null || value.isNaN()) {
      return whole != null ? whole : ApInt.zero(width);
    }
    ApInt lowest = signed ? ApInt.signedMin(width) : ApInt.zero(width);
    return value.isNegative() ? lowest : lowest.not();
  }

  private static Lane scale(Run run, int flags, FloatFormat format, Lane value, Lane exponent) {
    if (!exponent.isExact()) {
      return Lane.any(
          format.bits(),
          flags == Flags.NONE ? value.state().or(exponent.state()) : Lane.State.POISON);
    }
    ApInt bits = exponent.bits();
    long power =
        bits.significantBits() <= Long.SIZE
            ? bits.signedLongValue()
            : bits.isNegative() ? Long.MIN_VALUE : Long.MAX_VALUE;
    return run.operations.floats.arithmetic(
        flags, format, v -> FloatMath.scale(v[0], power), value);
  }
}
