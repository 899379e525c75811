package dev.bitloom.passes.internal.fold;

import dev.bitloom.analysis.internal.value.Denormals;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Predicate;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.UndefConstant;
import dev.bitloom.ir.internal.number.FloatClass;
import dev.bitloom.ir.internal.number.FloatMath;
import dev.bitloom.ir.internal.number.SoftFloat;
import org.jspecify.annotations.Nullable;

/** Arithmetic and comparisons of scalar floats, under a function's treatment of subnormals. */
final class FloatFold {
  private final @Nullable IrFunction function;

  FloatFold(@Nullable IrFunction function) {
    this.function = function;
  }

  @Nullable IrFunction function() {
    return function;
  }

  @Nullable Constant binary(Opcode opcode, int flags, Constant left, Constant right) {
    Type type = left.type();
    if (left.isPoison() || right.isPoison()) {
      return type.poison();
    }
    if (left instanceof UndefConstant && right instanceof UndefConstant) {
      return left;
    }
    if (left instanceof UndefConstant || right instanceof UndefConstant) {
      return result(type, flags, SoftFloat.nan(type.floatFormat()));
    }
    SoftFloat a = input(left);
    SoftFloat b = input(right);
    if (a == null || b == null || !FloatMath.supports(a.format())) {
      return null;
    }
    if (breaks(flags, a) || breaks(flags, b)) {
      return type.poison();
    }
    return result(type, flags, evaluate(opcode, a, b));
  }

  static SoftFloat evaluate(Opcode opcode, SoftFloat a, SoftFloat b) {
    return switch (opcode) {
      case FADD -> FloatMath.add(a, b);
      case FSUB -> FloatMath.subtract(a, b);
      case FMUL -> FloatMath.multiply(a, b);
      case FDIV -> FloatMath.divide(a, b);
      default -> FloatMath.mod(a, b);
    };
  }

  @Nullable Constant compare(Predicate predicate, Constant left, Constant right) {
    SoftFloat a = input(left);
    SoftFloat b = input(right);
    int possible = Predicate.F_TRUE.outcomes();
    if (mayStandForNaN(left, a) || mayStandForNaN(right, b)) {
      possible = Predicate.UNORDERED;
    } else if (a != null && b != null) {
      possible = a.compare(b);
    }
    return CompareFold.decide(predicate, possible, left.context());
  }

  private static boolean mayStandForNaN(Constant constant, @Nullable SoftFloat value) {
    return constant instanceof UndefConstant || (value != null && value.isNaN());
  }

  /** An operand as arithmetic reads it; null if it is no number, or the reading is not known. */
  @Nullable SoftFloat input(Constant operand) {
    SoftFloat value = Floats.of(operand);
    return value == null || function == null || !value.is(FloatClass.SUBNORMAL)
        ? value
        : Denormals.ofInputs(function, value.format()).flush(value);
  }

  /** A computed value as arithmetic writes it; null if that is not known. */
  @Nullable Constant result(Type type, int flags, @Nullable SoftFloat value) {
    SoftFloat written =
        value == null || function == null || !value.is(FloatClass.SUBNORMAL)
            ? value
            : Denormals.ofOutputs(function, value.format()).flush(value);
    if (written == null) {
      return null;
    }
    return breaks(flags, written) ? type.poison() : Floats.constant(type, written);
  }

  private static boolean breaks(int flags, SoftFloat value) {
    return ((flags & Flags.NNAN) != 0 && value.isNaN())
        || ((flags & Flags.NINF) != 0 && value.isInfinite());
  }
}
