package dev.bitloom.passes.internal.combine.flow;

import dev.bitloom.analysis.internal.value.GepSteps;
import dev.bitloom.analysis.internal.value.Immediates;
import dev.bitloom.ir.AggregateConstant;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.UndefConstant;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.Feature;
import dev.bitloom.passes.internal.combine.Combiner;
import dev.bitloom.passes.internal.combine.Match;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Works out what an expression comes to when some values in it are known to equal others. */
final class Substitution {
  private static final int MAX_DEPTH = 3;

  private final Combiner combiner;
  private final Instruction place;
  private final Replacements equal;
  private final @Nullable Type vectorShape;
  private final boolean exact;

  /** For an exact substitution: the instructions whose promises must go for its answer to hold. */
  final List<Instruction> overflowing = new ArrayList<>();

  /**
   * Prepares to make some replacements.
   *
   * @param exact whether the result must equal the expression, rather than merely refine it
   */
  Substitution(Combiner combiner, Instruction place, Replacements equal, boolean exact) {
    this.combiner = combiner;
    this.place = place;
    this.equal = equal;
    Type type = equal.original(0).type();
    this.vectorShape = type.isVector() ? type : null;
    this.exact = exact;
  }

  /** Whether a result may rest on a choice for an undef, which the expression need not make. */
  static boolean mayChooseUndef(Value expression) {
    return mentionsUndef(expression, MAX_DEPTH);
  }

  private static boolean mentionsUndef(Value value, int depth) {
    boolean descends =
        value instanceof Instruction operation
            ? depth > 0 && Match.isPure(operation)
            : value instanceof AggregateConstant && value.type().isVector();
    for (int i = 0; descends && i < value.operandCount(); i++) {
      if (mentionsUndef(value.operand(i), depth - 1)) {
        return true;
      }
    }
    return value instanceof UndefConstant && !Constants.isPoison(value);
  }

  /** An existing value for the expression; the expression itself if there is no other. */
  Value apply(Value value) {
    return apply(value, MAX_DEPTH);
  }

  private Value apply(Value value, int depth) {
    Value known = equal.get(value);
    if (known != null) {
      return known;
    }
    if (depth == 0
        || !(value instanceof Instruction operation)
        || !Match.isPure(operation)
        || operation.opcode() == Opcode.FREEZE
        || (vectorShape != null
            && !(Match.isLanewise(operation) && operation.type().hasShapeOf(vectorShape)))) {
      return value;
    }
    Value[] operands = null;
    for (int i = 0; i < operation.operandCount(); i++) {
      Value replaced = apply(operation.operand(i), depth - 1);
      if (replaced != operation.operand(i)) {
        if (Immediates.hasUndefinedPart(replaced) || !Match.mayVary(operation, i)) {
          return value;
        }
        operands = operands == null ? operation.operands() : operands;
        operands[i] = replaced;
      }
    }
    Value result =
        operands == null
            ? null
            : exact
                ? evaluateExactly(operation, operands)
                : combiner.simplified(operation, operands, place);
    return result == null ? value : result;
  }

  private @Nullable Value evaluateExactly(Instruction operation, Value[] operands) {
    Instruction trial = operation.copy(UnaryOperator.identity(), operands);
    for (Value operand : operands) {
      if (Immediates.hasUndefinedPart(operand)) {
        return null;
      }
    }
    if (operation.type().isFloatOrFloatVector()) {
      return null;
    }
    if (operation instanceof Call) {
      // The folder does not look at what attributes and attachments rule out.
      overflowing.add(operation);
    }
    Constant flagged = combiner.folder().fold(trial);
    if (flagged == null) {
      return operation.opcode().isIntegerBinary()
          ? identity(operation, operands[0], operands[1])
          : operation.opcode() == Opcode.GETELEMENTPTR
                  && GepSteps.isZero(trial)
                  && trial.type() == operands[0].type()
                  && (trial.flags() == Flags.NONE
                      || Feature.ZERO_GEP_IS_BASE.isIn(combiner.release()))
              ? operands[0]
              : null;
    }
    if (!Immediates.hasUndefinedPart(flagged)) {
      return flagged;
    }
    trial.setFlags(Flags.NONE);
    Constant plain = combiner.folder().fold(trial);
    if (plain == null || Immediates.hasUndefinedPart(plain)) {
      return null;
    }
    overflowing.add(operation);
    return plain;
  }

  /** The laws that hide no poison, given that the values which were compared are not poison. */
  private @Nullable Value identity(Instruction operation, Value left, Value right) {
    Opcode opcode = operation.opcode();
    if (right == Match.identity(opcode, right.type())) {
      return left;
    }
    if (opcode.isCommutative() && left == Match.identity(opcode, left.type())) {
      return right;
    }
    if (left == right && (opcode == Opcode.AND || opcode == Opcode.OR)) {
      overflowing.add(operation);
      return left;
    }
    if (left == right && equal.offers(left) && (opcode == Opcode.SUB || opcode == Opcode.XOR)) {
      return left.type().zero();
    }
    Value absorbing =
        opcode == Opcode.OR
            ? Constants.integer(left.type(), -1)
            : opcode == Opcode.AND || opcode == Opcode.MUL ? left.type().zero() : null;
    if ((left == absorbing || right == absorbing)
        && isNeverPoison(left == absorbing ? right : left, MAX_DEPTH)) {
      overflowing.add(operation);
      return absorbing;
    }
    return null;
  }

  private boolean isNeverPoison(Value value, int depth) {
    if (equal.replaces(value)
        || equal.offers(value)
        || combiner.facts().isNotPoison(value, place)) {
      return true;
    }
    if (depth == 0
        || !(value instanceof Instruction operation)
        || operation.flags() != Flags.NONE
        || !(operation.opcode().isBitwise()
            || operation.opcode() == Opcode.ADD
            || operation.opcode() == Opcode.SUB
            || operation.opcode() == Opcode.MUL)) {
      return false;
    }
    return isNeverPoison(operation.operand(0), depth - 1)
        && isNeverPoison(operation.operand(1), depth - 1);
  }
}
