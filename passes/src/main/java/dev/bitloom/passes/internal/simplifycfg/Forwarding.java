package dev.bitloom.passes.internal.simplifycfg;

import dev.bitloom.analysis.internal.value.Effects;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.DebugRecord;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.MetadataKinds;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Phi;
import dev.bitloom.ir.Use;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.cfg.Blocks;
import dev.bitloom.passes.internal.edit.DeadBlocks;
import dev.bitloom.passes.internal.edit.SkippedRecords;

/** Sends the edges into a block straight to the block that they would have gone on to. */
public final class Forwarding {
  private Forwarding() {}

  /** Bypasses a block that holds only phis and a jump, on every edge that allows it. */
  public static boolean bypass(BasicBlock block) {
    Instruction jump = block.terminator();
    if (!Blocks.isJump(jump) || block.firstNonPhi() != jump || block.isAddressTaken()) {
      return false;
    }
    BasicBlock target = jump.successor(0);
    if (target == block
        || (target.hasOneUse() && !target.isAddressTaken())
        || !keepsValues(block)) {
      return false;
    }
    boolean changed = false;
    for (Use edge = block.firstUse(), next; edge != null; edge = next) {
      next = edge.next();
      if (canRedirect(edge.user(), block, target)) {
        redirect(edge, block, target);
        changed = true;
      }
    }
    if (changed) {
      SkippedRecords.carry(block, target);
      forgetMentions(block);
      if (!block.hasUses()) {
        DeadBlocks.delete(block);
      }
    }
    return changed;
  }

  /** Whether only the block itself uses its values, except that its phis may feed the next ones. */
  static boolean keepsValues(BasicBlock block) {
    for (Instruction at = block.first(); at != null; at = at.next()) {
      for (Use use = at.firstUse(); use != null; use = use.next()) {
        boolean stays =
            use.user() instanceof Phi phi
                ? at instanceof Phi
                    && phi.block() != block
                    && phi.incomingBlock(use.index()) == block
                : use.user().block() == block;
        if (!stays) {
          return false;
        }
      }
    }
    return true;
  }

  /** Whether a terminator's edge to a block can go to one of that block's successors instead. */
  static boolean canRedirect(Instruction terminator, BasicBlock block, BasicBlock target) {
    Opcode opcode = terminator.opcode();
    MdNode loop = block.terminator().attachments().get(MetadataKinds.LOOP);
    if ((opcode != Opcode.BR && opcode != Opcode.SWITCH && opcode != Opcode.INVOKE)
        || (loop != null && terminator.attachments().has(MetadataKinds.LOOP))) {
      return false;
    }
    BasicBlock from = terminator.block();
    for (Instruction at = target.first(); at instanceof Phi phi; at = phi.next()) {
      int existing = phi.indexOf(from);
      Value value = onEdge(phi.incomingValue(block), from, block);
      if ((existing >= 0 && phi.operand(existing) != value) || Effects.mayTrap(value)) {
        return false;
      }
    }
    return true;
  }

  static void redirect(Use edge, BasicBlock block, BasicBlock target) {
    Instruction terminator = edge.user();
    BasicBlock from = terminator.block();
    for (Instruction at = target.first(); at instanceof Phi phi; at = phi.next()) {
      phi.addIncoming(onEdge(phi.incomingValue(block), from, block), from);
    }
    block.removePredecessor(from);
    terminator.setOperand(edge.index(), target);
    MdNode loop = block.terminator().attachments().get(MetadataKinds.LOOP);
    if (loop != null) {
      terminator.attach(MetadataKinds.LOOP, loop);
    }
  }

  /** A bypassed block's values no longer reach all the records further on. */
  static void forgetMentions(BasicBlock block) {
    for (Instruction instruction : block) {
      for (DebugRecord record : instruction.debugUsers()) {
        Instruction place = record.instruction();
        if (place != null && place.block() != block) {
          record.mapValues(value -> value == instruction ? value.type().poison() : value);
        }
      }
    }
  }

  /** What a value is in a block that was entered from another. */
  static Value onEdge(Value value, BasicBlock from, BasicBlock block) {
    return value instanceof Phi phi && phi.block() == block ? phi.incomingValue(from) : value;
  }
}
