package dev.bitloom.passes.internal.rules;

import dev.bitloom.analysis.internal.value.Immediates;
import dev.bitloom.ir.AggregateConstant;
import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.DataConstant;
import dev.bitloom.ir.FloatConstant;
import dev.bitloom.ir.FloatFormat;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.NullConstant;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.UndefConstant;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.number.FloatMath;
import dev.bitloom.ir.internal.number.SoftFloat;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Constants as rules see them: a scalar or a splat is one lane, and any other vector is read lane
 * by lane. A hole, which is an undef or poison lane, reads as the first lane that is not one.
 */
final class Lanes {
  private Lanes() {}

  static boolean areIntegers(Value value) {
    return value instanceof IntConstant
        || (value instanceof Constant vector
            && vector.type().isIntOrIntVector()
            && isPlainVector(vector));
  }

  static boolean areFloats(Value value) {
    return value instanceof Constant constant
        && Matchers.isFloat(constant)
        && FloatMath.supports(Matchers.format(constant))
        && (constant instanceof FloatConstant || isPlainVector(constant));
  }

  private static boolean isPlainVector(Constant vector) {
    if (!vector.type().isVector()) {
      return false;
    }
    if (!(vector instanceof AggregateConstant)) {
      return vector instanceof DataConstant || isPlain(vector.splatValue());
    }
    boolean anyPlain = false;
    for (int i = 0; i < vector.operandCount(); i++) {
      if (isPlain(vector.constantOperand(i))) {
        anyPlain = true;
      } else if (!(vector.operand(i) instanceof UndefConstant)) {
        return false;
      }
    }
    return anyPlain;
  }

  private static boolean isPlain(@Nullable Constant lane) {
    return lane instanceof IntConstant
        || lane instanceof FloatConstant
        || lane instanceof NullConstant;
  }

  static int lanes(Value constant) {
    return Constants.scalarOrSplat(constant) != null ? 1 : (int) constant.type().elementCount();
  }

  private static Constant lane(Value value, int index) {
    Constant constant = (Constant) value;
    if (!constant.type().isVector()) {
      return constant;
    }
    Constant lane = constant.type().isScalable() ? constant.splatValue() : constant.element(index);
    for (int i = 0; lane instanceof UndefConstant; i++) {
      lane = constant.element(i);
    }
    return Objects.requireNonNull(lane != null ? lane : constant.splatValue());
  }

  static ApInt integerLane(Value constant, int index) {
    return ((IntConstant) lane(constant, index)).value();
  }

  static SoftFloat floatLane(Value constant, int index) {
    FloatConstant lane = (FloatConstant) lane(constant, index);
    return SoftFloat.ofBits(lane.format(), lane.bits());
  }

  /** The integer that every lane reads as, or null. */
  static @Nullable ApInt uniformInteger(Value value) {
    return Immediates.splat(value, true) instanceof IntConstant integer ? integer.value() : null;
  }

  /** Whether this is 0, +0.0 or a null pointer in every lane. */
  static boolean isZero(Value value) {
    Constant lane = Immediates.splat(value, true);
    return lane != null && lane.isZero();
  }

  static boolean isNumber(Value value, long number) {
    ApInt found = uniformInteger(value);
    return found != null && Arithmetic.is(found, number);
  }

  static boolean isDecimal(Value value, double decimal) {
    if (value instanceof FloatConstant number && number.format() == FloatFormat.FLOAT) {
      return (float) decimal == decimal
          && (int) number.bits().longValue() == Float.floatToRawIntBits((float) decimal);
    }
    if (value instanceof FloatConstant number && number.format() == FloatFormat.DOUBLE) {
      return number.bits().longValue() == Double.doubleToRawLongBits(decimal);
    }
    return areFloats(value)
        && Immediates.splat(value, true) != null
        && floatLane(value, 0)
            .equals(
                SoftFloat.of(FloatFormat.DOUBLE, decimal).convertExactly(Matchers.format(value)));
  }

  static Constant decimal(Type type, double value) {
    return constant(type, SoftFloat.of(type.floatFormat(), value));
  }

  static Constant constant(Type type, ApInt value) {
    return type.isIntOrIntVector()
        ? Constants.integer(type, value)
        : Constants.floating(type, value);
  }

  static Constant constant(Type type, SoftFloat value) {
    return Constants.floating(type, value.bits());
  }
}
