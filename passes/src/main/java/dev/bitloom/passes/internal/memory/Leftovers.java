package dev.bitloom.passes.internal.memory;

import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Value;
import dev.bitloom.passes.internal.analysis.Effects;
import java.util.ArrayDeque;

/** Instructions that a pass may have left without a use, to be swept away when it is done. */
final class Leftovers {
  private final ArrayDeque<Instruction> suspects = new ArrayDeque<>();

  void add(Value value) {
    if (value instanceof Instruction instruction) {
      suspects.push(instruction);
    }
  }

  void addOperandsOf(Instruction erased) {
    for (int i = 0; i < erased.operandCount(); i++) {
      add(erased.operand(i));
    }
  }

  /** What a debug record mentions stays, for a pass whose job it is to weigh that. */
  void sweep() {
    for (Instruction suspect = suspects.poll(); suspect != null; suspect = suspects.poll()) {
      if (suspect.isAttached()
          && Effects.isTriviallyDead(suspect)
          && suspect.debugUsers().isEmpty()) {
        suspect.erase();
        addOperandsOf(suspect);
      }
    }
  }
}
