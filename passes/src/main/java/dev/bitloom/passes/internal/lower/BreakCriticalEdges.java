package dev.bitloom.passes.internal.lower;

import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.internal.cfg.Blocks;
import dev.bitloom.passes.internal.manager.Change;
import dev.bitloom.passes.internal.manager.FunctionContext;
import dev.bitloom.passes.internal.manager.FunctionPass;

/** Puts a block on each edge that leaves a block of several exits for one of several entries. */
public final class BreakCriticalEdges implements FunctionPass {
  @Override
  public Change run(FunctionContext context) {
    boolean changed = false;
    for (BasicBlock block : context.function().blocks()) {
      Instruction exit = block.terminator();
      for (int i = 0; exit.successorCount() > 1 && i < exit.successorCount(); i++) {
        if (!exit.successor(i).hasOneUse() && Blocks.canSplit(block, exit.successor(i))) {
          Blocks.splitEdge(exit, i);
          changed = true;
        }
      }
    }
    return Change.controlFlowIf(changed);
  }
}
