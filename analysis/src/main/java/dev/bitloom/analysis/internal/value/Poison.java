package dev.bitloom.analysis.internal.value;

import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.AttributeSet;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.ConstantExpr;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.DataConstant;
import dev.bitloom.ir.DataLayout;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.GlobalVariable;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.MemoryAccess;
import dev.bitloom.ir.MetadataKinds;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.UndefConstant;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.Feature;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;

/** Where poison and undef come from, how they spread, and where they are undefined behaviour. */
public final class Poison {
  private static final int MAX_DEPTH = 3;

  private Poison() {}

  /** Whether no part of a constant can be poison, nor undef if that counts. */
  public static boolean isDefinedConstant(Constant constant, boolean undefToo) {
    return isDefinedConstant(constant, undefToo, 0);
  }

  private static boolean isDefinedConstant(Constant constant, boolean undefToo, int depth) {
    if (constant instanceof UndefConstant) {
      return !undefToo && !constant.isPoison();
    }
    if (constant instanceof ConstantExpr) {
      Constant lane = constant.splatValue();
      if (lane != null) {
        return isDefinedConstant(lane, undefToo, depth);
      }
      if (canCreate(constant, /* withFlags= */ !isInsideGlobal(constant))) {
        return false;
      }
    }
    for (int i = 0; i < constant.operandCount(); i++) {
      if (depth == MAX_DEPTH
          || !isDefinedConstant(constant.constantOperand(i), undefToo, depth + 1)) {
        return false;
      }
    }
    return true;
  }

  private static boolean isInsideGlobal(Constant gep) {
    if (gep.opcode() != Opcode.GETELEMENTPTR
        || !(gep.operand(0) instanceof GlobalVariable global)) {
      return false;
    }
    DataLayout layout = global.module().dataLayout();
    for (int i = 1; i < gep.operandCount(); i++) {
      if (!(gep.operand(i) instanceof IntConstant index)
          || index.value().activeBits() > 30
          || index.value().isNegative()) {
        return false;
      }
    }
    ApInt offset = Pointers.constantOffset(gep, layout);
    return offset != null
        && offset.limitedValue(Integer.MAX_VALUE)
            < Math.min(Integer.MAX_VALUE, Pointers.objectSize(global, layout));
  }

  /**
   * Whether an operation can give poison or undef when its operands are neither.
   *
   * @param withFlags whether its flags, attributes and metadata count, or would be dropped
   */
  public static boolean canCreate(Value operation, boolean withFlags) {
    if (withFlags
        && ((operation.flags() & Flags.POISON_GENERATING) != 0
            || Promises.mayGivePoison(operation))) {
      return true;
    }
    Opcode opcode = operation.opcode();
    return switch (opcode) {
      case SHL, LSHR, ASHR -> !isBelow(operation.operand(1), operation.type().scalarBits());
      case FPTOSI, FPTOUI, ADDRSPACECAST -> true;
      case EXTRACTELEMENT, INSERTELEMENT ->
          !isBelow(
              operation.operand(operation.operandCount() - 1),
              operation.operand(0).type().elementCount());
      case SHUFFLEVECTOR -> !isDefinedConstant((Constant) operation.operand(2), true);
      case CALL -> canCreate((Call) operation, withFlags);
      case FNEG, ICMP, FCMP, PHI, SELECT, FREEZE, GETELEMENTPTR, EXTRACTVALUE, INSERTVALUE -> false;
      default -> !opcode.isBinary() && !opcode.isCast();
    };
  }

  private static boolean canCreate(Call call, boolean withFlags) {
    for (int i = 0; i < call.attributes().parameterCount(); i++) {
      AttributeSet promised = call.attributes().parameter(i);
      if (promised.size() > (promised.has(AttributeKind.NO_UNDEF) ? 1 : 0)) {
        return true;
      }
    }
    return switch (Intrinsic.of(call)) {
      case ABS, CTLZ, CTTZ -> !Constants.isZero(call.argument(1));
      case USHL_SAT, SSHL_SAT -> !isBelow(call.argument(1), call.type().scalarBits());
      default ->
          !isPureArithmetic(Intrinsic.of(call))
              && !call.hasFunctionAttribute(AttributeKind.NO_CREATE_UNDEF_OR_POISON)
              && !(withFlags && call.hasResultAttribute(AttributeKind.NO_UNDEF));
    };
  }

  /** Whether the result is poison, in some lane, whenever the operand at this position is. */
  public static boolean propagates(Value operation, int operand) {
    Opcode opcode = operation.opcode();
    return switch (opcode) {
      case SELECT -> operand == 0;
      case FNEG, ICMP, FCMP, GETELEMENTPTR -> true;
      case CALL ->
          operand < ((Call) operation).argumentCount()
              && isPureArithmetic(Intrinsic.of(((Call) operation)));
      default -> opcode.isBinary() || opcode.isCast();
    };
  }

