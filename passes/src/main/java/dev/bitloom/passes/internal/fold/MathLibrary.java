package dev.bitloom.passes.internal.fold;

import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.AttributeSet;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.ir.internal.number.FloatClass;
import dev.bitloom.ir.internal.number.FloatMath;
import dev.bitloom.ir.internal.number.SoftFloat;
import org.jspecify.annotations.Nullable;

/** Calls of the C math library that neither set {@code errno} nor depend on whose library it is. */
final class MathLibrary {
  private MathLibrary() {}

  /** Whether the callee's name may be taken to mean the C function. */
  static boolean isBuiltin(Call call, IrFunction callee, IrFunction caller) {
    AttributeSet callers = caller.attributes().function();
    return !callee.linkage().isLocal()
        && !call.hasFunctionAttribute(AttributeKind.NO_BUILTIN)
        && !call.hasFunctionAttribute(AttributeKind.STRICT_FP)
        && !callers.has("no-builtins")
        && !callers.has("no-builtin-" + callee.name());
  }

  static @Nullable Constant call(String name, Type type, Constant[] arguments, FloatFold floats) {
    if (!type.isFloat() || !FloatMath.supports(Floats.format(type))) {
      return null;
    }
    String suffix =
        switch (Floats.format(type)) {
          case DOUBLE -> "";
          case FLOAT -> "f";
          default -> "l";
        };
    String stem = name.endsWith(suffix) ? name.substring(0, name.length() - suffix.length()) : "";
    if (arguments.length == 0 || arity(stem) != arguments.length || type.scalarBits() < 32) {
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
    SoftFloat result = evaluate(stem, values);
    boolean noError =
        result != null
            && ((ordinary && result.is(FloatClass.NORMAL | FloatClass.ZERO)) || neverFails(stem));
    return noError ? floats.result(type, Flags.NONE, result) : null;
  }

  private static int arity(String stem) {
    return switch (stem) {
      case "fmod", "remainder", "fmin", "fmax", "copysign" -> 2;
      default -> stem.equals("sqrt") || neverFails(stem) ? 1 : Elementary.arity(stem);
    };
  }

  private static boolean neverFails(String stem) {
    return switch (stem) {
      case "floor", "ceil", "trunc", "round", "roundeven", "rint", "nearbyint" -> true;
      case "fabs", "copysign", "fmin", "fmax" -> true;
      default -> false;
    };
  }

  private static @Nullable SoftFloat evaluate(String stem, SoftFloat[] x) {
    return switch (stem) {
      case "fabs" -> x[0].abs();
      case "copysign" -> x[0].withSign(x[1].isNegative());
      case "fmod" -> FloatMath.mod(x[0], x[1]);
      case "remainder" -> FloatMath.remainder(x[0], x[1]);
      case "fmin" -> FloatIntrinsics.evaluate(Intrinsic.MINNUM, 0, x, 0);
      case "fmax" -> FloatIntrinsics.evaluate(Intrinsic.MAXNUM, 0, x, 0);
      default ->
          Elementary.arity(stem) > 0
              ? Elementary.evaluate(stem, x)
              : FloatIntrinsics.evaluate(Intrinsic.byName(Intrinsic.PREFIX + stem), 0, x, 0);
    };
  }
}
