package dev.bitloom.passes.internal.simplifycfg;

import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Phi;
import dev.bitloom.ir.TypeKind;
import dev.bitloom.passes.internal.edit.Calls;
import dev.bitloom.passes.internal.edit.Merging;
import java.util.Arrays;

/** Moves the code with which both arms of a branch begin to before the branch. */
final class Hoisting {
  private Hoisting() {}

  static boolean hoist(Instruction branch) {
    BasicBlock left = branch.successor(0);
    BasicBlock right = branch.successor(1);
    if (!left.hasOneUse() || !right.hasOneUse()) {
      return false;
    }
    boolean changed = false;
    while (left.first() != null && right.first() != null && canMerge(left.first(), right.first())) {
      Instruction kept = left.first();
      Instruction twin = right.first();
      Merging.absorb(kept, twin);
      kept.setDebugLocation(Merging.location(kept, twin));
      kept.remove();
      kept.insertBefore(branch);
      twin.replaceAllUsesWith(kept);
      twin.erase();
      changed = true;
    }
    return changed;
  }

  private static boolean canMerge(Instruction first, Instruction second) {
    return areAlike(first, second) && Arrays.equals(first.operands(), second.operands());
  }

  /** Whether one instruction could do the work of both, given the same operands. */
  static boolean areAlike(Instruction first, Instruction second) {
    if (first instanceof Phi
        || first.opcode().isTerminator()
        || first.opcode() == Opcode.ALLOCA
        || first.type().kind() == TypeKind.TOKEN
        || !first.isSameOperationAs(second)
        || !Merging.canMerge(first, second)) {
      return false;
    }
    return !(first instanceof Call call)
        || !(Calls.isTiedToReturn(call)
            || call.hasFunctionAttribute(AttributeKind.CONVERGENT)
            || call.hasFunctionAttribute(AttributeKind.NO_MERGE));
  }
}
