package dev.bitloom.analysis.internal.value;

import dev.bitloom.ir.AggregateConstant;
import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.ConstantExpr;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.GlobalValue;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.UndefConstant;
import dev.bitloom.ir.Value;
import org.jspecify.annotations.Nullable;

/**
 * The constants that patterns match, for rules, folds and analyses alike. A hole is a lane that is
 * undef or poison.
 */
public final class Immediates {
  private Immediates() {}

  /**
   * Whether this is a constant that operations fold with: no symbol, and no expression but a splat.
   */
  public static boolean isImmediate(Value value) {
    if (value instanceof AggregateConstant) {
      for (int i = 0; i < value.operandCount(); i++) {
        if (value.operand(i).operandCount() > 0 || value.operand(i) instanceof GlobalValue) {
          return false;
        }
      }
      return true;
    }
    if (value instanceof ConstantExpr expression) {
      Constant lane = expression.splatValue();
      return lane != null && isImmediate(lane);
    }
    return value instanceof Constant
        && value.operandCount() == 0
        && !(value instanceof GlobalValue);
  }

  /** The integer in every lane that is not poison, which may stand in those too; else null. */
  public static @Nullable ApInt splatInt(Value value) {
    return splat(value, false) instanceof IntConstant integer ? integer.value() : null;
  }

  /**
   * A scalar constant, or what every lane but the holes has; else null. A match that reads undef as
   * a number refines the constant, so it must not keep that constant in its result.
   */
  public static @Nullable Constant splat(Value value, boolean mayHaveUndef) {
    if (!(value instanceof AggregateConstant lanes) || !value.type().isVector()) {
      return Constants.scalarOrSplat(value);
    }
    Constant common = null;
    for (int i = 0; i < lanes.operandCount(); i++) {
      Constant lane = lanes.constantOperand(i);
      if (!(lane instanceof UndefConstant) || !(mayHaveUndef || lane.isPoison())) {
        if (common != null && common != lane) {
          return null;
        }
        common = lane;
      }
    }
    return common;
  }

  /** Whether every lane is 1, with no hole. */
  public static boolean isOne(Value value) {
    ApInt constant = Constants.intValue(value);
    return constant != null && constant.isOne();
  }

  public static boolean isAllOnes(Value value) {
    ApInt constant = Constants.intValue(value);
    return constant != null && constant.isAllOnes();
  }

  /** A scalar integer constant below 2^31, else -1. */
  public static int smallInt(Value value) {
    return value instanceof IntConstant constant && constant.value().activeBits() < Integer.SIZE
        ? (int) constant.longValue()
        : -1;
  }

  /** Whether the value is undef or poison, or a constant with such an element. */
  public static boolean hasUndefinedPart(Value value) {
    return value instanceof UndefConstant || !hasNoHoles(value, false);
  }

  /** Whether a constant has no undef element, and no poison one unless that is allowed. */
  public static boolean hasNoHoles(Value constant, boolean allowPoison) {
    for (int i = 0; constant instanceof AggregateConstant && i < constant.operandCount(); i++) {
      if (constant.operand(i) instanceof UndefConstant hole && !(allowPoison && hole.isPoison())) {
        return false;
      }
    }
    return true;
  }
}
