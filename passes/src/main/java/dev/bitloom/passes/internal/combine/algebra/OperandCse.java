package dev.bitloom.passes.internal.combine.algebra;

import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Value;
import dev.bitloom.passes.internal.combine.Combiner;
import dev.bitloom.passes.internal.combine.Match;
import dev.bitloom.passes.internal.edit.Merging;
import org.jspecify.annotations.Nullable;

/**
 * Merges identical instructions that meet as operands, since patterns need them to be one value.
 */
public final class OperandCse {
  private OperandCse() {}

  /** Looks among the operands, and among their operands. */
  public static @Nullable Value merge(Combiner combiner, Instruction root) {
    for (int i = 0; i < root.operandCount(); i++) {
      for (int j = i + 1; j < root.operandCount(); j++) {
        if (root.operand(i) instanceof Instruction a
            && root.operand(j) instanceof Instruction b
            && a != b
            && mergeWithin(combiner, a, b)) {
          return root;
        }
      }
    }
    return null;
  }

  private static boolean mergeWithin(Combiner combiner, Instruction a, Instruction b) {
    for (int i = -1; i < Math.min(2, a.operandCount()); i++) {
      for (int j = -1; j < Math.min(2, b.operandCount()); j++) {
        if ((i < 0 ? a : a.operand(i)) instanceof Instruction first
            && (j < 0 ? b : b.operand(j)) instanceof Instruction second
            && areTwins(first, second)) {
          Instruction kept = first.comesBefore(second) ? first : second;
          Instruction later = kept == first ? second : first;
          Merging.absorb(kept, later);
          combiner.replace(later, kept);
          return true;
        }
      }
    }
    return false;
  }

  private static boolean areTwins(Instruction a, Instruction b) {
    if (a == b
        || a.opcode() != b.opcode()
        || a.block() != b.block()
        || !Match.isPure(a)
        || !a.isSameOperationAs(b)
        || !Merging.canMerge(a, b)) {
      return false;
    }
    boolean swapped =
        Match.isCommutative(a) && a.operand(0) == b.operand(1) && a.operand(1) == b.operand(0);
    for (int i = swapped ? 2 : 0; i < a.operandCount(); i++) {
      if (a.operand(i) != b.operand(i)) {
        return false;
      }
    }
    return true;
  }
}
