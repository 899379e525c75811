package dev.bitloom.passes.internal.combine.flow;

import static dev.bitloom.ir.Opcode.SELECT;

import dev.bitloom.analysis.internal.value.Effects;
import dev.bitloom.analysis.internal.value.Immediates;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.ConstantExpr;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.MetadataKinds;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.passes.internal.combine.Combiner;
import dev.bitloom.passes.internal.combine.Match;
import java.util.Arrays;
import java.util.Collections;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Moves any pure operation into or out of the arms of a select, when that leaves less to compute.
 */
public final class OperationOfSelectFolds {
  private OperationOfSelectFolds() {}

  public static @Nullable Value intoArms(Combiner combiner, Instruction operation) {
    int candidates = operation.opcode() == SELECT ? 1 : operation.operandCount();
    for (int i = 0; i < candidates && operation.opcode() != Opcode.FREEZE; i++) {
      if (operation.operand(i) instanceof Instruction select
          && select.opcode() == SELECT
          && Match.isPure(operation)
          && (!select.operand(0).type().isVector() || keepsLanesApart(operation, select))) {
        Value result = intoArms(combiner, operation, select);
        if (result != null) {
          return result;
        }
      }
    }
    return null;
  }

  /** A division is undefined as a whole if one lane is, though that lane may never be chosen. */
  private static boolean keepsLanesApart(Instruction operation, Instruction select) {
    return Match.isLanewise(operation)
        && operation.type().hasShapeOf(select.type())
        && !operation.opcode().isDivision();
  }

  private static @Nullable Value intoArms(
      Combiner combiner, Instruction operation, Instruction select) {
    Value condition = select.operand(0);
    // A poison condition would now poison the parts that come from the other operands too.
    if (keepsPartsApart(operation) && !combiner.facts().isNotPoison(condition, operation)) {
      return null;
    }
    Value[] whenTrue = inArm(operation, condition, true);
    Value ifTrue = simplifiedInArm(combiner, operation, whenTrue, condition, true);
    if (ifTrue == null && !Match.hasOneUser(select)) {
      return null;
    }
    Value[] whenFalse = inArm(operation, condition, false);
    Value ifFalse = simplifiedInArm(combiner, operation, whenFalse, condition, false);
    if (ifTrue == null && ifFalse == null) {
      return null;
    }
    if (ifTrue == null || ifFalse == null) {
      Value known = ifTrue != null ? ifTrue : Objects.requireNonNull(ifFalse);
      Instruction rest = Speculation.copy(operation, ifTrue == null ? whenTrue : whenFalse);
      if (!isWorthOneArm(operation, select, known) || !Effects.isSpeculatable(rest)) {
        return null;
      }
      combiner.build().insert(rest);
      ifTrue = ifTrue == null ? rest : ifTrue;
      ifFalse = ifFalse == null ? rest : ifFalse;
    }
    return chooseLike(combiner, select, ifTrue, ifFalse);
  }

  /** With one arm left to compute, the select must die and its other arm become a constant. */
  private static boolean isWorthOneArm(Instruction operation, Instruction select, Value known) {
    Opcode opcode = operation.opcode();
    int selects = 0;
    for (int i = 0; i < operation.operandCount(); i++) {
      Value operand = operation.operand(i);
      selects +=
          operand.opcode() == SELECT
                  && operand.operand(0) == select.operand(0)
                  && Match.hasOneUser(operand)
              ? 1
              : 0;
    }
    if (!Match.hasOneUser(select) || opcode == Opcode.GETELEMENTPTR || opcode == SELECT) {
      return false;
    }
    // Selects of booleans are logic, and extensions go the other way, to keep the select narrow.
    boolean staysOutside =
        select.type().isBoolOrBoolVector()
            || opcode == Opcode.ZEXT
            || opcode == Opcode.SEXT
            || opcode == Opcode.FPEXT;
    boolean cancelsCast = opcode.isCast() && !(known instanceof Constant);
    boolean splitsSplat = opcode == Opcode.SHUFFLEVECTOR;
    return selects > 1
        || cancelsCast
        || (Immediates.isImmediate(known) && !staysOutside && !splitsSplat);
  }

  private static Value chooseLike(
      Combiner combiner, Instruction model, Value ifTrue, Value ifFalse) {
    Value chosen = combiner.build().select(model.operand(0), ifTrue, ifFalse);
    if (chosen instanceof Instruction select) {
      select.setAttachments(
          model.attachments().only(MetadataKinds.PROF, MetadataKinds.UNPREDICTABLE));
    }
    return chosen;
  }

