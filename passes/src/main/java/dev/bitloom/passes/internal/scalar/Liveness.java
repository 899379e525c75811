package dev.bitloom.passes.internal.scalar;

import dev.bitloom.analysis.internal.value.Effects;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Phi;
import dev.bitloom.ir.internal.cfg.ControlFlowGraph;
import dev.bitloom.ir.internal.cfg.Digraph;
import dev.bitloom.ir.internal.cfg.Dominators;
import dev.bitloom.ir.internal.cfg.IteratedFrontiers;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.function.IntPredicate;

/** The instructions that an effect depends on, for their values or for their choice of path. */
final class Liveness {
  private final ControlFlowGraph graph;

  /** Its node 0 stands for leaving the function, and node n + 1 for the graph's node n. */
  private final Dominators postDominators;

  private final boolean[] live;

  /** By node of the reversed graph: whether it matters that the block runs. */
  private final boolean[] matters;

  private final int[] newlyMattering;
  private int newlyMatteringCount;
  private final ArrayDeque<Instruction> pending = new ArrayDeque<>();

  Liveness(IrFunction function, ControlFlowGraph graph) {
    this.graph = graph;
    this.live = new boolean[function.valueIdLimit()];
    this.matters = new boolean[graph.size() + 1];
    this.newlyMattering = new int[matters.length];
    BitSet exits = exits(graph);
    this.postDominators = new Dominators(reversed(graph, exits));
    for (int node = 0; node < graph.size(); node++) {
      for (Instruction at = graph.block(node).first(); at != null; at = at.next()) {
        boolean onlyChooses = at.opcode() == Opcode.BR || at.opcode() == Opcode.SWITCH;
        if (onlyChooses ? exits.get(node) : !Effects.isRemovable(at)) {
          mark(at);
        }
      }
    }
    propagate();
  }

  boolean isLive(Instruction instruction) {
    return live[instruction.id()];
  }

  /** The first block on all paths from one whose terminator is dead. */
  BasicBlock join(BasicBlock block) {
    return graph.block(postDominators.parent(graph.node(block) + 1) - 1);
  }

  /** The blocks that leave the function or close a cycle, since a cycle may never be left. */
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

  private void propagate() {
    IteratedFrontiers frontiers = new IteratedFrontiers(postDominators);
    IntPredicate isUndecided = node -> node > 0 && !isLive(graph.block(node - 1).terminator());
    while (!pending.isEmpty()) {
      for (Instruction user = pending.poll(); user != null; user = pending.poll()) {
        markInputs(user);
      }
      int[] deciders = frontiers.of(newlyMattering, newlyMatteringCount, isUndecided);
      newlyMatteringCount = 0;
      for (int node : deciders) {
        mark(graph.block(node - 1).terminator());
      }
    }
  }

  private void markInputs(Instruction user) {
    markBlock(user.block());
    for (int i = 0; i < user.operandCount(); i++) {
      if (user.operand(i) instanceof Instruction operand) {
        mark(operand);
      }
      if (user instanceof Phi phi) {
        markBlock(phi.incomingBlock(i));
      }
    }
  }

  private void mark(Instruction instruction) {
    if (!live[instruction.id()]) {
      live[instruction.id()] = true;
      pending.push(instruction);
    }
  }

  private void markBlock(BasicBlock block) {
    int node = graph.node(block) + 1;
    if (!matters[node]) {
      matters[node] = true;
      newlyMattering[newlyMatteringCount++] = node;
    }
  }
}
