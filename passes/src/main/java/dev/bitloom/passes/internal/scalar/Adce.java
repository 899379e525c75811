package dev.bitloom.passes.internal.scalar;

import dev.bitloom.analysis.internal.control.PostDominators;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.internal.cfg.Blocks;
import dev.bitloom.ir.internal.cfg.ControlFlowGraph;
import dev.bitloom.passes.internal.edit.DeadBlocks;
import dev.bitloom.passes.internal.edit.DeadCode;
import dev.bitloom.passes.internal.edit.DebugSalvage;
import dev.bitloom.passes.internal.edit.SkippedRecords;
import dev.bitloom.passes.internal.manager.Change;
import dev.bitloom.passes.internal.manager.FunctionContext;
import dev.bitloom.passes.internal.manager.FunctionPass;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Erases all that no effect depends on, cycles of phis and branches too. Loops stay. */
public final class Adce implements FunctionPass {
  @Override
  public Change run(FunctionContext context) {
    IrFunction function = context.function();
    ControlFlowGraph graph = ControlFlowGraph.of(function);
    Change change = Change.NONE;
    if (DeadBlocks.deleteUnreachable(graph)) {
      graph = ControlFlowGraph.of(function);
      change = Change.CONTROL_FLOW;
    }
    Liveness liveness = new Liveness(function, graph, new PostDominators(graph));
    List<Instruction> deadChoices = new ArrayList<>();
    // Users go before their operands, so that a variable is salvaged step by step.
    for (int place = graph.reachableCount() - 1; place >= 0; place--) {
      BasicBlock block = graph.block(graph.reversePostOrder(place));
      if (Blocks.isChoice(block.terminator()) && !liveness.isLive(block.terminator())) {
        deadChoices.add(block.terminator());
      }
      for (Instruction at = block.terminator().previous(), previous; at != null; at = previous) {
        previous = at.previous();
        if (!liveness.isLive(at)) {
          DebugSalvage.salvage(at, context.layout());
          DeadCode.discard(at);
          change = change.and(Change.INSTRUCTIONS);
        }
      }
    }
    if (deadChoices.isEmpty()) {
      return change;
    }
    BitSet skipped = new BitSet();
    for (int i = deadChoices.size() - 1; i >= 0; i--) {
      skip(deadChoices.get(i), liveness.join(deadChoices.get(i).block()), skipped);
    }
    DeadBlocks.deleteUnreachable(ControlFlowGraph.of(function));
    return Change.CONTROL_FLOW;
  }

  /** Jumps over all the blocks between a choice and the one where its paths meet. */
  private static void skip(Instruction choice, BasicBlock join, BitSet skipped) {
    ArrayDeque<Instruction> pending = new ArrayDeque<>();
    for (Instruction exit = choice; exit != null; exit = pending.poll()) {
      for (int i = 0; i < exit.successorCount(); i++) {
        BasicBlock block = exit.successor(i);
        if (block != join && !skipped.get(block.id()) && !skipped.get(choice.block().id())) {
          skipped.set(block.id());
          SkippedRecords.carry(block, join);
          pending.add(block.terminator());
        }
      }
    }
    DeadBlocks.jump(choice, join);
  }
}
