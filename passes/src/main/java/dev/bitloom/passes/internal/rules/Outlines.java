package dev.bitloom.passes.internal.rules;

import dev.bitloom.ir.Constant;
import dev.bitloom.ir.DataConstant;
import dev.bitloom.ir.FloatConstant;
import dev.bitloom.ir.FloatFormat;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.UndefConstant;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.number.FloatClass;
import dev.bitloom.ir.internal.number.SoftFloat;

/**
 * Sums up an instruction and each of its operands in a word of bits, so that a few instructions
 * show that a rule cannot match. {@code OutlineWriter} works out the bits that each rule needs.
 */
final class Outlines {
  private Outlines() {}

  static int ofOperand(Instruction root, int index) {
    return index < root.operandCount() ? ofOperand(root.operand(index)) : 0;
  }

  private static int ofOperand(Value operand) {
    Type type = operand.type();
    int outline = 0;
    if (type.isIntOrIntVector()) {
      outline = RuleTables.INTEGER | (type.scalarBits() == 1 ? RuleTables.BOOLEAN : 0);
    } else if (type.isFloatOrFloatVector()) {
      outline = RuleTables.FLOAT;
    }
    if (operand instanceof Constant constant) {
      return outline | ofConstant(constant);
    }
    if (RuleIndex.kind(operand) == RuleTables.ANY) {
      return outline;
    }
    if (operand.opcode() == Opcode.ICMP) {
      outline |= operand.predicate().isEquality() ? RuleTables.EQUALITY : RuleTables.ORDERING;
    }
    for (int i = width(operand) - 1; i >= 0; i--) {
      outline |= RuleTables.inner(RuleIndex.kind(operand.operand(i)));
    }
    return outline;
  }

  private static int ofConstant(Constant constant) {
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
    return RuleTables.ANY_CONTENT | (lane instanceof UndefConstant ? RuleTables.UNDEFINED : 0);
  }

  /** Whether a constant comes first, and how the operands, and theirs, repeat each other. */
  static int ofRoot(Instruction root) {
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
