package dev.bitloom.ir.internal;

import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.Opcode;
import org.jspecify.annotations.Nullable;

/** The {@code !prof} attachments that say how often each way on from an instruction is taken. */
public final class BranchWeights {
  private BranchWeights() {}

  public static boolean areIn(@Nullable MdNode profile) {
    return profile != null
        && profile.operandCount() > 0
        && "branch_weights".equals(profile.string(0));
  }

  /** The index of the first weight, which may follow a word on where the weights came from. */
  public static int first(MdNode weights) {
    return weights.operandCount() > 1 && weights.string(1) != null ? 2 : 1;
  }

  /** How many an instruction takes; -1 if it takes none. */
  public static int countFor(Instruction instruction) {
    return switch (instruction.opcode()) {
      case BR, SWITCH, INDIRECTBR, INVOKE, CALLBR -> instruction.successorCount();
      case CALL -> 1;
      case SELECT -> 2;
      default -> -1;
    };
  }

  /**
   * Whether a profile has too many or too few weights for an instruction, so that LLVM drops it on
   * loading.
   */
  public static boolean areMiscounted(Instruction instruction, MdNode profile) {
    Opcode opcode = instruction.opcode();
    return areIn(profile)
        && opcode != Opcode.INVOKE
        && opcode != Opcode.CALLBR
        && countFor(instruction) >= 0
        && profile.operandCount() - first(profile) != countFor(instruction);
  }
}
