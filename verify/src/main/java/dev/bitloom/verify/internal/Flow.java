package dev.bitloom.verify.internal;

import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.internal.cfg.ControlFlowGraph;
import dev.bitloom.ir.internal.cfg.DominatorTree;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The graph and dominators of the function being checked, each built only if a check needs it. */
final class Flow {
  private @Nullable IrFunction function;
  private @Nullable ControlFlowGraph graph;
  private @Nullable DominatorTree dominators;

  void reset(IrFunction next) {
    function = next;
    graph = null;
    dominators = null;
  }

  ControlFlowGraph graph() {
    if (graph == null) {
      graph = ControlFlowGraph.of(Objects.requireNonNull(function));
    }
    return graph;
  }

  DominatorTree dominators() {
    if (dominators == null) {
      dominators = new DominatorTree(graph());
    }
    return dominators;
  }

  /** The one block from which all edges into this one come, else null. */
  @Nullable BasicBlock uniquePredecessor(BasicBlock block) {
    ControlFlowGraph edges = graph();
    int node = edges.node(block);
    int count = edges.predecessorCount(node);
    return count > 0 && edges.predecessor(node, 0) == edges.predecessor(node, count - 1)
        ? edges.block(edges.predecessor(node, 0))
        : null;
  }
}
