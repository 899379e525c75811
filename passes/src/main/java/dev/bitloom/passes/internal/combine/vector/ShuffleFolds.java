package dev.bitloom.passes.internal.combine.vector;

import static dev.bitloom.ir.Opcode.SHUFFLEVECTOR;

import dev.bitloom.analysis.internal.value.Immediates;
import dev.bitloom.ir.AttributeSet;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.FloatConstant;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Instructions;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.ShuffleMasks;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.UndefConstant;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.Feature;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.passes.internal.combine.Combiner;
import dev.bitloom.passes.internal.combine.Match;
import java.util.Arrays;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Puts shuffles in canonical form, and moves them after lanewise operations, where they can meet.
 */
public final class ShuffleFolds {
  private ShuffleFolds() {}

  public static @Nullable Value ofSplat(Combiner combiner, Instruction permutation) {
    Value source = permutation.operand(0);
    if (permutation.opcode() == SHUFFLEVECTOR && permutation.operand(2) instanceof UndefConstant) {
      return Lane.undefined(permutation.type());
    }
    boolean readsFirstOnly =
        permutation.opcode() != SHUFFLEVECTOR || Constants.isZero(permutation.operand(2));
    return readsFirstOnly && source.type() == permutation.type() && Lane.splatted(source) != null
        ? source
        : null;
  }

  public static @Nullable Value reversedTwice(Combiner combiner, Call reverse) {
    Value inner = reverse.argument(0);
    return Lane.isReverse(inner) ? inner.operand(0) : null;
  }

  /** A shuffle of one vector has it first, and a constant comes second. */
  public static @Nullable Value canonicalOperands(Combiner combiner, Instruction shuffle) {
    Value first = shuffle.operand(0);
    Value second = shuffle.operand(1);
    int width = Lane.count(first);
    if (width == 0
        || second instanceof Constant
        || !(first == second || first instanceof Constant)) {
      return null;
    }
    int[] mask = ShuffleMasks.lanes(shuffle);
    for (int i = 0; i < mask.length; i++) {
      if (mask[i] != ShuffleMasks.UNDEFINED) {
        mask[i] = first == second ? mask[i] % width : (mask[i] + width) % (2 * width);
      }
    }
    return combiner.build().shuffle(second, first == second ? first.type().poison() : first, mask);
  }

  public static @Nullable Value selectByConstant(Combiner combiner, Instruction select) {
    if (!(select.operand(0) instanceof Constant condition) || Lane.count(condition) == 0) {
      return null;
    }
    int[] mask = new int[Lane.count(condition)];
    for (int i = 0; i < mask.length; i++) {
      Constant lane = condition.element(i);
      if (!(lane instanceof IntConstant || lane instanceof UndefConstant)) {
        return null;
      }
      mask[i] = lane.isZero() ? mask.length + i : i;
    }
    return combiner.build().shuffle(select.operand(1), select.operand(2), mask);
  }

  /** Constants that differ only where one is undefined need no choice. */
  public static @Nullable Value selectOfOverlapping(Combiner combiner, Instruction select) {
    Constant[] lanes = new Constant[Lane.count(select)];
    for (int i = 0; i < lanes.length; i++) {
      Constant one = select.operand(1) instanceof Constant arm ? arm.element(i) : null;
      Constant other = select.operand(2) instanceof Constant arm ? arm.element(i) : null;
      if (one == null || other == null || !(refines(one, other) || refines(other, one))) {
        return null;
      }
      lanes[i] = refines(one, other) ? one : other;
    }
    return lanes.length == 0 ? null : Constants.vector(lanes);
  }

  private static boolean refines(Constant lane, Constant of) {
    return lane == of
        || of.isPoison()
        || (of instanceof UndefConstant
            && (lane instanceof IntConstant || lane instanceof FloatConstant));
  }

