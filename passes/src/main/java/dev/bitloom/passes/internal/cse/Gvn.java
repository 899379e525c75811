package dev.bitloom.passes.internal.cse;

import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.internal.cfg.Blocks;
import dev.bitloom.passes.internal.edit.DeadBlocks;
import dev.bitloom.passes.internal.manager.Change;
import dev.bitloom.passes.internal.manager.FunctionContext;
import dev.bitloom.passes.internal.manager.FunctionPass;
import dev.bitloom.passes.internal.manager.Parameters;

/** Removes operations and loads whose values are there on every path, or on all but one. */
public final class Gvn implements FunctionPass {
  /** What one round finds lets the next find more, but seldom more than twice. */
  private static final int MOST_ROUNDS = 3;

  private final boolean movesOperations;
  private final boolean movesLoads;

  public Gvn(Parameters parameters) {
    parameters.accept(
        "memdep", "memoryssa", "no-memdep", "no-memoryssa", "no-split-backedge-load-pre");
    this.movesOperations = parameters.flag("pre", true);
    this.movesLoads = parameters.flag("load-pre", true);
  }

  @Override
  public Change run(FunctionContext context) {
    Change total = DeadBlocks.deleteUnreachable(context);
    total = total.and(mergeBlocks(context));
    for (int round = 0; round < MOST_ROUNDS; round++) {
      Change local =
          Change.instructionsIf(new DominatorWalk(context, EarlyCse.LONG_SEARCH, true).walk());
      context.invalidate(local);
      local = local.and(foldBranches(context));
      CriticalEdges edges = new CriticalEdges();
      boolean merged = new PartialLoads(context, edges, movesLoads).removeAll();
      merged |= movesOperations && new PartialOperations(context, edges).removeAll();
      Change global =
          Change.instructionsIf(merged)
              .and(Change.controlFlowIf(round + 1 < MOST_ROUNDS && edges.splitAll()));
      context.invalidate(global);
      total = total.and(local).and(global);
      if (global == Change.NONE && local != Change.CONTROL_FLOW) {
        break;
      }
    }
    return total;
  }

  private static Change mergeBlocks(FunctionContext context) {
    boolean merged = false;
    for (BasicBlock block : context.dominators().graph().reversePostOrder()) {
      BasicBlock before = block.singlePredecessor();
      if (before != null && Blocks.isJump(before.terminator()) && !block.isAddressTaken()) {
        Blocks.mergeIntoPredecessor(block);
        merged = true;
      }
    }
    context.invalidate(Change.controlFlowIf(merged));
    return Change.controlFlowIf(merged);
  }

  private static Change foldBranches(FunctionContext context) {
    boolean folded = false;
    for (BasicBlock block : context.function()) {
      Instruction choice = block.terminator();
      if (Blocks.isChoice(choice) && choice.operand(0) instanceof IntConstant decided) {
        DeadBlocks.jump(choice, Blocks.targetFor(choice, decided));
        folded = true;
      }
    }
    if (folded) {
      context.invalidate(Change.CONTROL_FLOW);
      DeadBlocks.deleteUnreachable(context);
    }
    return Change.controlFlowIf(folded);
  }
}
