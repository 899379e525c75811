package dev.bitloom.analysis.internal.value;

import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.AttributeList;
import dev.bitloom.ir.AttributeSet;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.MemoryAccess;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.UndefConstant;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;

/** What an instruction may do besides giving its result. */
public final class Effects {
  /** A constant expression with more nodes than this is assumed to trap. */
  private static final int MAX_CONSTANT_NODES = 64;

  private Effects() {}

  /** Whether it may read memory. A volatile or ordered store counts. */
  public static boolean mayRead(Instruction instruction) {
    return switch (instruction.opcode()) {
      case LOAD, CMPXCHG, ATOMICRMW, FENCE, VA_ARG, CATCHPAD, CATCHRET -> true;
      case STORE -> !((MemoryAccess) instruction).isUnordered();
      default ->
          instruction instanceof Call call
              && (call.memoryEffects().mayRead() || copiesAnArgument(call));
    };
  }

  /** The copy for a {@code byval} parameter is the call's doing, whatever the callee's effects. */
  private static boolean copiesAnArgument(Call call) {
    for (int i = 0; i < call.argumentCount(); i++) {
      if (call.argument(i).type().isPointer()
          && call.hasParameterAttribute(i, AttributeKind.BY_VAL)) {
        return true;
      }
    }
    return false;
  }

  /** Whether it may write memory. A volatile or ordered load counts. */
  public static boolean mayWrite(Instruction instruction) {
    return switch (instruction.opcode()) {
      case STORE, CMPXCHG, ATOMICRMW, FENCE, VA_ARG, CATCHPAD, CATCHRET -> true;
      case LOAD -> !((MemoryAccess) instruction).isUnordered();
      default -> instruction instanceof Call call && call.memoryEffects().mayWrite();
    };
  }

  public static boolean mayThrow(Instruction instruction) {
    return switch (instruction.opcode()) {
      case RESUME -> true;
      case CLEANUPRET, CATCHSWITCH -> instruction.unwindDestination() == null;
      default ->
          instruction instanceof Call call && !call.hasFunctionAttribute(AttributeKind.NO_UNWIND);
    };
  }

  /** Whether it ends, by returning or by unwinding. A volatile access may stop the program. */
  public static boolean willReturn(Instruction instruction) {
    if (instruction instanceof Call call) {
      // Old releases have no willreturn to put on their pure intrinsics.
      return call.hasFunctionAttribute(AttributeKind.WILL_RETURN)
          || (Intrinsic.of(call) != Intrinsic.NONE && !call.memoryEffects().mayWrite());
    }
    return !(instruction instanceof MemoryAccess access && access.isVolatile());
  }

  /** Whether control always goes on to the next instruction, or to a successor. */
  public static boolean alwaysContinues(Instruction instruction) {
    return switch (instruction.opcode()) {
      case RET, UNREACHABLE, CATCHPAD -> false;
      default -> !mayThrow(instruction) && willReturn(instruction);
    };
  }

  public static boolean hasSideEffects(Instruction instruction) {
    return mayWrite(instruction) || mayThrow(instruction) || !willReturn(instruction);
  }

  /** Whether nothing uses the instruction and erasing it changes nothing. */
  public static boolean isTriviallyDead(Instruction instruction) {
    return !instruction.hasUses() && isRemovable(instruction);
  }

  /** Whether the instruction could be erased if nothing used it. */
  public static boolean isRemovable(Instruction instruction) {
    if (instruction.opcode().isTerminator() || instruction.opcode().isExceptionPad()) {
      return false;
    }
    if (!(instruction instanceof Call call)) {
      return !hasSideEffects(instruction);
    }
    return switch (Intrinsic.of(call)) {
      case DBG_ADDR, DBG_ASSIGN, DBG_DECLARE, DBG_LABEL, DBG_VALUE -> false;
      case STACKSAVE, LAUNDER_INVARIANT_GROUP, ALLOW_RUNTIME_CHECK, ALLOW_UBSAN_CHECK -> true;
      case LIFETIME_START, LIFETIME_END ->
          call.argument(call.argumentCount() - 1) instanceof UndefConstant;
      case ASSUME -> !call.hasBundles() && isTrue(call.argument(0));
      case EXPERIMENTAL_GUARD -> isTrue(call.argument(0));
      default -> !hasSideEffects(call);
    };
  }

