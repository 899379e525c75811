package dev.bitloom.passes.internal.cse;

import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.internal.cfg.Blocks;
import dev.bitloom.ir.internal.cfg.DominatorTree;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The edges on which code is wanted, but that have no block of their own yet. */
final class CriticalEdges {
  private final Set<List<BasicBlock>> wanted = new LinkedHashSet<>();

  /**
   * Whether code for an edge can go at the end of its source now. If not, that may be so in the
   * next round.
   */
  boolean isOpen(BasicBlock from, BasicBlock to, DominatorTree tree) {
    if (Blocks.isJump(from.terminator())) {
      return true;
    }
    // A block on the way back would cost each iteration a jump.
    if (Blocks.canSplit(from, to) && !tree.dominates(to, from)) {
      wanted.add(List.of(from, to));
    }
    return false;
  }

  boolean splitAll() {
    wanted.forEach(edge -> Blocks.splitPredecessors(edge.get(1), List.of(edge.get(0)), ""));
    return !wanted.isEmpty();
  }
}
