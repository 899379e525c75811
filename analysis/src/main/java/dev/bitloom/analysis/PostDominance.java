package dev.bitloom.analysis;

import dev.bitloom.analysis.internal.control.PostDominators;
import dev.bitloom.ir.BasicBlock;
import org.jspecify.annotations.Nullable;

/**
 * What lies on every path from a block to one with no successor. Only edges count, so a loop or a
 * call on the way may still never end. Where no such path exists, the block that closes the endless
 * cycle stands for the way out.
 */
public final class PostDominance {
  private final Dominance dominance;
  private final PostDominators tree;

  PostDominance(Dominance dominance) {
    this.dominance = dominance;
    this.tree = PostDominators.ofFinitePaths(dominance.internal().graph());
  }

  /** Whether every path out from {@code block} goes through {@code later}, which may be itself. */
  public boolean postDominates(BasicBlock later, BasicBlock block) {
    dominance.requireKnown(later);
    dominance.requireKnown(block);
    return tree.postDominates(later, block);
  }

  /** The first other block on every path out from this one, else null. */
  public @Nullable BasicBlock immediatePostDominator(BasicBlock block) {
    dominance.requireKnown(block);
    return tree.parent(block);
  }
}
