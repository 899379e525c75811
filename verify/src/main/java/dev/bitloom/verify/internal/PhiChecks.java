package dev.bitloom.verify.internal;

import dev.bitloom.ir.Phi;
import dev.bitloom.ir.Release;
import dev.bitloom.ir.TypeKind;
import dev.bitloom.ir.internal.cfg.ControlFlowGraph;

/** Holds the entries of phis against the edges into their blocks. */
final class PhiChecks {
  private final Report report;
  private final Flow flow;

  // By node: the edges from it that still lack an entry, and the operand of its first entry.
  private int[] unmatched = {};
  private int[] firstEntry = {};

  PhiChecks(Report report, Flow flow) {
    this.report = report;
    this.flow = flow;
  }

  /** Says whether the incoming blocks are right. */
  boolean check(Phi phi) {
    report.require(
        phi.previous() == null || phi.previous() instanceof Phi,
        "phis must come first in their block");
    report.require(phi.type().kind() != TypeKind.TOKEN, "a phi cannot choose a token");
    ControlFlowGraph graph = flow.graph();
    int node = graph.node(phi.block());
    int edges = graph.predecessorCount(node);
    if (phi.operandCount() != edges) {
      report.fail(
          "the phi has "
              + phi.operandCount()
              + " entries, but its block has "
              + edges
              + " incoming edges");
      return false;
    }
    report.require(
        edges > 0 || report.from(Release.LLVM_12), "a phi needs an entry before LLVM 12");
    if (unmatched.length < graph.size()) {
      unmatched = new int[2 * graph.size()];
      firstEntry = new int[2 * graph.size()];
    }
    for (int i = 0; i < edges; i++) {
      unmatched[graph.predecessor(node, i)]++;
      firstEntry[graph.predecessor(node, i)] = -1;
    }
    for (int i = 0; i < edges; i++) {
      int from = graph.node(phi.incomingBlock(i));
      if (from < 0 || unmatched[from] == 0) {
        report.fail("entry " + i + " of the phi matches no edge into its block");
        for (int j = 0; j < edges; j++) {
          unmatched[graph.predecessor(node, j)] = 0;
        }
        return false;
      }
      unmatched[from]--;
      firstEntry[from] = firstEntry[from] < 0 ? i : firstEntry[from];
      report.require(
          phi.operand(firstEntry[from]) == phi.operand(i),
          "the phi has different values for one predecessor");
    }
    return true;
  }
}
