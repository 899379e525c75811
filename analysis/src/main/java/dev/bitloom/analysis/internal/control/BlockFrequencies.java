package dev.bitloom.analysis.internal.control;

import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.MetadataKinds;
import dev.bitloom.ir.internal.BranchWeights;
import dev.bitloom.ir.internal.cfg.DominatorTree;
import java.util.Arrays;
import java.util.List;

/**
 * How often each block runs for one call of its function, by its branches' weights. A branch
 * without them takes each edge equally often.
 */
public final class BlockFrequencies {
  /** What a loop that is never left counts as. */
  private static final double ENDLESS_TRIPS = 4096;

  private final DominatorTree tree;
  private final double[] frequency;

  /** By block: how often a loop's header runs each time that the loop is entered. */
  private final double[] trips;

  public BlockFrequencies(DominatorTree tree) {
    this.tree = tree;
    List<BasicBlock> order = tree.graph().reversePostOrder();
    int limit = order.get(0).function().blockIdLimit();
    frequency = new double[limit];
    trips = new double[limit];
    Arrays.fill(trips, 1);
    for (Loop loop : new Loops(tree).innermostFirst()) {
      double again = spread(loop.blocks());
      trips[loop.header().id()] = again < 1 ? 1 / (1 - again) : ENDLESS_TRIPS;
    }
    spread(order);
  }

  public double of(BasicBlock block) {
    return frequency[block.id()];
  }

  /**
   * Sends one run through blocks in reverse postorder; returns the share that gets back to the
   * first.
   */
  private double spread(List<BasicBlock> blocks) {
    for (BasicBlock block : blocks) {
      frequency[block.id()] = 0;
    }
    BasicBlock first = blocks.get(0);
    frequency[first.id()] = 1;
    double again = 0;
    for (BasicBlock block : blocks) {
      frequency[block.id()] *= trips[block.id()];
      Instruction branch = block.terminator();
      double[] shares = shares(branch);
      for (int i = 0; i < shares.length; i++) {
        BasicBlock next = branch.successor(i);
        if (next == first) {
          again += frequency[block.id()] * shares[i];
        } else if (!tree.dominates(next, block)) {
          frequency[next.id()] += frequency[block.id()] * shares[i];
        }
      }
    }
    return again;
  }

  private static double[] shares(Instruction branch) {
    double[] shares = new double[branch.successorCount()];
    MdNode weights = branch.attachments().get(MetadataKinds.PROF);
    double sum = 0;
    if (weights != null
        && BranchWeights.areIn(weights)
        && weights.operandCount() - BranchWeights.first(weights) == shares.length) {
      for (int i = 0; i < shares.length; i++) {
        if (weights.constant(BranchWeights.first(weights) + i) instanceof IntConstant weight) {
          shares[i] = (double) weight.longValue();
          sum += shares[i];
        }
      }
    }
    for (int i = 0; i < shares.length; i++) {
      shares[i] = sum > 0 ? shares[i] / sum : 1.0 / shares.length;
    }
    return shares;
  }
}
