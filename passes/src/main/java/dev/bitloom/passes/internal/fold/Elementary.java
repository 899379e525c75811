package dev.bitloom.passes.internal.fold;

import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.FloatFormat;
import dev.bitloom.ir.internal.number.FloatClass;
import dev.bitloom.ir.internal.number.FloatMath;
import dev.bitloom.ir.internal.number.SoftFloat;
import org.jspecify.annotations.Nullable;

/**
 * The elementary functions, where their correctly rounded result is certain: when it is exact, or
 * when the format is so much narrower than a double that {@link StrictMath}'s error cannot show.
 */
final class Elementary {
  /** Twice the largest error that StrictMath documents for these functions, in ulps. */
  private static final int ERROR_BOUND = 6;

  private Elementary() {}

  /** The number of arguments of the function with this C name; 0 if it is not one of these. */
  static int arity(String name) {
    return switch (name) {
      case "sin", "cos", "tan", "asin", "acos", "atan", "sinh", "cosh", "tanh", "cbrt" -> 1;
      case "exp", "exp2", "exp10", "expm1", "log", "log2", "log10", "log1p" -> 1;
      case "pow", "atan2" -> 2;
      default -> 0;
    };
  }

  static @Nullable SoftFloat evaluate(String name, SoftFloat[] arguments) {
    SoftFloat x = arguments[0];
    SoftFloat y = arguments[arguments.length - 1];
    SoftFloat exact = name.equals("pow") ? exactPower(x, y) : exact(name, x, y);
    FloatFormat format = x.format();
    if (exact != null || !FloatFormat.FLOAT.includes(format) || !x.isFinite() || !y.isFinite()) {
      return exact;
    }
    double estimate = estimate(name, x.toDouble(), y.toDouble());
    double error = ERROR_BOUND * Math.ulp(estimate);
    SoftFloat low = SoftFloat.of(format, estimate - error);
    return low.is(FloatClass.NORMAL) && low.equals(SoftFloat.of(format, estimate + error))
        ? low
        : null;
  }

  private static @Nullable SoftFloat exact(String name, SoftFloat x, SoftFloat y) {
    FloatFormat format = x.format();
    if (x.isNaN() || y.isNaN()) {
      return (x.isNaN() ? x : y).quiet();
    }
    return switch (name) {
      case "cos", "cosh", "exp" -> x.isZero() ? SoftFloat.of(format, 1) : null;
      case "acos", "log" -> x.isExactly(1) ? SoftFloat.zero(format, false) : null;
      case "exp2" -> exactPower(SoftFloat.of(format, 2), x);
      case "exp10" -> exactPower(SoftFloat.of(format, 10), x);
      case "log2" -> exactLogarithm(2, x);
      case "log10" -> exactLogarithm(10, x);
      case "atan2" -> x.isZero() && !y.isNegative() ? x : null;
      default -> x.isZero() ? x : null;
    };
  }

  static @Nullable SoftFloat exactPower(SoftFloat base, SoftFloat exponent) {
    if (exponent.isZero() || base.isExactly(1)) {
      return SoftFloat.of(base.format(), 1);
    }
    if (!base.isFinite() || base.isZero()) {
      return null;
    }
    if (exponent.isExactly(0.5)) {
      SoftFloat root = FloatMath.sqrt(base);
      return !root.isNaN() && base.equals(FloatMath.exactPower(root, (short) 2)) ? root : null;
    }
    ApInt whole = exponent.isInteger() ? exponent.toInteger(Short.SIZE, true) : null;
    return whole == null ? null : FloatMath.exactPower(base, (short) whole.signedLongValue());
  }

  private static @Nullable SoftFloat exactLogarithm(int base, SoftFloat x) {
    if (!x.is(FloatClass.POS_NORMAL)) {
      return null;
    }
    double power = StrictMath.ceil(x.log2() * (StrictMath.log(2) / StrictMath.log(base)));
    SoftFloat candidate = SoftFloat.of(x.format(), power);
    return x.equals(exactPower(SoftFloat.of(x.format(), base), candidate)) ? candidate : null;
  }

  private static double estimate(String name, double x, double y) {
    return switch (name) {
      case "sin" -> StrictMath.sin(x);
      case "cos" -> StrictMath.cos(x);
      case "tan" -> StrictMath.tan(x);
      case "asin" -> StrictMath.asin(x);
      case "acos" -> StrictMath.acos(x);
      case "atan" -> StrictMath.atan(x);
      case "atan2" -> x == 0 && y == 0 ? Double.NaN : StrictMath.atan2(x, y);
      case "sinh" -> StrictMath.sinh(x);
      case "cosh" -> StrictMath.cosh(x);
      case "tanh" -> StrictMath.tanh(x);
      case "cbrt" -> StrictMath.cbrt(x);
      case "exp" -> StrictMath.exp(x);
      case "exp2" -> StrictMath.pow(2, x);
      case "exp10" -> StrictMath.pow(10, x);
      case "expm1" -> StrictMath.expm1(x);
      case "log" -> StrictMath.log(x);
      case "log2" -> StrictMath.log(x) / StrictMath.log(2);
      case "log10" -> StrictMath.log10(x);
      case "log1p" -> StrictMath.log1p(x);
      case "pow" -> StrictMath.pow(x, y);
      default -> throw new IllegalArgumentException(name + " is no elementary function");
    };
  }
}
