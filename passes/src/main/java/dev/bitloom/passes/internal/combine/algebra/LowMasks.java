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
import org.jspecify.annotations.Nullable;

/** A value has no bits outside a mask of low bits just when it is no greater than that mask. */
public final class LowMasks {
  private static final int MAX_DEPTH = 4;

  private LowMasks() {}

  public static @Nullable Value compare(Combiner combiner, Instruction compare) {
    for (int side = 0; side < 2 && compare.predicate().isEquality(); side++) {
      Value masked = compare.operand(side);
      Value other = compare.operand(1 - side);
      for (int i = 0;
          i < 2 && (masked.opcode() == Opcode.AND || masked.opcode() == Opcode.OR);
          i++) {
        Value mask = masked.operand(i);
        Value value = masked.operand(1 - i);
        if (other == (masked.opcode() == Opcode.AND ? value : mask)
            && isLowMask(combiner, mask, compare, 0)) {
          return combiner
              .build()
              .compare(
                  compare.predicate() == Predicate.EQ ? Predicate.ULE : Predicate.UGT, value, mask);
        }
      }
    }
    return null;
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
              || isPredecessor(value.operand(1), value.operand(0));
      default -> false;
    };
  }

  private static boolean isPredecessor(Value value, Value of) {
    return value.opcode() == Opcode.ADD
        && value.operand(0) == of
        && Immediates.isAllOnes(value.operand(1));
  }
}
