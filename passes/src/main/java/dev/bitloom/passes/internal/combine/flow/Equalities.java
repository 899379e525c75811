package dev.bitloom.passes.internal.combine.flow;

import dev.bitloom.analysis.internal.value.Immediates;
import dev.bitloom.analysis.internal.value.Logic;
import dev.bitloom.analysis.internal.value.Pointers;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Predicate;
import dev.bitloom.ir.Value;
import java.util.ArrayList;
import java.util.List;

/**
 * What follows from a condition having some value: pairs of values that can stand for each other.
 */
final class Equalities {
  private static final int MAX_DEPTH = 2;

  private final IrFunction function;

  /** Each value that is known to be a constant, the condition itself among them. */
  private final Replacements constants = new Replacements();

  private final List<Replacements> substitutions = new ArrayList<>();

  private Equalities(IrFunction function) {
    this.function = function;
  }

  /**
   * The substitutions worth trying: all the constants at once, then each variable for its equal.
   */
  static List<Replacements> of(Value condition, boolean holds, IrFunction function) {
    Equalities found = new Equalities(function);
    if (!(condition instanceof Constant)) {
      found.substitutions.add(found.constants);
      found.addConstant(condition, Constants.bool(condition.type(), holds), 0);
    }
    return found.substitutions;
  }

  /**
   * A condition that has one use and tells nothing of other values stands for nothing elsewhere.
   */
  static boolean mayHelp(Value condition, boolean holds) {
    if (!condition.hasOneUse()) {
      return true;
    }
    return condition.opcode() == Opcode.ICMP
        ? condition.predicate() == (holds ? Predicate.EQ : Predicate.NE)
        : condition.opcode() != Opcode.FCMP;
  }

  private void addConstant(Value value, Constant constant, int depth) {
    if (value instanceof Constant || Immediates.hasUndefinedPart(constant)) {
      return;
    }
    constants.put(value, constant);
    if (depth > MAX_DEPTH) {
      return;
    }
    boolean isZero = constant.isZero();
    boolean isAllOnes = Immediates.isAllOnes(constant);
    if ((value.opcode() == Opcode.OR && isZero) || (value.opcode() == Opcode.AND && isAllOnes)) {
      addConstant(value.operand(0), constant, depth + 1);
      addConstant(value.operand(1), constant, depth + 1);
    } else if (isZero ? Logic.isOr(value) : isAllOnes && Logic.isAnd(value)) {
      addConstant(value.operand(0), constant, depth + 1);
      addConstant(Logic.second(value), constant, depth + 1);
    } else if (value.opcode() == Opcode.ICMP
        && (isZero || isAllOnes)
        && value.predicate() == (isZero ? Predicate.NE : Predicate.EQ)) {
      addEqual(value.operand(0), value.operand(1), depth + 1);
    } else if (value.opcode() == Opcode.TRUNC
        && value.hasFlags(Flags.NUW)
        && (isZero || Immediates.isOne(constant))) {
      addConstant(
          value.operand(0), Constants.integer(value.operand(0).type(), isZero ? 0 : 1), depth + 1);
    }
  }

  private void addEqual(Value left, Value right, int depth) {
    if (!left.type().isIntOrIntVector()) {
      // Equal pointers may differ in what they can reach, unless they are null and reach nothing.
      if (Constants.isZero(right) && !Pointers.isNullValid(function, left.type().addressSpace())) {
        addConstant(left, (Constant) right, MAX_DEPTH + 1);
      }
    } else if (right instanceof Constant constant) {
      addConstant(left, constant, depth);
    } else if (!(left instanceof Constant)) {
      substitutions.add(Replacements.of(left, right));
      substitutions.add(Replacements.of(right, left));
    }
  }
}
