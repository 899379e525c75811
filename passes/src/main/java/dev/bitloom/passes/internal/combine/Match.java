package dev.bitloom.passes.internal.combine;

import dev.bitloom.analysis.internal.value.Effects;
import dev.bitloom.analysis.internal.value.GepSteps;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.MemoryAccess;
import dev.bitloom.ir.MetadataValue;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.StructType;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.TypeKind;
import dev.bitloom.ir.UndefConstant;
import dev.bitloom.ir.Use;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import org.jspecify.annotations.Nullable;

/**
 * Small questions about an instruction's shape. Those about constants are in {@link Immediates}.
 */
public final class Match {
  private Match() {}

  /** Whether one instruction has all the uses of the value, and there is at least one. */
  public static boolean hasOneUser(Value value) {
    Use first = value instanceof Instruction instruction ? instruction.firstUse() : null;
    for (Use use = first; first != null && use != null; use = use.next()) {
      if (use.user() != first.user()) {
        return false;
      }
    }
    return first != null;
  }

  /**
   * Whether this is the store through poison that stands for {@code unreachable} inside a block.
   */
  public static boolean isUnreachableMarker(Instruction instruction) {
    return instruction.opcode() == Opcode.STORE
        && instruction.operand(1) instanceof UndefConstant
        && ((MemoryAccess) instruction).isUnordered();
  }

  /** Whether the result depends on the operands alone. A division may still trap. */
  public static boolean isPure(Instruction instruction) {
    return instruction instanceof Call call
        ? Intrinsic.of(call).isLanewise()
            && !call.hasBundles()
            && !call.hasFunctionAttribute(AttributeKind.STRICT_FP)
        : Effects.isPure(instruction.opcode());
  }

  /** Whether the first two operands can be swapped. */
  public static boolean isCommutative(Value operation) {
    return operation.opcode().isCommutative()
        || (operation.opcode().isCompare()
            && operation.predicate().swapped() == operation.predicate())
        || Intrinsic.of(operation).commutes();
  }

  /** The right operand with which an integer operation gives its left one, else null. */
  public static @Nullable Constant identity(Opcode opcode, Type type) {
    return switch (opcode) {
      case ADD, SUB, OR, XOR, SHL, LSHR, ASHR -> type.zero();
      case MUL, UDIV, SDIV -> Constants.integer(type, 1);
      case AND -> Constants.integer(type, -1);
      default -> null;
    };
  }

  /** Whether the instruction works lane by lane, and a vector result has its operands' lanes. */
  public static boolean isLanewise(Instruction instruction) {
    Opcode opcode = instruction.opcode();
    if (opcode == Opcode.BITCAST) {
      return instruction.type().hasShapeOf(instruction.operand(0).type());
    }
    return opcode.isBinary()
        || opcode.isCast()
        || opcode.isCompare()
        || opcode == Opcode.FNEG
        || opcode == Opcode.SELECT
        || opcode == Opcode.FREEZE
        || opcode == Opcode.GETELEMENTPTR
        || Intrinsic.of(instruction).isLanewise();
  }

  /** Whether an operand may be any value, rather than a constant or the callee. */
  public static boolean mayVary(Instruction instruction, int index) {
    if (instruction instanceof Call call) {
      return index < call.argumentCount()
          && !call.hasParameterAttribute(index, AttributeKind.IMM_ARG)
          && !(call.argument(index) instanceof MetadataValue)
          && call.argument(index).type().kind() != TypeKind.TOKEN;
    }
    return switch (instruction.opcode()) {
      case SHUFFLEVECTOR -> index < 2;
      case GETELEMENTPTR ->
          index < 2 || !(GepSteps.outerType(instruction, index) instanceof StructType);
      default -> true;
    };
  }

  /** A cheap test that spares a trial: unrelated values hardly ever simplify together. */
  public static boolean areRelated(Value a, Value b) {
    if (a == b || (a instanceof Constant && b instanceof Constant)) {
      return true;
    }
    if (a instanceof Constant || b instanceof Constant) {
      Value other = a instanceof Constant ? b : a;
      return other.opcode().isBinary()
          && (other.operand(0) instanceof Constant || other.operand(1) instanceof Constant);
    }
    return mentions(a, b)
        || mentions(b, a)
        || (isTransparent(a) && (mentions(b, a.operand(0)) || mentions(b, a.operand(1))));
  }

  private static boolean isTransparent(Value value) {
    return value.opcode().isBinary() || value.opcode().isCompare() || isCommutative(value);
  }

  private static boolean mentions(Value user, Value value) {
    return !(value instanceof Constant)
        && isTransparent(user)
        && (user.operand(0) == value || user.operand(1) == value);
  }

  /** Whether a compare is part of a minimum or maximum, whose shape is worth keeping. */
  public static boolean choosesItsOperand(Instruction compare) {
    Use use = compare.firstUse();
    Instruction user = use == null ? null : use.user();
    return user != null
        && user.opcode() == Opcode.SELECT
        && (user.operand(1) == compare.operand(0) || user.operand(2) == compare.operand(0));
  }
}
