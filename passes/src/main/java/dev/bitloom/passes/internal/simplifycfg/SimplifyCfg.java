package dev.bitloom.passes.internal.simplifycfg;

import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.internal.cfg.ControlFlowGraph;
import dev.bitloom.passes.internal.edit.DeadBlocks;
import dev.bitloom.passes.internal.manager.Change;
import dev.bitloom.passes.internal.manager.FunctionContext;
import dev.bitloom.passes.internal.manager.FunctionPass;
import dev.bitloom.passes.internal.manager.Parameters;

/** Removes, merges and bypasses blocks, and turns small branches into selects. */
public final class SimplifyCfg implements FunctionPass {
  /** A round follows up its own changes, so few are needed. The bound keeps the time linear. */
  private static final int MAX_ROUNDS = 12;

  private final CfgOptions options;

  public SimplifyCfg(Parameters parameters) {
    this.options = CfgOptions.of(parameters);
  }

  @Override
  public Change run(FunctionContext context) {
    IrFunction function = context.function();
    boolean changed = DeadEnds.cutAll(function);
    for (int round = 0; ; round++) {
      ControlFlowGraph graph = ControlFlowGraph.of(function);
      changed |= DeadBlocks.deleteUnreachable(graph);
      if (round == MAX_ROUNDS || !new Round(context, options).run(graph.reversePostOrder())) {
        return changed ? Change.CONTROL_FLOW : Change.NONE;
      }
      changed = true;
    }
  }
}
