package dev.bitloom.analysis.internal.control;

import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.internal.cfg.ControlFlowGraph;
import dev.bitloom.ir.internal.cfg.DominatorTree;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The natural loops of a function, found in near-linear time. */
public final class Loops {
  private final DominatorTree tree;
  private final ControlFlowGraph graph;

  /** By node. */
  private final @Nullable Loop[] innermost;

  /** By block id: one more than its place in {@link #layout}, or 0 outside every loop. */
  private final int[] places;

  private final List<BasicBlock> layout;
  private final List<Loop> innermostFirst = new ArrayList<>();
  private boolean isReducible = true;

  public Loops(DominatorTree tree) {
    this.tree = tree;
    this.graph = tree.graph();
    this.innermost = new Loop[graph.size()];
    this.places = new int[graph.block(0).function().blockIdLimit()];
    // A union-find forest, whose roots are the headers of the outermost loops so far.
    int[] outermost = new int[graph.size()];
    Arrays.setAll(outermost, node -> node);
    for (int place = graph.reachableCount() - 1; place >= 0; place--) {
      gather(tree.preOrder(place), outermost);
    }
    this.layout = layOut();
    orderForWork();
  }

  private void gather(int header, int[] outermost) {
    ArrayDeque<Integer> pending = null;
    for (int i = 0; i < graph.predecessorCount(header); i++) {
      int from = graph.predecessor(header, i);
      if (graph.isReachable(from) && tree.dominates(header, from)) {
        pending = pending == null ? new ArrayDeque<>() : pending;
        pending.push(from);
      }
    }
    if (pending == null) {
      return;
    }
    Loop loop = new Loop(this, graph.block(header));
    innermost[header] = loop;
    loop.size = 1;
    while (!pending.isEmpty()) {
      int node = root(outermost, pending.pop());
      if (node == header || !graph.isReachable(node)) {
        continue;
      }
      outermost[node] = header;
      Loop inner = innermost[node];
      if (inner == null) {
        innermost[node] = loop;
        loop.size++;
      } else {
        inner.parent = loop;
        loop.size += inner.size;
      }
      for (int i = 0; i < graph.predecessorCount(node); i++) {
        pending.push(graph.predecessor(node, i));
      }
    }
  }

  private static int root(int[] forest, int start) {
    int node = start;
    while (forest[node] != node) {
      forest[node] = forest[forest[node]];
      node = forest[node];
    }
    return node;
  }

  /**
   * Reverse post-order, but with each loop's blocks together, so that membership is two compares.
   */
  private List<BasicBlock> layOut() {
    BasicBlock[] blocks = new BasicBlock[graph.reachableCount()];
    Map<Loop, int[]> nextFree = new HashMap<>();
    int[] outside = {0};
    boolean[] seen = new boolean[graph.size()];
    for (int place = 0; place < graph.reachableCount(); place++) {
      int node = graph.reversePostOrder(place);
      seen[node] = true;
      for (int i = 0; i < graph.successorCount(node); i++) {
        isReducible &=
            !seen[graph.successor(node, i)] || tree.dominates(graph.successor(node, i), node);
      }
      Loop loop = innermost[node];
      if (loop == null) {
        continue;
      }
      if (loop.header() == graph.block(node)) {
        int[] around = loop.parent == null ? outside : nextFree.getOrDefault(loop.parent, outside);
        loop.start = around[0];
        around[0] += loop.size;
        nextFree.put(loop, new int[] {loop.start});
        (loop.parent == null ? innermostFirst : loop.parent.children).add(loop);
      }
      int free = Objects.requireNonNull(nextFree.get(loop))[0]++;
      blocks[free] = graph.block(node);
      places[graph.block(node).id()] = free + 1;
    }
    return Collections.unmodifiableList(Arrays.asList(blocks));
  }

  /** Turns the list of outermost loops into a post-order of all. */
  private void orderForWork() {
    ArrayDeque<Loop> pending = new ArrayDeque<>(innermostFirst);
    innermostFirst.clear();
    while (!pending.isEmpty()) {
      Loop loop = pending.removeLast();
      innermostFirst.add(loop);
      pending.addAll(loop.children);
    }
    Collections.reverse(innermostFirst);
  }

  List<BasicBlock> layout() {
    return layout;
  }

  int placeOf(BasicBlock block) {
    return block.id() < places.length ? places[block.id()] - 1 : -1;
  }

  /** The innermost loop that holds a block, else null. */
  public @Nullable Loop of(BasicBlock block) {
    return placeOf(block) < 0 ? null : innermost[graph.node(block)];
  }

  public @Nullable Loop headedBy(BasicBlock block) {
    Loop loop = of(block);
    return loop != null && loop.header() == block ? loop : null;
  }

  /** Every loop after those inside it, and otherwise in the order in which they run. */
  public List<Loop> innermostFirst() {
    return Collections.unmodifiableList(innermostFirst);
  }

  /** Whether these are all the cycles that the function has. */
  public boolean isReducible() {
    return isReducible;
  }
}
