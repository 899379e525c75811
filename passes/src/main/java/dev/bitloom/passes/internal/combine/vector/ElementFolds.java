package dev.bitloom.passes.internal.combine.vector;

import static dev.bitloom.ir.Opcode.INSERTELEMENT;

import dev.bitloom.analysis.internal.value.Immediates;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Instructions;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.UndefConstant;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.passes.internal.combine.Combiner;
import dev.bitloom.passes.internal.combine.Match;
import dev.bitloom.passes.internal.fold.FoldingBuilder;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Folds of extractelement and insertelement that look at one lane. */
public final class ElementFolds {
  private static final int MAX_DEPTH = 3;

  private ElementFolds() {}

  public static @Nullable Value outOfRange(Combiner combiner, Instruction operation) {
    Value index = operation.operand(operation.operandCount() - 1);
    boolean beyond =
        index instanceof IntConstant
            && Lane.named(operation) < 0
            && !operation.operand(0).type().isScalable();
    return beyond
            || Constants.isPoison(index)
            || (index instanceof UndefConstant && canBeOutOfRange(operation, index))
        ? operation.type().poison()
        : null;
  }

  private static boolean canBeOutOfRange(Instruction operation, Value index) {
    return index.type().scalarBits() >= Integer.SIZE
        || (!operation.operand(0).type().isScalable()
            && 1L << index.type().scalarBits() > operation.operand(0).type().elementCount());
  }

  public static @Nullable Value knownLane(Combiner combiner, Instruction extract) {
    return laneOf(extract.operand(0), extract.operand(1));
  }

  /** The scalar in a lane, if some value is it already. */
  private static @Nullable Value laneOf(Value vector, Value index) {
    Value splatted = Lane.splatted(vector);
    if (splatted != null) {
      return splatted;
    }
    int lane = Immediates.smallInt(index);
    if (vector.opcode() == INSERTELEMENT
        && (vector.operand(2) == index || (lane >= 0 && Lane.named(vector) == lane))) {
      return vector.operand(1);
    }
    if (lane < 0 || lane >= vector.type().elementCount()) {
      return null;
    }
    Lane traced = Lane.trace(vector, lane, Lane.Reach.ALL);
    return traced.isScalar() ? traced.source() : null;
  }

  public static @Nullable Value changesNothing(Combiner combiner, Instruction insert) {
    Value vector = insert.operand(0);
    Value element = insert.operand(1);
    boolean same =
        element == laneOf(vector, insert.operand(2))
            || (element instanceof UndefConstant && combiner.facts().isNotPoison(vector, insert));
    return same ? vector : null;
  }

  public static @Nullable Value fromSource(Combiner combiner, Instruction extract) {
    Value vector = extract.operand(0);
    int lane = Lane.named(extract);
    if (lane >= 0
        && vector.opcode() == INSERTELEMENT
        && Lane.named(vector) >= 0
        && Lane.named(vector) != lane) {
      return combiner.setOperand(extract, 0, vector.operand(0));
    }
    Lane traced = lane < 0 ? null : Lane.trace(vector, lane, Lane.Reach.ALL);
    return traced == null || traced.isScalar() || traced.source() == vector
        ? null
        : combiner.build().extractElement(traced.source(), traced.index());
  }

  /**
   * One lane of a lanewise operation is that operation on lanes, which pays if at most one is
   * unknown.
   */
  public static @Nullable Value scalarize(Combiner combiner, Instruction extract) {
    Value index = extract.operand(1);
    if (!(extract.operand(0) instanceof Instruction operation)
        || unknownLanes(operation, index, 0) > 1
        || !isScalarizable(operation)
        || (operation.opcode().isDivision() && Lane.named(extract) < 0)) {
      return null;
    }
    Value[] operands = operation.operands();
    for (int i = 0; i < operands.length; i++) {
      if (operands[i].type().isVector()) {
        Value known = laneOf(operands[i], index);
        operands[i] = known != null ? known : combiner.build().extractElement(operands[i], index);
      }
    }
    Type result = operation.type();
    Instruction scalar =
        operation.opcode().isCast()
            ? Instructions.cast(operation.opcode(), operands[0], result.scalarType())
            : operation.copy(UnaryOperator.identity(), operands);
    scalar.setName("");
    return combiner.build().emit(scalar, operation.flags());
  }

  /** A freeze is not: it moves the other way, towards where poison enters. */
  private static boolean isScalarizable(Value value) {
    return value instanceof Instruction operation
        && operation.hasOneUse()
        && Match.isLanewise(operation)
        && operation.opcode() != Opcode.FREEZE
        && !(operation instanceof Call);
  }

  /** How many extractelements it would take to get one lane of an operation's operands. */
  private static int unknownLanes(Instruction operation, Value index, int depth) {
    int count = 0;
    for (int i = 0; i < operation.operandCount() && count < 2; i++) {
      Value operand = operation.operand(i);
      if (operand.type().isVector() && laneOf(operand, index) == null) {
        count +=
            depth < MAX_DEPTH && isScalarizable(operand)
                ? Math.min(1, unknownLanes((Instruction) operand, index, depth + 1))
                : 1;
      }
    }
    return count;
  }

  /** A lane of a reinterpreted scalar is a piece of that scalar. */
  public static @Nullable Value fromBitcast(Combiner combiner, Instruction extract) {
    Value cast = extract.operand(0);
    int lane = Lane.named(extract);
    if (cast.opcode() != Opcode.BITCAST || lane < 0 || extract.type().isPointer()) {
      return null;
    }
    Value source = cast.operand(0);
    int bits = extract.type().scalarBits();
    int wide = source.type().scalarBits();
    if (wide < bits || wide % bits != 0) {
      return null;
    }
    int ratio = wide / bits;
    Value whole =
        source.type().isVector()
            ? laneOf(source, Constants.integer(extract.context().intType(64), lane / ratio))
            : source;
    FoldingBuilder build = combiner.build();
    if (whole == null || ratio == 1) {
      return whole == null ? null : build.cast(Opcode.BITCAST, whole, extract.type());
    }
    int piece = combiner.layout().isBigEndian() ? ratio - 1 - lane % ratio : lane % ratio;
    int cost =
        (whole.type().isInteger() ? 0 : 1)
            + (piece == 0 ? 0 : 1)
            + (extract.type().isInteger() ? 0 : 1);
    if (cost > (!cast.hasOneUse() ? 0 : source != whole && source.hasOneUse() ? 2 : 1)) {
      return null;
    }
    Value integer = build.cast(Opcode.BITCAST, whole, extract.context().intType(wide));
    Value shifted = piece == 0 ? integer : build.binary(Opcode.LSHR, integer, (long) piece * bits);
    return build.cast(
        Opcode.BITCAST,
        build.cast(Opcode.TRUNC, shifted, extract.context().intType(bits)),
        extract.type());
  }

  public static @Nullable Value fromSteps(Combiner combiner, Instruction extract) {
    int lane = Lane.named(extract);
    return lane >= 0
            && (Intrinsic.of(extract.operand(0)) == Intrinsic.STEPVECTOR
                || Intrinsic.of(extract.operand(0)) == Intrinsic.EXPERIMENTAL_STEPVECTOR)
        ? Constants.integer(extract.type(), lane)
        : null;
  }
}
