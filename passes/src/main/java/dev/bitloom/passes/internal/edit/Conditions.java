package dev.bitloom.passes.internal.edit;

import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.Metadata;
import dev.bitloom.ir.MetadataKinds;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Value;
import java.util.Arrays;
import java.util.Collections;
import org.jspecify.annotations.Nullable;

/** Edits the instructions that act on a condition. */
public final class Conditions {
  private Conditions() {}

  /**
   * Swaps the arms of a select or the targets of a conditional branch, and their weights with them.
   */
  public static void swapOutcomes(Instruction instruction) {
    Value first = instruction.operand(1);
    instruction.setOperand(1, instruction.operand(2));
    instruction.setOperand(2, first);
    MdNode weights = instruction.attachments().get(MetadataKinds.PROF);
    if (weights != null
        && weights.operandCount() >= 3
        && "branch_weights".equals(weights.string(0))) {
      @Nullable Metadata[] swapped = weights.operands();
      Collections.swap(Arrays.asList(swapped), swapped.length - 2, swapped.length - 1);
      instruction.attach(MetadataKinds.PROF, MdNode.tuple(weights.context(), swapped));
    }
  }

  /**
   * The value to branch on in place of undef. Such a branch is undefined behaviour, but programs
   * that test a field which they never set do work when it takes either side. Fresh memory is most
   * often zero, so that is chosen, unless it leads straight to a dead end.
   */
  public static Constant standInForUndef(Instruction choice) {
    Type type = choice.operand(0).type();
    return choice.isConditionalBranch()
        ? Constants.bool(type, choice.successor(1).terminator().opcode() == Opcode.UNREACHABLE)
        : type.zero();
  }
}