  /** The operands as they are when the condition is known. */
  private static Value[] inArm(Instruction operation, Value condition, boolean holds) {
    Value[] operands = operation.operands();
    for (int i = 0; i < operands.length; i++) {
      Value operand = operands[i];
      if (operand.opcode() == SELECT && operand.operand(0) == condition) {
        operands[i] = operand.operand(holds ? 1 : 2);
      } else if (operand == condition) {
        operands[i] = Constants.bool(condition.type(), holds);
      } else if ((operand.opcode() == Opcode.ZEXT || operand.opcode() == Opcode.SEXT)
          && operand.operand(0) == condition) {
        operands[i] =
            Constants.integer(
                operand.type(), !holds ? 0 : operand.opcode() == Opcode.ZEXT ? 1 : -1);
      }
    }
    return operands;
  }

  private static @Nullable Value simplifiedInArm(
      Combiner combiner, Instruction operation, Value[] operands, Value condition, boolean holds) {
    if (isHopeless(operation, operands)) {
      return null;
    }
    Instruction trial = operation.copy(UnaryOperator.identity(), operands);
    Value result = combiner.simplified(trial, operation);
    if (result == null && trial.opcode().isCompare() && trial.type() == condition.type()) {
      Boolean implied = combiner.facts().implies(condition, holds, trial);
      return implied == null ? null : Constants.bool(trial.type(), implied);
    }
    return result == null
            || Effects.mayTrap(result)
            || (result instanceof ConstantExpr
                && !result.type().isPointer()
                && !Immediates.isImmediate(result))
        ? null
        : result;
  }

  /** Arithmetic needs operands that are related, or a constant that it did not have already. */
  private static boolean isHopeless(Instruction operation, Value[] operands) {
    Intrinsic intrinsic = Intrinsic.of(operation);
    int count =
        operation.opcode().isBinary()
            ? 2
            : intrinsic == Intrinsic.FMA || intrinsic == Intrinsic.FMULADD ? 3 : 0;
    for (int i = 0; i < count; i++) {
      Value operand = operands[i];
      // An old integer may now be a mask that changes nothing, and an old zero may now be neutral.
      if (operand instanceof Constant constant
          && (operand != operation.operand(i)
              || constant.isZero()
              || operand.type().isIntOrIntVector())) {
        return false;
      }
    }
    return count == 3 || (count == 2 && !Match.areRelated(operands[0], operands[1]));
  }

  /** Two arms that differ in one operand become one operation on a select of that operand. */
  public static @Nullable Value outOfArms(Combiner combiner, Instruction select) {
    if (!(select.operand(1) instanceof Instruction a && select.operand(2) instanceof Instruction b)
        || !a.isSameOperationAs(b)
        || !Match.isPure(a)
        || a.opcode() == SELECT
        || a.opcode() == Opcode.FREEZE
        || a.opcode() == Opcode.SHUFFLEVECTOR
        || !((a.hasOneUse() && b.hasOneUse())
            || (a.opcode().isCast() && (a.hasOneUse() || b.hasOneUse())))) {
      return null;
    }
    Value[] left = a.operands();
    Value[] right = b.operands();
    if (soleDifference(left, right) < 0 && Match.isCommutative(a)) {
      Collections.swap(Arrays.asList(right), 0, 1);
      if (soleDifference(left, right) < 0) {
        return null;
      }
    }
    int index = soleDifference(left, right);
    Value condition = select.operand(0);
    if (index < 0
        || !Match.mayVary(a, index)
        || (condition.type().isVector()
            && !(Match.isLanewise(a) && left[index].type().hasShapeOf(condition.type())))
        || (a.opcode().isDivision()
            && (index == 1 || !(isUnsignedDivision(a) || Effects.isSpeculatable(a)))
            && !combiner.facts().isNotPoison(condition, select))) {
      return null;
    }
    left[index] = chooseLike(combiner, select, left[index], right[index]);
    Instruction merged = Speculation.copy(a, left);
    merged.setDebugLocation(select.debugLocation());
    return combiner.build().emit(merged, a.flags() & b.flags());
  }

  /** The one position at which the arrays differ, else -1. */
  private static int soleDifference(Value[] left, Value[] right) {
    int index = Arrays.mismatch(left, right);
    return index >= 0 && Arrays.equals(left, index + 1, left.length, right, index + 1, right.length)
        ? index
        : -1;
  }

  private static boolean isUnsignedDivision(Instruction division) {
    return division.opcode() == Opcode.UDIV || division.opcode() == Opcode.UREM;
  }

  private static boolean keepsPartsApart(Instruction operation) {
    return operation.opcode() == Opcode.INSERTELEMENT
        || operation.opcode() == Opcode.INSERTVALUE
        || (operation.opcode() == Opcode.SHUFFLEVECTOR
            && !Constants.isPoison(operation.operand(1)));
  }
}
