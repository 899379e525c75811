package dev.bitloom.passes.internal.edit;

import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Instructions;
import dev.bitloom.ir.MetadataKinds;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.cfg.Blocks;
import dev.bitloom.ir.internal.cfg.ControlFlowGraph;
import dev.bitloom.passes.internal.manager.Change;
import dev.bitloom.passes.internal.manager.FunctionContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Removes edges and blocks that will never run, with the code that only they needed. */
public final class DeadBlocks {
  private DeadBlocks() {}

  /**
   * Makes a branch or switch go straight to one block, and erases the condition if that was its
   * last use. A target that was no successor must have no phis.
   */
  public static void jump(Instruction terminator, BasicBlock target) {
    boolean kept = false;
    for (int i = 0; i < terminator.successorCount(); i++) {
      if (terminator.successor(i) == target && !kept) {
        kept = true;
      } else {
        terminator.successor(i).removePredecessor(terminator.block());
      }
    }
    Value condition = terminator.operand(0);
    Instruction jump = Instructions.branch(target);
    jump.setAttachments(terminator.attachments().only(MetadataKinds.LOOP));
    Blocks.replaceTerminator(terminator, jump);
    DeadCode.eraseIfUnused(condition);
  }

  /** Replaces an instruction and all after it in its block with {@code unreachable}. */
  public static void cutAt(Instruction start) {
    BasicBlock block = start.block();
    leaveSuccessors(block);
    Instruction end = Instructions.unreachable(block.context());
    end.setDebugLocation(start.debugLocation());
    end.insertBefore(start);
    for (Instruction last = block.terminator(); last != end; last = block.terminator()) {
      SkippedRecords.drop(last);
      DeadCode.discard(last);
    }
  }

  private static void leaveSuccessors(BasicBlock block) {
    Instruction terminator = block.terminator();
    for (int i = 0; i < terminator.successorCount(); i++) {
      terminator.successor(i).removePredecessor(block);
    }
  }

  /** Deletes a block that no edge enters. One whose address is taken is only emptied. */
  public static void delete(BasicBlock block) {
    cutAt(Objects.requireNonNull(block.first()));
    if (!block.isAddressTaken()) {
      block.erase();
    }
  }

  /** Deletes the blocks that cannot be reached, and returns whether there were any. */
  public static boolean deleteUnreachable(ControlFlowGraph graph) {
    List<BasicBlock> dead = new ArrayList<>();
    for (int node = 0; node < graph.size(); node++) {
      BasicBlock block = graph.block(node);
      if (!graph.isReachable(node) && !(block.isAddressTaken() && Blocks.isDeadEnd(block))) {
        dead.add(block);
      }
    }
    for (BasicBlock block : dead) {
      cutAt(block.terminator());
    }
    for (BasicBlock block : dead) {
      delete(block);
    }
    return !dead.isEmpty();
  }

  /** Deletes the blocks that cannot be reached, for a pass that would rather not meet them. */
  public static Change deleteUnreachable(FunctionContext context) {
    Change change = Change.controlFlowIf(deleteUnreachable(context.dominators().graph()));
    context.invalidate(change);
    return change;
  }
}
