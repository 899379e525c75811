package dev.bitloom.passes.internal.combine.flow;

import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Phi;
import dev.bitloom.ir.ShuffleMasks;
import dev.bitloom.ir.Value;
import dev.bitloom.passes.internal.combine.Combiner;
import dev.bitloom.passes.internal.combine.Match;
import dev.bitloom.passes.internal.edit.Merging;
import org.jspecify.annotations.Nullable;

/** A commutative operation does not care for a choice that only swaps its operands. */
public final class SwappedOperandFolds {
  private SwappedOperandFolds() {}

  public static @Nullable Value unswap(Combiner combiner, Instruction operation) {
    if (operation.operandCount() < 2
        || !(operation.operand(0) instanceof Instruction left
            && operation.operand(1) instanceof Instruction right)
        || left.opcode() != right.opcode()
        || left == right
        || !Match.isCommutative(operation)) {
      return null;
    }
    int first = left.opcode() == Opcode.SELECT ? 1 : 0;
    boolean swaps =
        left instanceof Phi phi
            ? swapsOnEveryEdge(combiner, phi, (Phi) right)
            : left.opcode() == Opcode.SHUFFLEVECTOR
                ? areOppositeBlends(left, right)
                : first == 1
                    && left.operand(0) == right.operand(0)
                    && left.operand(1) == right.operand(2)
                    && left.operand(2) == right.operand(1);
    if (!swaps) {
      return null;
    }
    Merging.dropPromises(operation);
    combiner.setOperand(operation, 0, left.operand(first));
    return combiner.setOperand(
        operation,
        1,
        left.opcode() == Opcode.SHUFFLEVECTOR ? left.operand(1) : right.operand(first));
  }

  private static boolean swapsOnEveryEdge(Combiner combiner, Phi left, Phi right) {
    boolean swaps =
        left.operandCount() > 0 && left.block() == right.block() && left.isSameOperationAs(right);
    for (int i = 0; swaps && i < left.operandCount(); i++) {
      swaps =
          (left.operand(i) == left.operand(0) && right.operand(i) == right.operand(0))
              || (left.operand(i) == right.operand(0) && right.operand(i) == left.operand(0));
    }
    return swaps
        && PhiFolds.isAvailableOnEntry(combiner, left.operand(0), left.block())
        && PhiFolds.isAvailableOnEntry(combiner, right.operand(0), left.block());
  }

  /**
   * Whether each lane has one of two vectors' elements in one shuffle, and the other's in the
   * other.
   */
  private static boolean areOppositeBlends(Instruction left, Instruction right) {
    boolean isSwapped = left.operand(0) != right.operand(0);
    if (left.type() != left.operand(0).type()
        || left.type().isScalable()
        || left.operand(0) != right.operand(isSwapped ? 1 : 0)
        || left.operand(1) != right.operand(isSwapped ? 0 : 1)) {
      return false;
    }
    int[] one = ShuffleMasks.lanes(left);
    int[] other = ShuffleMasks.lanes(right);
    for (int i = 0; i < one.length; i++) {
      if (one[i] < 0
          || one[i] % one.length != i
          || other[i] != (isSwapped ? one[i] : (one[i] + one.length) % (2 * one.length))) {
        return false;
      }
    }
    return true;
  }
}
