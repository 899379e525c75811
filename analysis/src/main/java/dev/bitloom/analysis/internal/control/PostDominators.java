package dev.bitloom.analysis.internal.control;

import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.internal.cfg.ControlFlowGraph;
import dev.bitloom.ir.internal.cfg.Digraph;
import dev.bitloom.ir.internal.cfg.Dominators;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Which blocks lie on every path from a block out of the function. A block that closes a cycle
 * counts as a way out, since the cycle may never be left.
 */
public final class PostDominators {
  private final ControlFlowGraph graph;
  private final BitSet exits;
  private final Dominators tree;

  public PostDominators(ControlFlowGraph graph) {
    this(graph, exits(graph));
  }

  private PostDominators(ControlFlowGraph graph, BitSet exits) {
    this.graph = graph;
    this.exits = exits;
    this.tree = new Dominators(reversed(graph, exits));
  }

  /** The textbook's relation, in which a cycle counts as a way out only if there is no other. */
  public static PostDominators ofFinitePaths(ControlFlowGraph graph) {
    BitSet ends = new BitSet();
    for (int node = 0; node < graph.size(); node++) {
      ends.set(node, graph.successorCount(node) == 0);
    }
    Digraph fromEnds = reversed(graph, ends);
    exits(graph).stream().filter(node -> !fromEnds.isReachable(node + 1)).forEach(ends::set);
    return new PostDominators(graph, ends);
  }

  public boolean postDominates(BasicBlock later, BasicBlock block) {
    return tree.dominates(graph.node(later) + 1, graph.node(block) + 1);
  }

  /**
   * The tree, whose node 0 stands for leaving the function and node n + 1 for the graph's node n.
   */
  public Dominators tree() {
    return tree;
  }

  public boolean isExit(BasicBlock block) {
    return exits.get(graph.node(block));
  }

  /** The first other block on all paths from this one, else null. */
  public @Nullable BasicBlock parent(BasicBlock block) {
    int parent = tree.parent(graph.node(block) + 1);
    return parent <= 0 ? null : graph.block(parent - 1);
  }

  private static BitSet exits(ControlFlowGraph graph) {
    BitSet exits = new BitSet();
    exits.set(0, graph.size());
    BitSet seen = new BitSet();
    for (int place = 0; place < graph.reachableCount(); place++) {
      int node = graph.reversePostOrder(place);
      seen.set(node);
      boolean isExit = graph.successorCount(node) == 0;
      for (int i = 0; i < graph.successorCount(node); i++) {
        isExit |= seen.get(graph.successor(node, i));
      }
      exits.set(node, isExit);
    }
    return exits;
  }

  private static Digraph reversed(ControlFlowGraph graph, BitSet exits) {
    int[] starts = new int[graph.size() + 2];
    starts[1] = exits.cardinality();
    for (int node = 0; node < graph.size(); node++) {
      starts[node + 2] = starts[node + 1] + graph.predecessorCount(node);
    }
    int[] targets = new int[starts[graph.size() + 1]];
    int count = 0;
    for (int node = exits.nextSetBit(0); node >= 0; node = exits.nextSetBit(node + 1)) {
      targets[count++] = node + 1;
    }
    for (int node = 0; node < graph.size(); node++) {
      for (int i = 0; i < graph.predecessorCount(node); i++) {
        targets[count++] = graph.predecessor(node, i) + 1;
      }
    }
    return new Digraph(starts, targets);
  }
}
