package dev.bitloom.passes.internal.combine.normal;

import static java.util.Objects.requireNonNull;

import dev.bitloom.analysis.internal.value.IntRange;
import dev.bitloom.analysis.internal.value.IntrinsicBits;
import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Predicate;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.passes.internal.fold.ConstantFold;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Cuts the values of one integer into runs, on each of which an expression of it is a straight
 * line.
 */
final class Pieces {
  /** Enough for a constant shifted by every amount of 64 bits. */
  private static final int MAX_PIECES = 72;

  /**
   * For inputs from first to last, the result starts at {@code value}, and changes by the slope.
   */
  record Piece(ApInt first, ApInt last, ApInt value, int slope) {}

  private record Line(ApInt value, int slope) {}

  private final Value input;
  private final ConstantFold folder;
  private final Map<Value, Line> lines = new HashMap<>();
  private ApInt first;

  /** For how many more inputs all the lines found so far hold. */
  private ApInt reach;

  private boolean isPoison;

  private Pieces(Value input, ConstantFold folder) {
    this.input = input;
    this.folder = folder;
    first = ApInt.zero(input.type().scalarBits());
    reach = first;
  }

  /**
   * The pieces in unsigned order, none across the change of sign; null if they are not few and
   * straight.
   */
  static @Nullable List<Piece> of(Value expression, Value input, ConstantFold folder) {
    return new Pieces(input, folder).cut(expression);
  }

  static boolean understands(Instruction operation) {
    Opcode opcode = operation.opcode();
    if (Cone.isDecision(operation) || isReportingSum(operation)) {
      return true;
    }
    if (!opcode.isIntegerBinary()) {
      return opcode == Opcode.ZEXT
          || opcode == Opcode.SEXT
          || opcode == Opcode.TRUNC
          || (opcode == Opcode.EXTRACTVALUE && isReportingSum(operation.operand(0)));
    }
    Value left = operation.operand(0);
    ApInt right = Constants.intValue(operation.operand(1));
    return switch (opcode) {
      case ADD -> right != null || isStepwise(left) || isStepwise(operation.operand(1));
      case SUB -> left instanceof Constant || isStepwise(operation.operand(1));
      default ->
          isStepwise(operation)
              || (isStepwise(left) && (right != null || isStepwise(operation.operand(1))));
    };
  }

  /** Whether a value is likely to be constant over each run. */
  static boolean isStepwise(Value value) {
    Opcode opcode = value.opcode();
    if (opcode == Opcode.TRUNC) {
      return value.operand(0).opcode().isShift() && isStepwise(value.operand(0));
    }
    if (!opcode.isShift()) {
      return opcode == Opcode.SELECT
          || (opcode.isCast() && value.operand(0).type().isBoolOrBoolVector());
    }
    return value.operand(0) instanceof Constant
        || value.operand(1) == Constants.integer(value.type(), value.type().scalarBits() - 1);
  }

  private static boolean isReportingSum(Value value) {
    Opcode opcode = IntrinsicBits.overflowOpcode(Intrinsic.of(value));
    return (opcode == Opcode.ADD || opcode == Opcode.SUB) && value.operand(1) instanceof Constant;
  }

  private @Nullable List<Piece> cut(Value expression) {
    List<Piece> pieces = new ArrayList<>();
    for (int count = 0; count < MAX_PIECES; count++) {
      lines.clear();
      isPoison = false;
      reach = ApInt.signedMax(first.width()).andNot(first);
      Line line = lineOf(expression);
      // Where the result is poison, no piece needs to say anything.
      if (line != null) {
        pieces.add(new Piece(first, first.add(reach), line.value, reach.isZero() ? 0 : line.slope));
      } else if (!isPoison) {
        return null;
      }
      first = first.add(reach).add(1);
      if (first.isZero()) {
        return pieces.isEmpty() ? null : pieces;
      }
    }
    return null;
  }

  private @Nullable Line lineOf(Value value) {
    if (value instanceof Constant) {
      return new Line(requireNonNull(Constants.intValue(value)), 0);
    }
    Line line = value == input ? new Line(first, 1) : lines.get(value);
    if (line == null) {
      line = ofOperation(value);
      lines.put(value, line);
    }
    return line;
  }

