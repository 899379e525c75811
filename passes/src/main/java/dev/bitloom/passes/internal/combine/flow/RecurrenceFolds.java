package dev.bitloom.passes.internal.combine.flow;

import dev.bitloom.ir.Flags;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Phi;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.Feature;
import dev.bitloom.passes.internal.combine.Combiner;
import dev.bitloom.passes.internal.combine.Match;
import dev.bitloom.passes.internal.edit.Merging;
import org.jspecify.annotations.Nullable;

/** Removes the induction variables that merely follow another, or that stop after one step. */
public final class RecurrenceFolds {
  private RecurrenceFolds() {}

  /** {@code phi [start], [start op next]} is {@code start op phi [identity], [next]}. */
  public static @Nullable Value follows(Combiner combiner, Phi phi) {
    for (int entry = 0;
        entry < 2 && phi.operandCount() == 2 && phi.block().firstInsertionPoint() != null;
        entry++) {
      Value start = phi.operand(entry);
      if (!(phi.operand(1 - entry) instanceof Instruction step)
          || step.operandCount() != 2
          || !step.hasOneUse()
          || !(step.opcode() == Opcode.GETELEMENTPTR
              || (step.opcode().isIntegerBinary() && step.opcode().isCommutative()))
          || !PhiFolds.isAvailableOnEntry(combiner, start, phi.block())) {
        continue;
      }
      int varying = step.operand(0) == start ? 1 : 0;
      Value next = step.operand(varying);
      Value idle =
          step.opcode() == Opcode.GETELEMENTPTR
              ? next.type().zero()
              : Match.identity(step.opcode(), next.type());
      Phi leader =
          step.operand(1 - varying) == start && (varying == 1 || step.opcode().isBinary())
              ? leaderOf(next, phi)
              : null;
      if (leader != null
          && leader.incomingValue(phi.incomingBlock(entry)) == idle
          && leader.incomingValue(phi.incomingBlock(1 - entry)) == next) {
        Instruction derived = step.copy();
        derived.setOperand(varying, leader);
        boolean idlesSafely =
            step.opcode().isBinary() || Feature.ZERO_GEP_IS_BASE.isIn(combiner.release());
        return combiner.build().emit(derived, idlesSafely ? step.flags() : Flags.NONE);
      }
    }
    return null;
  }

  private static @Nullable Phi leaderOf(Value next, Phi follower) {
    for (int i = 0; next.opcode().isBinary() && i < 2; i++) {
      if (next.operand(i) instanceof Phi leader
          && leader != follower
          && leader.block() == follower.block()) {
        return leader;
      }
    }
    return null;
  }

  /** Taking the same and, or, minimum or maximum again changes nothing. */
  public static @Nullable Value settles(Combiner combiner, Instruction step) {
    for (int side = 0; side < 2; side++) {
      if (step.operand(side) instanceof Phi phi
          && phi.operandCount() == 2
          && (phi.operand(0) == step) != (phi.operand(1) == step)) {
        Value start = phi.operand(phi.operand(0) == step ? 1 : 0);
        Value amount = step.operand(1 - side);
        if (PhiFolds.isAvailableOnEntry(combiner, start, phi.block())
            && PhiFolds.isAvailableOnEntry(combiner, amount, phi.block())) {
          Merging.dropPoisonSources(step);
          Merging.dropPromises(step);
          return combiner.setOperand(step, side, start);
        }
      }
    }
    return null;
  }
}
