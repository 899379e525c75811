package dev.bitloom.passes.internal.rules;

import dev.bitloom.analysis.internal.value.LibraryFunction;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.DataConstant;
import dev.bitloom.ir.FloatConstant;
import dev.bitloom.ir.FloatFormat;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.LocalValue;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.UndefConstant;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.ir.internal.number.FloatClass;
import dev.bitloom.ir.internal.number.SoftFloat;

/**
 * Sums up an instruction and each of its operands in a word of bits, so that a few instructions
 * show that a pattern cannot match. {@code OutlineWriter} works out the bits that each one needs.
 * Only rules look deep: at the values of constants, and at the operands' operands.
 */
final class Outlines {
  private Outlines() {}

  static int ofOperand(Value operand, int kind, boolean isDeep) {
    Type type = operand.type();
    int outline;
    if (type.isIntOrIntVector()) {
      outline = RuleTables.INTEGER | (type.scalarBits() == 1 ? RuleTables.BOOLEAN : 0);
    } else if (type.isPointerOrPointerVector()) {
      outline = RuleTables.POINTER;
    } else if (type.isFloatOrFloatVector()) {
      outline = RuleTables.FLOAT;
    } else {
      outline = type.isAggregate() ? RuleTables.AGGREGATE : 0;
    }
    if (operand instanceof Constant constant) {
      return outline
          | (constant instanceof UndefConstant ? RuleTables.UNDEFINED : 0)
          | (isDeep ? content(constant) : RuleTables.ANY_CONTENT);
    }
    outline |= operand.opcode() == Opcode.NONE ? 0 : RuleTables.INSTRUCTION;
    if (!isDeep || !RuleIndex.isInRules(kind)) {
      return outline;
    }
    if (operand.opcode() == Opcode.ICMP) {
      outline |= operand.predicate().isEquality() ? RuleTables.EQUALITY : RuleTables.ORDERING;
    }
    for (int i = width(operand) - 1; i >= 0; i--) {
      int inner = RuleIndex.kind(operand.operand(i));
      outline |= RuleIndex.isInRules(inner) ? RuleTables.inner(inner) : 0;
      outline |= operand.operand(i) instanceof Constant ? RuleTables.inner(RuleTables.CONSTANT) : 0;
    }
    return outline;
  }

  private static int content(Constant constant) {
    Constant lane = constant instanceof DataConstant ? constant.splatValue() : constant;
    if (lane instanceof IntConstant number && lane.type().scalarBits() >= RuleTables.LITERAL_BITS) {
      return RuleTables.literal(number.longValue());
    }
    if (lane instanceof FloatConstant number) {
      FloatFormat format = number.format();
      if (!SoftFloat.ofBits(format, number.bits()).is(FloatClass.NORMAL)) {
        return RuleTables.NOT_NORMAL;
      }
      boolean hasFraction = number.bits().countTrailingZeros() < format.precision() - 1;
      return hasFraction ? 0 : RuleTables.POWER_OF_TWO;
    }
    return RuleTables.ANY_CONTENT;
  }

  static int ofRoot(Instruction root, boolean isDeep) {
    Type type = root.type();
    int outline = RuleTables.NO_VARIABLE | (type.isVector() ? RuleTables.GIVES_VECTOR : 0);
    if (type.isIntOrIntVector()) {
      outline |= RuleTables.GIVES_INTEGER | (type.scalarBits() == 1 ? RuleTables.GIVES_BOOLEAN : 0);
    }
    int count = root.operandCount();
    for (int i = 0; i < count; i++) {
      Value operand = root.operand(i);
      if (operand instanceof LocalValue) {
        outline &= ~RuleTables.NO_VARIABLE;
      } else if (operand.operandCount() > 0) {
        outline |= RuleTables.COMPOUND_CONSTANT;
      }
    }
    if (root instanceof Call call) {
      outline |= ofCallee(call) | (call.hasUses() ? RuleTables.USED_CALL : RuleTables.UNUSED_CALL);
      count--;
    }
    return outline
        | (count > RuleIndex.OPERANDS ? RuleTables.MORE_OPERANDS : 0)
        | (isDeep ? arrangement(root) : 0);
  }

  private static int ofCallee(Call call) {
    Intrinsic intrinsic = Intrinsic.of(call);
    if (intrinsic != Intrinsic.NONE) {
      return RuleTables.CALLS_INTRINSIC
          | (LibraryFunction.behind(intrinsic) != null ? RuleTables.CALLS_MATH : 0);
    }
    LibraryFunction function = LibraryFunction.of(call);
    return RuleTables.CALLS_FUNCTION
        | (function == null ? 0 : RuleTables.CALLS_LIBRARY)
        | (function != null && function.isMath() ? RuleTables.CALLS_MATH : 0);
  }

  /** Whether a constant comes first, and how the operands, and theirs, repeat each other. */
  private static int arrangement(Instruction root) {
    int outline = root.operand(0) instanceof Constant ? RuleTables.CONSTANT_FIRST : 0;
    for (int i = width(root) - 1; i > 0; i--) {
      for (int j = 0; j < i; j++) {
        outline |= kinship(root.operand(i), root.operand(j));
      }
    }
    return outline;
  }

  private static int kinship(Value a, Value b) {
    int kinship = a == b ? RuleTables.TWICE : 0;
    if (uses(a, b) || uses(b, a)) {
      kinship |= RuleTables.PARENT_AND_CHILD;
    }
    for (int i = width(a) - 1; i >= 0; i--) {
      kinship |= uses(b, a.operand(i)) ? RuleTables.SHARED_OPERAND : 0;
    }
    return kinship;
  }

  private static boolean uses(Value user, Value used) {
    for (int i = width(user) - 1; i >= 0; i--) {
      if (user.operand(i) == used) {
        return true;
      }
    }
    return false;
  }

  /** How many operands a pattern can look at. */
  private static int width(Value value) {
    return Math.min(value.operandCount(), RuleIndex.OPERANDS);
  }
}
