package dev.bitloom.analysis;

import com.google.common.graph.GraphBuilder;
import com.google.common.graph.ImmutableGraph;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.LocalValue;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.cfg.DominatorTree;
import org.jspecify.annotations.Nullable;

/**
 * What lies on every path from a function's entry, asked in constant time. As in LLVM, everything
 * dominates a block that is unreachable.
 */
public final class Dominance {
  final IrFunction function;
  private final DominatorTree tree;

  Dominance(IrFunction function) {
    this.function = function;
    this.tree = DominatorTree.of(function);
  }

  /** Whether some path leads from the entry to a block. */
  public boolean isReachable(BasicBlock block) {
    requireKnown(block);
    return tree.isReachable(block);
  }

  /** Whether every path to {@code block} goes through {@code dominator}, which may be itself. */
  public boolean dominates(BasicBlock dominator, BasicBlock block) {
    requireKnown(dominator);
    requireKnown(block);
    return tree.dominates(dominator, block);
  }

  /**
   * Whether a value is available just before an instruction; for a phi, at the start of its block.
   * Constants and arguments always are, and an invoke's result only along its normal edge.
   */
  public boolean isAvailable(Value value, Instruction place) {
    requireKnown(value);
    requireKnown(place);
    return tree.dominates(value, place);
  }

  /** The closest other block that dominates this one; null for the entry and if unreachable. */
  public @Nullable BasicBlock immediateDominator(BasicBlock block) {
    requireKnown(block);
    return tree.parent(block);
  }

  /** A new graph of the reachable blocks, with an edge to each from its immediate dominator. */
  public ImmutableGraph<BasicBlock> tree() {
    ImmutableGraph.Builder<BasicBlock> graph = GraphBuilder.directed().immutable();
    for (BasicBlock block : tree.graph().reversePostOrder()) {
      graph.addNode(block);
      BasicBlock parent = tree.parent(block);
      if (parent != null) {
        graph.putEdge(parent, block);
      }
    }
    return graph.build();
  }

  DominatorTree internal() {
    return tree;
  }

  /** The tables are indexed by ids, so they would answer for a stranger as for some other value. */
  void requireKnown(Value value) {
    if (value.context() != function.context()
        || (value instanceof LocalValue local
            && (!local.isAttached() || local.function() != function))) {
      throw new IllegalArgumentException(value + " is not in " + function);
    }
    Value place = value instanceof Instruction instruction ? instruction.block() : value;
    if (place instanceof BasicBlock block && tree.graph().node(block) < 0) {
      throw new IllegalArgumentException(
          block + " is newer than the analyses of " + function + "; invalidate them and ask again");
    }
  }
}