  /**
   * Whether the instruction may run where it would not have, whatever its variable operands are
   * there. No load is; {@link ValueFacts#isSpeculatable} knows of more. Whoever moves a call must
   * drop the attributes that turn poison into undefined behaviour.
   */
  public static boolean isSpeculatable(Instruction instruction) {
    for (int i = 0; i < instruction.operandCount(); i++) {
      if (mayTrap(instruction.operand(i))) {
        return false;
      }
    }
    Opcode opcode = instruction.opcode();
    return switch (opcode) {
      case UDIV, SDIV, UREM, SREM -> isSafeDivision(instruction);
      case CALL -> isSpeculatableCall((Call) instruction);
      case FNEG, ICMP, FCMP, SELECT, FREEZE, GETELEMENTPTR -> true;
      case EXTRACTELEMENT, INSERTELEMENT, SHUFFLEVECTOR, EXTRACTVALUE, INSERTVALUE -> true;
      default -> opcode.isBinary() || opcode.isCast();
    };
  }

  private static boolean isSpeculatableCall(Call call) {
    return call.calleeAttributes().function().has(AttributeKind.SPECULATABLE)
        && !call.hasBundles()
        && !call.hasFunctionAttribute(AttributeKind.CONVERGENT)
        && !hasSideEffects(call)
        && !makesPoisonFatal(call.calleeAttributes());
  }

  private static boolean makesPoisonFatal(AttributeList attributes) {
    for (int i = -1; i < attributes.parameterCount(); i++) {
      AttributeSet set = i < 0 ? attributes.result() : attributes.parameter(i);
      if (set.has(AttributeKind.NO_UNDEF)
          || set.has(AttributeKind.DEREFERENCEABLE)
          || set.has(AttributeKind.DEREFERENCEABLE_OR_NULL)) {
        return true;
      }
    }
    return false;
  }

  private static boolean isSafeDivision(Value division) {
    ApInt divisor = Constants.intValue(division.operand(1));
    if (divisor == null || divisor.isZero()) {
      return false;
    }
    boolean signed = division.opcode() == Opcode.SDIV || division.opcode() == Opcode.SREM;
    ApInt dividend = Constants.intValue(division.operand(0));
    return !signed || !divisor.isAllOnes() || (dividend != null && !dividend.isSignedMin());
  }

  /** Whether the value is a constant that may divide by zero when it is evaluated. */
  public static boolean mayTrap(Value value) {
    return value instanceof Constant
        && value.operandCount() > 0
        && Opcode.UDIV.isConstantIn(value.context().release())
        && safeNodesLeft(value, MAX_CONSTANT_NODES) < 0;
  }

  private static int safeNodesLeft(Value constant, int budget) {
    if (constant.opcode().isDivision() && !isSafeDivision(constant)) {
      return -1;
    }
    int left = constant.operandCount() == 0 ? budget : budget - 1;
    for (int i = 0; i < constant.operandCount() && left >= 0; i++) {
      left = safeNodesLeft(constant.operand(i), left);
    }
    return left;
  }

  private static boolean isTrue(Value condition) {
    return condition instanceof IntConstant constant && !constant.isZero();
  }

  /** Whether such an instruction's result depends on its operands alone. */
  public static boolean isPure(Opcode opcode) {
    return switch (opcode) {
      case FNEG, ICMP, FCMP, SELECT, FREEZE, GETELEMENTPTR -> true;
      case EXTRACTELEMENT, INSERTELEMENT, SHUFFLEVECTOR, EXTRACTVALUE, INSERTVALUE -> true;
      default -> opcode.isBinary() || opcode.isCast();
    };
  }
}
