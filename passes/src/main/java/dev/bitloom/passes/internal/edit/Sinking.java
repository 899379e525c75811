package dev.bitloom.passes.internal.edit;

import dev.bitloom.analysis.internal.value.Effects;
import dev.bitloom.ir.DebugRecord;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.MemoryAccess;
import dev.bitloom.ir.Opcode;

/** Moves an instruction to a later block. */
public final class Sinking {
  private static final int LONGEST_SCAN = 16;

  private Sinking() {}

  /**
   * Whether an instruction would do the same at the start of a block that only its own leads to.
   */
  public static boolean canLeaveBlock(Instruction instruction) {
    if (instruction.opcode() != Opcode.LOAD) {
      return Effects.isPure(instruction.opcode());
    }
    Instruction later = instruction;
    for (int steps = 0;
        later != null && steps < LONGEST_SCAN && !Effects.mayWrite(later);
        steps++) {
      later = later.next();
    }
    return later == null && ((MemoryAccess) instruction).isSimple();
  }

  /** The records that named it on the way there are told how to do without it. */
  public static void moveBefore(Instruction instruction, Instruction place) {
    DebugSalvage.salvage(instruction, instruction.function().module().dataLayout());
    for (DebugRecord record : instruction.debugUsers()) {
      record.mapValues(value -> value == instruction ? value.type().poison() : value);
    }
    instruction.remove();
    instruction.insertBefore(place);
  }
}
