package dev.bitloom.passes.internal.combine.algebra;

import dev.bitloom.analysis.internal.value.Poison;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.LocalValue;
import dev.bitloom.ir.Use;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.passes.internal.combine.Combiner;
import dev.bitloom.passes.internal.combine.Match;
import dev.bitloom.passes.internal.edit.Merging;
import org.jspecify.annotations.Nullable;

/**
 * Merges identical instructions that meet as operands, since patterns need them to be one value.
 */
public final class OperandCse {
  private static final int MAX_USERS = 8;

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

  /** Regroups a minimum or maximum of three around a pair that is computed anyway. */
  public static @Nullable Value regroup(Combiner combiner, Call outer) {
    Intrinsic intrinsic = Intrinsic.of(outer);
    for (int i = 0; i < 4; i++) {
      Value inner = outer.argument(i / 2);
      if (Intrinsic.of(inner) != intrinsic
          || !inner.hasOneUse()
          || !(outer.argument(1 - i / 2) instanceof LocalValue third)) {
        continue;
      }
      Use use = third.firstUse();
      for (int count = 0; use != null && count < MAX_USERS; use = use.next(), count++) {
        if (use.user() instanceof Call pair
            && pair != outer
            && pair != inner
            && Intrinsic.of(pair) == intrinsic
            && pair.hasUses()
            && pair.argument(1 - use.index()) == inner.operand(i % 2)
            && !Poison.canCreate(pair, true)
            && combiner.isAvailable(pair, outer)) {
          return combiner.build().intrinsic(intrinsic, Flags.NONE, pair, inner.operand(1 - i % 2));
        }
      }
    }
    return null;
  }

  /** Gives up an instruction that was just built for an identical one that was there already. */
  public static void reuseExisting(Combiner combiner, Instruction built) {
    Use use =
        built.operandCount() > 0 && built.operand(0) instanceof LocalValue operand
            ? operand.firstUse()
            : null;
    for (int count = 0; use != null && count < MAX_USERS; use = use.next(), count++) {
      Instruction other = use.user();
      if (other.hasUses() && areTwins(other, built) && other.comesBefore(built)) {
        Merging.absorb(other, built);
        combiner.replace(built, other);
        return;
      }
    }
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
