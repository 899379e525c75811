package dev.bitloom.passes.internal.fold;

import dev.bitloom.analysis.internal.value.LibraryFunction;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.ir.internal.number.FloatClass;
import dev.bitloom.ir.internal.number.FloatMath;
import dev.bitloom.ir.internal.number.SoftFloat;
import org.jspecify.annotations.Nullable;

/** Calls of the C math library that neither set {@code errno} nor depend on whose library it is. */
final class MathLibrary {
  private MathLibrary() {}

  static @Nullable Constant call(
      LibraryFunction function, Type type, Constant[] arguments, FloatFold floats) {
    if (!function.isMath() || !FloatMath.supports(type.floatFormat())) {
      return null;
    }
    SoftFloat[] values = new SoftFloat[arguments.length];
    boolean ordinary = true;
    for (int i = 0; i < values.length; i++) {
      SoftFloat value = arguments[i].type() == type ? floats.input(arguments[i]) : null;
      if (value == null || value.is(FloatClass.SUBNORMAL)) {
        return null;
      }
      values[i] = value;
      ordinary &= value.isFinite();
    }
    SoftFloat result = evaluate(function, values);
    boolean noError =
        result != null
            && ((ordinary && result.is(FloatClass.NORMAL | FloatClass.ZERO))
                || function.neverFails());
    return noError ? floats.result(type, Flags.NONE, result) : null;
  }

  private static @Nullable SoftFloat evaluate(LibraryFunction function, SoftFloat[] x) {
    return switch (function) {
      case FABS -> x[0].abs();
      case COPYSIGN -> x[0].withSign(x[1].isNegative());
      case FMOD -> FloatMath.mod(x[0], x[1]);
      case REMAINDER -> FloatMath.remainder(x[0], x[1]);
      default -> {
        if (Elementary.arity(function.stem()) > 0) {
          yield Elementary.evaluate(function.stem(), x);
        }
        Intrinsic intrinsic = function.intrinsic();
        yield FloatIntrinsics.covers(intrinsic)
            ? FloatIntrinsics.evaluate(intrinsic, 0, x, 0)
            : null;
      }
    };
  }
}
