package dev.bitloom.passes.internal.edit;

import dev.bitloom.analysis.internal.value.Effects;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Value;
import java.util.ArrayDeque;

/** Instructions that a pass may have left without a use, to be swept away when it is done. */
public final class Leftovers {
  private final ArrayDeque<Instruction> suspects = new ArrayDeque<>();

  public void add(Value value) {
    if (value instanceof Instruction instruction) {
      suspects.push(instruction);
    }
  }

  public void addOperandsOf(Instruction erased) {
    for (int i = 0; i < erased.operandCount(); i++) {
      add(erased.operand(i));
    }
  }

  /** What a debug record mentions stays, for a pass whose job it is to weigh that. */
  public void sweep() {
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
