package dev.bitloom.passes.internal.edit;

import dev.bitloom.analysis.internal.value.Effects;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.TypeKind;
import dev.bitloom.ir.Value;
import java.util.ArrayDeque;
import java.util.Collections;

/** Erases instructions, and keeps what can be kept of the variables that they described. */
public final class DeadCode {
  private DeadCode() {}

  /** Erases a value if it is trivially dead, and then each operand that this leaves so. */
  public static boolean eraseIfUnused(Value value) {
    if (!isDead(value)) {
      return false;
    }
    ArrayDeque<Value> suspects = new ArrayDeque<>();
    for (Value suspect = value; suspect != null; suspect = suspects.poll()) {
      if (isDead(suspect)) {
        Instruction dead = (Instruction) suspect;
        DebugSalvage.salvage(dead, dead.function().module().dataLayout());
        dead.erase();
        Collections.addAll(suspects, dead.operands());
      }
    }
    return true;
  }

  private static boolean isDead(Value value) {
    return value instanceof Instruction instruction
        && instruction.isAttached()
        && Effects.isTriviallyDead(instruction);
  }

  /** Erases an instruction whose users will never run, or are about to go too. */
  public static void discard(Instruction instruction) {
    if (instruction.hasUses()) {
      Type type = instruction.type();
      instruction.replaceAllUsesWith(type.kind() == TypeKind.TOKEN ? type.zero() : type.poison());
    }
    instruction.erase();
  }
}
