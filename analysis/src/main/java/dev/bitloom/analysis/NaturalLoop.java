package dev.bitloom.analysis;

import dev.bitloom.analysis.internal.control.Loop;
import dev.bitloom.analysis.internal.induction.ScalarEvolution;
import dev.bitloom.analysis.internal.induction.TripCounts;
import dev.bitloom.analysis.internal.value.ValueFacts;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.cfg.DominatorTree;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A header, and the blocks that reach it again without leaving what it dominates. */
public final class NaturalLoop {
  private final LoopForest forest;
  private final Loop loop;
  private final @Nullable NaturalLoop parent;
  private final int depth;

  NaturalLoop(LoopForest forest, Loop loop, @Nullable NaturalLoop parent) {
    this.forest = forest;
    this.loop = loop;
    this.parent = parent;
    this.depth = parent == null ? 1 : parent.depth + 1;
  }

  /** The only block at which the loop is entered. */
  public BasicBlock header() {
    return loop.header();
  }

  /** Its blocks and those of its inner loops, each after all that dominate it. */
  public List<BasicBlock> blocks() {
    return loop.blocks();
  }

  /** Whether a block is in this loop or in one inside it. */
  public boolean contains(BasicBlock block) {
    forest.dominance.requireKnown(block);
    return loop.contains(block);
  }

  /** Whether a value is defined outside the loop, and so is the same in all its iterations. */
  public boolean isInvariant(Value value) {
    forest.dominance.requireKnown(value);
    return loop.isInvariant(value);
  }

  /** The closest loop around this one, else null. */
  public @Nullable NaturalLoop parent() {
    return parent;
  }

  /** The loops directly inside this one. */
  public List<NaturalLoop> children() {
    return loop.children().stream().map(forest::viewOf).toList();
  }

  /** How many loops hold its header: 1 for an outermost one. */
  public int depth() {
    return depth;
  }

  /** The only block outside that leads to the header, if it leads nowhere else; else null. */
  public @Nullable BasicBlock preheader() {
    return loop.preheader();
  }

  /** Its blocks that lead back to the header. */
  public List<BasicBlock> latches() {
    return header().predecessors().stream().filter(loop::contains).distinct().toList();
  }

  /** Its blocks that have a successor outside. */
  public List<BasicBlock> exitingBlocks() {
    return List.copyOf(loop.exitingBlocks());
  }

  /** The blocks outside that its blocks lead to, each once. */
  public List<BasicBlock> exitBlocks() {
    return List.copyOf(loop.exits());
  }

  /**
   * How often the header runs each time that the loop is entered, worked out anew on each call.
   * Nothing is known unless one edge enters the loop and one goes back, which the pass {@code
   * loop-simplify} sees to.
   */
  public TripCount tripCount() {
    if (loop.predecessor() == null || loop.latch() == null) {
      return new TripCount(null, -1, forest.names);
    }
    DominatorTree tree = forest.dominance.internal();
    ValueFacts facts = new ValueFacts(forest.dominance.function, () -> tree);
    TripCounts counts = new ScalarEvolution(loop, facts, tree).counts();
    return new TripCount(counts.exact(), counts.tightestBound(), forest.names);
  }

  /** Such as {@code loop at %header}. */
  @Override
  public String toString() {
    return "loop at " + forest.names.apply(header());
  }
}
