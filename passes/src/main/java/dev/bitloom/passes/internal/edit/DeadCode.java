package dev.bitloom.passes.internal.edit;

import dev.bitloom.analysis.internal.value.Effects;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Phi;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.TypeKind;
import dev.bitloom.ir.Use;
import dev.bitloom.ir.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** Erases instructions, and keeps what can be kept of the variables that they described. */
public final class DeadCode {
  private static final int LONGEST_CYCLE = 8;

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

  /** Erases a phi with the few operations that only pass its value round and back to it. */
  public static boolean eraseIfOnlyFeedsItself(Phi phi) {
    List<Instruction> cycle = new ArrayList<>(List.of(phi));
    for (int i = 0; i < cycle.size(); i++) {
      for (Use use = cycle.get(i).firstUse(); use != null; use = use.next()) {
        if (cycle.size() > LONGEST_CYCLE || !Effects.isRemovable(use.user())) {
          return false;
        }
        if (!cycle.contains(use.user())) {
          cycle.add(use.user());
        }
      }
    }
    cycle.forEach(DeadCode::discard);
    cycle.forEach(erased -> Arrays.stream(erased.operands()).forEach(DeadCode::eraseIfUnused));
    return true;
  }
}