  /** Whether it is undefined behaviour for this operand to be poison, or undef if that counts. */
  public static boolean isFatalIn(Instruction user, int operand, boolean undefToo) {
    return switch (user.opcode()) {
      case LOAD, STORE, CMPXCHG, ATOMICRMW -> operand == ((MemoryAccess) user).pointerIndex();
      case UDIV, SDIV, UREM, SREM -> operand == 1 && !undefToo;
      case BR, SWITCH -> operand == 0 && Feature.POISON.isIn(user.context().release());
      case RET -> user.function().attributes().result().has(AttributeKind.NO_UNDEF);
      default ->
          user instanceof Call call
              && (operand == call.calleeIndex()
                  || (operand < call.argumentCount()
                      && call.hasParameterAttribute(operand, AttributeKind.NO_UNDEF)));
    };
  }

  /** Whether {@code implied} is poison whenever {@code value} is. */
  public static boolean implies(Value value, Value implied) {
    return implies(value, implied, 0);
  }

  private static boolean implies(Value value, Value implied, int depth) {
    if (value instanceof Constant constant) {
      return value == implied || isDefinedConstant(constant, false);
    }
    if (flowsInto(value, implied, 0)
        || Promises.has(value, AttributeKind.NO_UNDEF, MetadataKinds.NOUNDEF)
        || value.opcode() == Opcode.FREEZE) {
      return true;
    }
    if (depth == MAX_DEPTH || value.opcode() == Opcode.PHI || canCreate(value, true)) {
      return false;
    }
    for (int i = 0; i < value.operandCount(); i++) {
      if (!keepsLanes(value) || !implies(value.operand(i), implied, depth + 1)) {
        return false;
      }
    }
    return true;
  }

  private static boolean flowsInto(Value value, Value result, int depth) {
    if (value == result) {
      return true;
    }
    if (result.opcode() == Opcode.EXTRACTVALUE && result.operand(0) instanceof Call pair) {
      // Both fields of an overflow intrinsic are poison together.
      boolean sibling = value.opcode() == Opcode.EXTRACTVALUE && value.operand(0) == pair;
      return isPureArithmetic(Intrinsic.of(pair)) && (sibling || flowsInto(value, pair, depth));
    }
    for (int i = 0; depth < MAX_DEPTH && keepsLanes(result) && i < result.operandCount(); i++) {
      if (propagates(result, i) && flowsInto(value, result.operand(i), depth + 1)) {
        return true;
      }
    }
    return false;
  }

  /** Whether each lane of the result depends on the same lane of the operands alone. */
  private static boolean keepsLanes(Value operation) {
    return switch (operation.opcode()) {
      case SHUFFLEVECTOR, INSERTELEMENT, EXTRACTELEMENT, INSERTVALUE -> false;
      case BITCAST -> operation.type().hasShapeOf(operation.operand(0).type());
      case CALL -> isPureArithmetic(Intrinsic.of(((Call) operation)));
      default -> true;
    };
  }

  /** The lane-wise intrinsics whose result is poison if an argument is. */
  private static boolean isPureArithmetic(Intrinsic intrinsic) {
    return switch (intrinsic) {
      case ABS, CTLZ, CTTZ, CTPOP, BSWAP, BITREVERSE, FSHL, FSHR -> true;
      case UMIN, UMAX, SMIN, SMAX, UCMP, SCMP -> true;
      case UADD_SAT, SADD_SAT, USUB_SAT, SSUB_SAT, USHL_SAT, SSHL_SAT -> true;
      case UADD_WITH_OVERFLOW, USUB_WITH_OVERFLOW, UMUL_WITH_OVERFLOW -> true;
      case SADD_WITH_OVERFLOW, SSUB_WITH_OVERFLOW, SMUL_WITH_OVERFLOW -> true;
      case FABS, COPYSIGN, SQRT, FMA, FMULADD, CANONICALIZE, IS_FPCLASS, LDEXP -> true;
      case FLOOR, CEIL, TRUNC, RINT, NEARBYINT, ROUND, ROUNDEVEN, FPTOSI_SAT, FPTOUI_SAT -> true;
      case MINNUM, MAXNUM, MINIMUM, MAXIMUM, MINIMUMNUM, MAXIMUMNUM -> true;
      case SIN, COS, EXP, EXP2, EXP10, LOG, LOG2, LOG10, POW, POWI -> true;
      default -> false;
    };
  }

  private static boolean isBelow(Value amount, long limit) {
    ApInt common = Constants.intValue(amount);
    if (common != null || !(amount instanceof DataConstant lanes)) {
      return common != null && common.limitedValue(Integer.MAX_VALUE) < limit;
    }
    for (int i = 0; i < lanes.length(); i++) {
      if (Long.compareUnsigned(lanes.bitsAt(i), limit) >= 0) {
        return false;
      }
    }
    return true;
  }
}