  private @Nullable Line ofOperation(Value operation) {
    Opcode opcode = operation.opcode();
    if (opcode == Opcode.EXTRACTVALUE) {
      return ofReport(operation.operand(0), operation.indices()[0] == 1);
    }
    Line left = lineOf(operation.operand(0));
    int width = operation.type().scalarBits();
    if (left == null) {
      return null;
    } else if (opcode == Opcode.TRUNC) {
      return new Line(left.value.trunc(width), left.slope);
    } else if (opcode.isCast()) {
      isNegative(left);
      return new Line(
          opcode == Opcode.SEXT ? left.value.sext(width) : left.value.zext(width), left.slope);
    } else if (opcode == Opcode.SELECT) {
      return lineOf(operation.operand(isNegative(left) ? 1 : 2));
    }
    Line right = lineOf(operation.operand(1));
    if (right == null) {
      return null;
    }
    Predicate predicate = opcode == Opcode.ICMP ? operation.predicate() : Cone.choiceOf(operation);
    if (predicate == null) {
      return ofBinary(operation, left, right);
    }
    if (left.slope != 0 && right.slope != 0) {
      return null;
    }
    boolean holds =
        right.slope == 0
            ? isIn(left, IntRange.satisfying(predicate, right.value))
            : isIn(right, IntRange.satisfying(predicate.swapped(), left.value));
    return opcode == Opcode.ICMP ? truth(holds) : holds ? left : right;
  }

  private @Nullable Line ofReport(Value sum, boolean wantsOverflow) {
    Line left = lineOf(sum.operand(0));
    ApInt step = requireNonNull(Constants.intValue(sum.operand(1)));
    boolean adds = IntrinsicBits.overflowOpcode(Intrinsic.of(sum)) == Opcode.ADD;
    ApInt change = adds ? step : step.negate();
    if (left == null || !wantsOverflow) {
      return left == null ? null : new Line(left.value.add(change), left.slope);
    }
    boolean signed = IntrinsicBits.isSigned(Intrinsic.of(sum));
    boolean rises = adds != (signed && step.isNegative());
    ApInt least = signed ? ApInt.signedMin(step.width()) : ApInt.zero(step.width());
    Predicate beyond = (rises ? Predicate.UGT : Predicate.ULT).withSignedness(signed);
    return truth(
        isIn(left, IntRange.satisfying(beyond, (rises ? least.not() : least).sub(change))));
  }

  private @Nullable Line ofBinary(Value operation, Line left, Line right) {
    Opcode opcode = operation.opcode();
    int width = left.value.width();
    if (opcode == Opcode.ADD || opcode == Opcode.SUB) {
      boolean adds = opcode == Opcode.ADD;
      int slope = left.slope + (adds ? right.slope : -right.slope);
      return Math.abs(slope) > 1
          ? null
          : new Line(adds ? left.value.add(right.value) : left.value.sub(right.value), slope);
    }
    if (opcode.isShift()
        && !isIn(right, IntRange.satisfying(Predicate.ULT, ApInt.ofUnsigned(width, width)))) {
      isPoison = true;
      return null;
    }
    if (width == 1 || (opcode.isShift() && left.slope == 0 && right.slope != 0)) {
      reach = left.slope != 0 || right.slope != 0 ? ApInt.zero(reach.width()) : reach;
    } else if (opcode.isShift()
        && opcode != Opcode.SHL
        && right.slope == 0
        && right.value.limitedValue(width) == width - 1) {
      isNegative(left);
    } else if (left.slope != 0 || right.slope != 0) {
      return null;
    }
    Type type = operation.type().scalarType();
    return folder.binary(
                opcode, Constants.integer(type, left.value), Constants.integer(type, right.value))
            instanceof IntConstant result
        ? new Line(result.value(), 0)
        : null;
  }

  private static Line truth(boolean holds) {
    return new Line(ApInt.of(1, holds ? 1 : 0), 0);
  }

  private boolean isNegative(Line line) {
    return isIn(line, IntRange.satisfying(Predicate.SLT, ApInt.zero(line.value.width())));
  }

  /** Whether a line starts in a range. The run ends before that changes. */
  private boolean isIn(Line line, IntRange range) {
    boolean inside = range.contains(line.value);
    IntRange side = inside ? range : range.inverse();
    if (line.slope != 0 && !side.isFull()) {
      ApInt steps = line.slope > 0 ? side.last().sub(line.value) : line.value.sub(side.first());
      if (steps.activeBits() <= reach.width()) {
        reach = reach.umin(steps.zext(reach.width()));
      }
    }
    return inside;
  }
}
