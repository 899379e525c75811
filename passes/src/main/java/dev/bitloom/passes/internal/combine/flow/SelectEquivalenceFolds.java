package dev.bitloom.passes.internal.combine.flow;

import static dev.bitloom.ir.Opcode.SELECT;

import dev.bitloom.analysis.internal.value.Immediates;
import dev.bitloom.analysis.internal.value.Logic;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Predicate;
import dev.bitloom.ir.Value;
import dev.bitloom.passes.internal.combine.Combiner;
import dev.bitloom.passes.internal.edit.DebugSalvage;
import dev.bitloom.passes.internal.edit.Merging;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Uses what a condition says of its operands, in the arm or operand that it guards. */
public final class SelectEquivalenceFolds {
  private SelectEquivalenceFolds() {}

  /**
   * If the other arm would give the same when the compared values are equal, it can always be
   * taken.
   */
  public static @Nullable Value armsAgree(Combiner combiner, Instruction select) {
    Value condition = select.operand(0);
    if (condition.opcode() != Opcode.ICMP || !condition.predicate().isEquality()) {
      return null;
    }
    boolean holds = condition.predicate() == Predicate.EQ;
    Value whenEqual = select.operand(holds ? 1 : 2);
    Value otherwise = select.operand(holds ? 2 : 1);
    for (Replacements equal : Equalities.of(condition, holds, select.function())) {
      Substitution exact = new Substitution(combiner, select, equal, true);
      Value general = exact.apply(otherwise);
      if (general == whenEqual
          || general == new Substitution(combiner, select, equal, false).apply(whenEqual)) {
        for (Instruction operation : exact.overflowing) {
          Merging.dropPoisonSources(operation);
          combiner.revisit(operation);
        }
        return otherwise;
      }
    }
    return null;
  }

  public static @Nullable Value simplifyArm(Combiner combiner, Instruction select) {
    for (int arm = 1; arm <= 2; arm++) {
      Value simpler = given(combiner, select.operand(arm), select.operand(0), arm == 1, select);
      if (simpler != null) {
        return combiner.setOperand(select, arm, simpler);
      }
    }
    return null;
  }

  /** An operation that only one arm uses need not ask the condition again. */
  public static @Nullable Value selectInsideArm(Combiner combiner, Instruction select) {
    for (int arm = 1; arm <= 2; arm++) {
      if (!(select.operand(arm) instanceof Instruction operation)
          || !operation.hasOneUse()
          || !(operation.opcode().isBinary()
              || operation.opcode().isCompare()
              || operation.opcode() == SELECT)
          || operation.opcode().isDivision()) {
        continue;
      }
      for (int i = 0; i < operation.operandCount(); i++) {
        Value chosen = chosenIn(operation.operand(i), select.operand(0), arm);
        if (chosen != null) {
          DebugSalvage.abandon(operation);
          combiner.setOperand(operation, i, chosen);
          return select;
        }
      }
    }
    return null;
  }

  /** The operand that a value passes on in one arm of a condition, else null. */
  private static @Nullable Value chosenIn(Value value, Value condition, int arm) {
    if (value.opcode() == SELECT && value.operand(0) == condition) {
      return value.operand(arm);
    }
    if (!(arm == 1 ? Logic.isAnd(value) : Logic.isOr(value))) {
      return null;
    }
    return value.operand(0) == condition
        ? Logic.second(value)
        : Logic.second(value) == condition ? value.operand(0) : null;
  }

  /**
   * An operand of {@code and} matters only when the other is true. And if it is false whenever the
   * other is, the other does not matter at all. Likewise for {@code or}.
   */
  public static @Nullable Value simplifyLogic(Combiner combiner, Instruction logic) {
    boolean isAnd = logic.opcode() == Opcode.AND;
    for (int side = 0;
        side < 2 && logic.type().isBoolOrBoolVector() && logic.flags() == Flags.NONE;
        side++) {
      Value operand = logic.operand(side);
      Value other = logic.operand(1 - side);
      Value simpler = given(combiner, operand, other, isAnd, logic);
      if (simpler instanceof Constant && !Immediates.hasUndefinedPart(simpler)) {
        return combiner.setOperand(logic, side, simpler);
      }
      if (other.opcode() == Opcode.ICMP
          && given(combiner, operand, other, !isAnd, logic) == Constants.bool(logic.type(), !isAnd)
          && !Substitution.mayChooseUndef(operand)) {
        return operand;
      }
    }
    return null;
  }

  /**
   * A simpler value for an instruction, given a condition: a constant or one of its own operands.
   */
  private static @Nullable Value given(
      Combiner combiner, Value value, Value condition, boolean holds, Instruction place) {
    if (!(value instanceof Instruction) || !Equalities.mayHelp(condition, holds)) {
      return null;
    }
    for (Replacements equal : Equalities.of(condition, holds, place.function())) {
      // Trading a variable for its constant saves nothing, and would hide a minimum or a maximum.
      if (equal.replaces(value) && !value.type().isBoolOrBoolVector()) {
        continue;
      }
      Value result = new Substitution(combiner, place, equal, false).apply(value);
      if (result != value
          && (Immediates.isImmediate(result)
              || (isOperandOf(result, value) && isStable(combiner, equal, place)))) {
        return result;
      }
    }
    return null;
  }

  /** An undef that compared equal once may still differ at its next use. */
  private static boolean isStable(Combiner combiner, Replacements equal, Instruction place) {
    for (int i = 0; i < equal.size(); i++) {
      Value replacement = equal.replacement(i);
      if (!(replacement instanceof Constant) && !combiner.facts().isNotUndef(replacement, place)) {
        return false;
      }
    }
    return true;
  }

  private static boolean isOperandOf(Value part, Value whole) {
    return Arrays.asList(whole.operands()).contains(part);
  }
}
