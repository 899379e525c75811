package dev.bitloom.passes.internal.combine.flow;

import static dev.bitloom.ir.Opcode.SELECT;
import static dev.bitloom.passes.internal.combine.FoldTable.Stage.EARLY;
import static dev.bitloom.passes.internal.combine.FoldTable.Stage.LATE;

import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Predicate;
import dev.bitloom.ir.Value;
import dev.bitloom.passes.internal.analysis.Pointers;
import dev.bitloom.passes.internal.combine.Combiner;
import dev.bitloom.passes.internal.combine.FoldTable;
import dev.bitloom.passes.internal.combine.Match;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Uses what a condition says of its operands, in the arm or operand that it guards. */
public final class SelectEquivalenceFolds {
  private SelectEquivalenceFolds() {}

  public static void register(FoldTable table) {
    table
        .in(SelectEquivalenceFolds.class)
        .add(EARLY, "select-arms-agree-when-equal", SelectEquivalenceFolds::armsAgree, SELECT)
        .add(LATE, "select-arm-given-condition", SelectEquivalenceFolds::simplifyArm, SELECT)
        .add(
            LATE,
            "logic-given-equality",
            SelectEquivalenceFolds::simplifyLogic,
            Opcode.AND,
            Opcode.OR);
  }

  /** Two values that are equal, and can stand for each other. */
  private record Equality(Value from, Value to) {}

  /** What follows from a condition having some value, the condition's own value first. */
  private static List<Equality> equalities(Value condition, boolean holds, Instruction place) {
    List<Equality> found = new ArrayList<>(3);
    if (condition instanceof Constant) {
      return found;
    }
    found.add(new Equality(condition, Constants.bool(condition.type(), holds)));
    if (condition.opcode() == Opcode.ICMP
        && condition.predicate() == (holds ? Predicate.EQ : Predicate.NE)) {
      Value left = condition.operand(0);
      Value right = condition.operand(1);
      // Equal pointers may differ in what they can reach, unless they are null and reach nothing.
      boolean interchangeable =
          left.type().isIntOrIntVector()
              || (Constants.isZero(right)
                  && !Pointers.isNullValid(place.function(), left.type().addressSpace()));
      if (interchangeable && !(left instanceof Constant) && !Match.hasUndefinedPart(right)) {
        found.add(new Equality(left, right));
        if (!(right instanceof Constant)) {
          found.add(new Equality(right, left));
        }
      }
    }
    return found;
  }

  /**
   * If the other arm would give the same when the compared values are equal, it can always be
   * taken.
   */
  private static @Nullable Value armsAgree(Combiner combiner, Instruction select) {
    Value condition = select.operand(0);
    if (condition.opcode() != Opcode.ICMP || !condition.predicate().isEquality()) {
      return null;
    }
    boolean holds = condition.predicate() == Predicate.EQ;
    Value whenEqual = select.operand(holds ? 1 : 2);
    Value otherwise = select.operand(holds ? 2 : 1);
    for (Equality equality : equalities(condition, holds, select)) {
      Substitution exact = new Substitution(combiner, select, equality.from(), equality.to(), true);
      Value general = exact.apply(otherwise);
      if (general == whenEqual
          || general
              == new Substitution(combiner, select, equality.from(), equality.to(), false)
                  .apply(whenEqual)) {
        for (Instruction operation : exact.overflowing) {
          operation.setFlags(Flags.NONE);
          combiner.revisit(operation);
        }
        return otherwise;
      }
    }
    return null;
  }

  private static @Nullable Value simplifyArm(Combiner combiner, Instruction select) {
    for (int arm = 1; arm <= 2; arm++) {
      Value simpler = given(combiner, select.operand(arm), select.operand(0), arm == 1, select);
      if (simpler != null) {
        return combiner.setOperand(select, arm, simpler);
      }
    }
    return null;
  }

  /**
   * An operand of {@code and} matters only when the other is true; one of {@code or}, when it is
   * false.
   */
  private static @Nullable Value simplifyLogic(Combiner combiner, Instruction logic) {
    for (int side = 0;
        side < 2 && logic.type().isBoolOrBoolVector() && logic.flags() == Flags.NONE;
        side++) {
      Value simpler =
          given(
              combiner,
              logic.operand(side),
              logic.operand(1 - side),
              logic.opcode() == Opcode.AND,
              logic);
      if (simpler instanceof Constant && !Match.hasUndefinedPart(simpler)) {
        return combiner.setOperand(logic, side, simpler);
      }
    }
    return null;
  }

  /** A simpler value for an instruction, given a condition: a constant or one of its own parts. */
  private static @Nullable Value given(
      Combiner combiner, Value value, Value condition, boolean holds, Instruction place) {
    if (!(value instanceof Instruction)) {
      return null;
    }
    for (Equality equality : equalities(condition, holds, place)) {
      boolean isStable =
          equality.to() instanceof Constant || combiner.facts().isNotUndef(equality.to(), place);
      if (value == equality.from() && equality.from() != condition) {
        continue;
      }
      Value result =
          new Substitution(combiner, place, equality.from(), equality.to(), false).apply(value);
      if (result != value && (Match.isImmediate(result) || (isStable && isPartOf(result, value)))) {
        return result;
      }
    }
    return null;
  }

  private static boolean isPartOf(Value part, Value whole) {
    for (int i = 0; i < whole.operandCount(); i++) {
      if (whole.operand(i) == part) {
        return true;
      }
    }
    return false;
  }
}
