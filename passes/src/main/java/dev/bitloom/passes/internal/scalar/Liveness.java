package dev.bitloom.passes.internal.scalar;

import dev.bitloom.analysis.internal.control.PostDominators;
import dev.bitloom.analysis.internal.value.Effects;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Phi;
import dev.bitloom.ir.internal.cfg.ControlFlowGraph;
import dev.bitloom.ir.internal.cfg.IteratedFrontiers;
import java.util.ArrayDeque;
import java.util.Objects;
import java.util.function.IntPredicate;

/** The instructions that an effect depends on, for their values or for their choice of path. */
final class Liveness {
  private final ControlFlowGraph graph;

  private final PostDominators postDominators;

  private final boolean[] live;

  /** By node of the reversed graph: whether it matters that the block runs. */
  private final boolean[] matters;

  private final int[] newlyMattering;
  private int newlyMatteringCount;
  private final ArrayDeque<Instruction> pending = new ArrayDeque<>();

  Liveness(IrFunction function, ControlFlowGraph graph, PostDominators postDominators) {
    this.graph = graph;
    this.live = new boolean[function.valueIdLimit()];
    this.matters = new boolean[graph.size() + 1];
    this.newlyMattering = new int[matters.length];
    this.postDominators = postDominators;
    for (int node = 0; node < graph.size(); node++) {
      for (Instruction at = graph.block(node).first(); at != null; at = at.next()) {
        boolean onlyChooses = at.opcode() == Opcode.BR || at.opcode() == Opcode.SWITCH;
        if (onlyChooses ? postDominators.isExit(graph.block(node)) : !Effects.isRemovable(at)) {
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
    return Objects.requireNonNull(postDominators.parent(block));
  }

  private void propagate() {
    IteratedFrontiers frontiers = new IteratedFrontiers(postDominators.tree());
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
