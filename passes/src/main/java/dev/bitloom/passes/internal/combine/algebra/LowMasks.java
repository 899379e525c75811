package dev.bitloom.passes.internal.combine.algebra;

import dev.bitloom.analysis.internal.value.Immediates;
import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Predicate;
import dev.bitloom.ir.TypeKind;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.passes.internal.combine.Combiner;
import dev.bitloom.passes.internal.fold.FoldingBuilder;
import org.jspecify.annotations.Nullable;

/**
 * A value has no bits outside a mask of low bits just when it is no greater than that mask, and all
 * of a mask of high bits just when it is no less.
 */
public final class LowMasks {
  private static final int MAX_DEPTH = 4;

  private LowMasks() {}

  public static @Nullable Value compare(Combiner combiner, Instruction compare) {
    for (int side = 0; side < 2; side++) {
      Value masked = compare.operand(side);
      Value other = compare.operand(1 - side);
      Predicate predicate = side == 0 ? compare.predicate() : compare.predicate().swapped();
      for (int i = 0;
          i < 2 && (masked.opcode() == Opcode.AND || masked.opcode() == Opcode.OR);
          i++) {
        Value result =
            predicate.isEquality()
                ? equality(combiner, compare, masked, i, other)
                : signedOrder(combiner, compare, predicate, masked, i, other);
        if (result != null) {
          return result;
        }
      }
    }
    return null;
  }

  private static @Nullable Value equality(
      Combiner combiner, Instruction compare, Value masked, int maskIndex, Value other) {
    Value mask = masked.operand(maskIndex);
    Value value = masked.operand(1 - maskIndex);
    boolean isAnd = masked.opcode() == Opcode.AND;
    Predicate atMost = compare.predicate() == Predicate.EQ ? Predicate.ULE : Predicate.UGT;
    FoldingBuilder build = combiner.build();
    if (other == (isAnd ? value : mask) && isLowMask(combiner, mask, compare, 0)) {
      return build.compare(atMost, value, mask);
    }
    if (mask instanceof Constant) {
      return null;
    }
    if (other == (isAnd ? mask : value) && isHighMask(combiner, mask, compare, 0)) {
      return build.compare(atMost, mask, value);
    }
    // These ask the same of the complement, so that must cost nothing.
    if (!(isAnd ? Constants.isZero(other) : Immediates.isAllOnes(other))
        || value.opcode() != Opcode.XOR
        || !value.hasOneUse()
        || !masked.hasOneUse()
        || !Immediates.isImmediate(value.operand(1))
        || !(isAnd
            ? isHighMask(combiner, mask, compare, 0)
            : isLowMask(combiner, mask, compare, 0))) {
      return null;
    }
    Value complement = build.binary(Opcode.XOR, value.operand(0), build.not(value.operand(1)));
    return build.compare(isAnd ? atMost.swapped() : atMost, complement, mask);
  }

  /** A mask without the sign bit lessens just the values above it. */
  private static @Nullable Value signedOrder(
      Combiner combiner,
      Instruction compare,
      Predicate predicate,
      Value masked,
      int maskIndex,
      Value other) {
    Value mask = masked.operand(maskIndex);
    return (predicate == Predicate.SLT || predicate == Predicate.SGE)
            && masked.opcode() == Opcode.AND
            && other == masked.operand(1 - maskIndex)
            && isLowMask(combiner, mask, compare, 0)
            && combiner.facts().isNonNegative(mask, compare)
        ? combiner.build().compare(predicate, mask, other)
        : null;
  }

  /** Whether the value is ones above zeros, either of which may be missing. */
  private static boolean isHighMask(Combiner combiner, Value value, Instruction place, int depth) {
    ApInt constant = Constants.intValue(value);
    if (constant != null || !(value instanceof Instruction) || depth > MAX_DEPTH) {
      return constant != null && (constant.isZero() || constant.negate().isPowerOfTwo());
    }
    return switch (value.opcode()) {
      case SEXT, TRUNC, SHL, ASHR -> isHighMask(combiner, value.operand(0), place, depth + 1);
      case AND, OR ->
          isHighMask(combiner, value.operand(0), place, depth + 1)
              && isHighMask(combiner, value.operand(1), place, depth + 1);
      case SELECT ->
          isHighMask(combiner, value.operand(1), place, depth + 1)
              && isHighMask(combiner, value.operand(2), place, depth + 1);
      case SUB ->
          Constants.isZero(value.operand(0))
              && combiner.facts().isPowerOfTwo(value.operand(1), true, place);
      case XOR ->
          Immediates.isAllOnes(value.operand(1))
              && isLowMask(combiner, value.operand(0), place, depth + 1);
      default -> false;
    };
  }

  /** Whether the value is zeros above ones, either of which may be missing. */
  private static boolean isLowMask(Combiner combiner, Value value, Instruction place, int depth) {
    if (value instanceof Constant lanes
        && value.type().kind() == TypeKind.FIXED_VECTOR
        && Immediates.hasNoHoles(lanes, false)) {
      Constant next =
          combiner.folder().binary(Opcode.ADD, lanes, Constants.integer(value.type(), 1));
      return next != null
          && combiner.folder().binary(Opcode.AND, lanes, next) == value.type().zero();
    }
    ApInt constant = Constants.intValue(value);
    if (constant != null || !(value instanceof Instruction) || depth > MAX_DEPTH) {
      return constant != null && (constant.isZero() || constant.isMask());
    }
    Intrinsic intrinsic = Intrinsic.of(value);
    boolean picks =
        intrinsic == Intrinsic.UMIN
            || intrinsic == Intrinsic.UMAX
            || intrinsic == Intrinsic.SMIN
            || intrinsic == Intrinsic.SMAX;
    return switch (picks ? Opcode.AND : value.opcode()) {
      case ZEXT, SEXT, TRUNC, LSHR, ASHR -> isLowMask(combiner, value.operand(0), place, depth + 1);
      case AND, OR ->
          isLowMask(combiner, value.operand(0), place, depth + 1)
              && isLowMask(combiner, value.operand(1), place, depth + 1);
      case SELECT ->
          isLowMask(combiner, value.operand(1), place, depth + 1)
              && isLowMask(combiner, value.operand(2), place, depth + 1);
      case ADD ->
          Immediates.isAllOnes(value.operand(1))
              && combiner.facts().isPowerOfTwo(value.operand(0), true, place);
      case CALL ->
          Intrinsic.of(value) == Intrinsic.BITREVERSE
              && value.operand(0).opcode() == Opcode.SHL
              && Immediates.isAllOnes(value.operand(0).operand(0));
      case XOR ->
          isPredecessor(value.operand(0), value.operand(1))
              || isPredecessor(value.operand(1), value.operand(0))
              || (Immediates.isAllOnes(value.operand(1))
                  && isHighMask(combiner, value.operand(0), place, depth + 1));
      default -> false;
    };
  }

  private static boolean isPredecessor(Value value, Value of) {
    return value.opcode() == Opcode.ADD
        && value.operand(0) == of
        && Immediates.isAllOnes(value.operand(1));
  }
}
