package dev.bitloom.ir.internal.cfg;

import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IrFunction;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A snapshot of a definition's edges, made without use-lists. Its nodes are the blocks in their
 * order in the function, so node 0 is the entry. It does not follow later changes to the edges.
 */
public final class ControlFlowGraph extends Digraph {
  private final BasicBlock[] blocks;
  private final int[] nodesById;

  private ControlFlowGraph(BasicBlock[] blocks, int[] nodesById, int[] starts, int[] successors) {
    super(starts, successors);
    this.blocks = blocks;
    this.nodesById = nodesById;
  }

  /** Every block must end in a terminator whose successors are in the function. */
  public static ControlFlowGraph of(IrFunction function) {
    int[] nodesById = new int[function.blockIdLimit()];
    Arrays.fill(nodesById, -1);
    int count = 0;
    int edges = 0;
    for (BasicBlock block = function.firstBlock(); block != null; block = block.next()) {
      nodesById[block.id()] = count++;
      edges += block.terminator().successorCount();
    }
    BasicBlock[] blocks = new BasicBlock[count];
    int[] starts = new int[count + 1];
    int[] successors = new int[edges];
    int node = 0;
    int edge = 0;
    for (BasicBlock block = function.firstBlock(); block != null; block = block.next()) {
      Instruction terminator = block.terminator();
      for (int i = 0, n = terminator.successorCount(); i < n; i++) {
        successors[edge++] = nodesById[terminator.successor(i).id()];
      }
      blocks[node++] = block;
      starts[node] = edge;
    }
    return new ControlFlowGraph(blocks, nodesById, starts, successors);
  }

  public BasicBlock block(int node) {
    return blocks[node];
  }

  /** A block's node; -1 if the snapshot lacks the block. */
  public int node(BasicBlock block) {
    int id = block.id();
    int node = id >= 0 && id < nodesById.length ? nodesById[id] : -1;
    return node >= 0 && blocks[node] == block ? node : -1;
  }

  public boolean isReachable(BasicBlock block) {
    int node = node(block);
    return node >= 0 && isReachable(node);
  }

  /** The reachable blocks, each after all its predecessors but those on a cycle through it. */
  public List<BasicBlock> reversePostOrder() {
    List<BasicBlock> order = new ArrayList<>(reachableCount());
    for (int place = 0; place < reachableCount(); place++) {
      order.add(blocks[reversePostOrder(place)]);
    }
    return order;
  }
}