  /**
   * An operation on operands that are all permuted alike is done first, and its result permuted.
   */
  public static @Nullable Value afterOperation(Combiner combiner, Instruction operation) {
    Value model = operation.type().isVector() ? firstPermutation(operation) : null;
    if (model == null
        || !Match.isLanewise(operation)
        || !Match.isPure(operation)
        || operation.opcode() == Opcode.FREEZE
        || operation.opcode() == Opcode.GETELEMENTPTR
        || (operation.opcode().isDivision() && model.opcode() == SHUFFLEVECTOR)
        || (operation instanceof Call call
            && ((model.operand(0).type() != model.type() && !hasOneType(call))
                || !call.attributes().withFunction(AttributeSet.EMPTY).isEmpty()))
        || (hasUndefinedLanes(model) && !Feature.SHUFFLE_MASK_POISON.isIn(combiner.release()))) {
      return null;
    }
    Value[] operands = operation.operands();
    int freed = 0;
    for (int i = 0; i < operands.length; i++) {
      Value source = operands[i].type().isVector() ? unpermuted(operands[i], model) : operands[i];
      // A select may hide the poison of an undefined lane, unless that lane is in its condition.
      if (source == null
          || (operation.opcode() == Opcode.SELECT
              && hasUndefinedLanes(model)
              && !isPermutation(operation.operand(0)))) {
        return null;
      }
      freed += source != operands[i] && Match.hasOneUser(operands[i]) ? 1 : 0;
      operands[i] = source;
    }
    if (freed == 0
        || (operation.opcode().isCast()
            && operands[0].type().elementCount() > model.type().elementCount())) {
      return null;
    }
    if (operation instanceof Call call && model.operand(0).type() != model.type()) {
      operands[call.calleeIndex()] =
          combiner.context().intrinsic(Intrinsic.of(call), new Type[] {operands[0].type()});
    }
    Instruction inner =
        operation instanceof Call call && model.operand(0).type() != model.type()
            ? Instructions.call(
                (IrFunction) operands[call.calleeIndex()],
                Arrays.copyOf(operands, call.argumentCount()))
            : operation.opcode().isCast()
                ? Instructions.cast(
                    operation.opcode(),
                    operands[0],
                    operands[0].type().withScalarType(operation.type().scalarType()))
                : operation.copy(UnaryOperator.identity(), operands);
    inner.setName("");
    Value result = combiner.build().emit(inner, operation.flags());
    return model.opcode() == SHUFFLEVECTOR
        ? combiner.build().shuffle(result, result.type().poison(), (Constant) model.operand(2))
        : combiner.build().intrinsic(Intrinsic.of(model), Flags.NONE, result);
  }

  /**
   * Whether a call is of an intrinsic whose arguments and result all have its one overloaded type.
   */
  private static boolean hasOneType(Call call) {
    return switch (Intrinsic.of(call)) {
      case FMA, FMULADD, FSHL, FSHR, UMIN, UMAX, SMIN, SMAX, MINNUM, MAXNUM, MINIMUM, MAXIMUM ->
          true;
      default -> false;
    };
  }

  private static @Nullable Value firstPermutation(Instruction operation) {
    Value found = null;
    for (int i = operation.operandCount() - 1; i >= 0; i--) {
      Value operand = operation.operand(i);
      found =
          isPermutation(operand) && (found == null || Lane.splatted(operand) == null)
              ? operand
              : found;
    }
    return found;
  }

  /** A reverse, or a shuffle that reads its first operand alone. */
  private static boolean isPermutation(Value value) {
    if (!(value instanceof Instruction) || value.opcode() != SHUFFLEVECTOR) {
      return Lane.isReverse(value);
    }
    for (int lane :
        value.operand(1) instanceof UndefConstant
            ? ShuffleMasks.lanes(value)
            : new int[] {Integer.MAX_VALUE}) {
      if (lane >= value.operand(0).type().elementCount()) {
        return false;
      }
    }
    return true;
  }

  private static boolean hasUndefinedLanes(Value permutation) {
    return permutation.opcode() == SHUFFLEVECTOR
        && Immediates.hasUndefinedPart(permutation.operand(2));
  }

  /** The vector that the model's permutation turns into this one, else null. */
  private static @Nullable Value unpermuted(Value vector, Value model) {
    Type shape = model.operand(0).type();
    if (isPermutation(vector)
        && vector.opcode() == model.opcode()
        && vector.operand(0).type().hasShapeOf(shape)
        && (model.opcode() != SHUFFLEVECTOR || vector.operand(2) == model.operand(2))) {
      return vector.operand(0);
    }
    Value splatted = Lane.splatted(vector);
    if (splatted != null && vector.type().hasShapeOf(shape)) {
      return vector;
    }
    if (!(vector instanceof Constant constant)
        || !Immediates.isImmediate(constant)
        || shape.elementCount() > vector.type().elementCount()) {
      return null;
    }
    Type type = shape.withScalarType(vector.type().scalarType());
    return splatted instanceof Constant lane
        ? Constants.splat(type, lane)
        : model.opcode() == SHUFFLEVECTOR && Lane.count(model) > 0
            ? unshuffled(constant, ShuffleMasks.lanes(model), type)
            : null;
  }

  private static @Nullable Constant unshuffled(Constant vector, int[] mask, Type type) {
    Constant[] lanes = new Constant[(int) type.elementCount()];
    Constant unset = type.scalarType().poison();
    Arrays.fill(lanes, unset);
    for (int i = 0; i < mask.length; i++) {
      Constant lane = vector.element(i);
      if (lane == null
          || (mask[i] >= 0 && lanes[mask[i]] != unset && lane != unset && lanes[mask[i]] != lane)) {
        return null;
      }
      if (mask[i] >= 0 && lane != unset) {
        lanes[mask[i]] = lane;
      }
    }
    return Constants.vector(lanes);
  }
}
