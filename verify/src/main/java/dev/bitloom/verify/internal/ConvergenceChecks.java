package dev.bitloom.verify.internal;

import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.cfg.ControlFlowGraph;
import dev.bitloom.ir.internal.cfg.Cycles;
import dev.bitloom.ir.internal.cfg.DominatorTree;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A function that controls convergence with tokens: where they are made, and where used. */
final class ConvergenceChecks {
  static final String FAMILY = "experimental.convergence.";
  static final String BUNDLE = "convergencectrl";

  private final Report report;
  private final Flow flow;

  ConvergenceChecks(Report report, Flow flow) {
    this.report = report;
    this.flow = flow;
  }

  void check(IrFunction function) {
    for (BasicBlock block : function) {
      boolean afterConvergent = false;
      for (Instruction instruction : block) {
        if (instruction instanceof Call call) {
          report.at(call);
          checkCall(call, afterConvergent);
          afterConvergent |= isConvergent(call);
        }
      }
    }
    checkNesting();
    checkCycles();
  }

  private static boolean isConvergent(Call call) {
    return Intrinsic.of(call).isIn(FAMILY) || call.hasFunctionAttribute(AttributeKind.CONVERGENT);
  }

  private void checkCall(Call call, boolean afterConvergent) {
    boolean hasToken = Shapes.bundle(call, BUNDLE) != null;
    switch (Intrinsic.of(call)) {
      case EXPERIMENTAL_CONVERGENCE_ENTRY ->
          report.require(
              !hasToken
                  && !afterConvergent
                  && call.block().previous() == null
                  && call.function().hasAttribute(AttributeKind.CONVERGENT),
              "the entry token takes no token, and is the first convergent operation of a convergent function");
      case EXPERIMENTAL_CONVERGENCE_ANCHOR -> report.require(!hasToken, "an anchor takes no token");
      case EXPERIMENTAL_CONVERGENCE_LOOP ->
          report.require(
              hasToken && !afterConvergent,
              "a loop token takes a token, and is the first convergent operation of its block");
      default ->
          report.require(
              hasToken || !isConvergent(call),
              "in a function that controls convergence, every convergent call takes a token");
    }
  }

  /** The tokens that may still be used, newest first. */
  private record Live(Call token, @Nullable Live older) {}

  /** Using a token ends the regions of all newer ones, in the blocks that the use dominates. */
  private void checkNesting() {
    DominatorTree tree = flow.dominators();
    ControlFlowGraph graph = tree.graph();
    @Nullable Live[] atEnd = new Live[graph.size()];
    for (int place = 0; place < graph.reachableCount(); place++) {
      int node = tree.preOrder(place);
      Live live = node == 0 ? null : atEnd[tree.parent(node)];
      for (Instruction instruction : graph.block(node)) {
        if (instruction instanceof Call call) {
          live = use(call, live);
          live = Intrinsic.of(call).isIn(FAMILY) ? new Live(call, live) : live;
        }
      }
      atEnd[node] = live;
    }
  }

  private @Nullable Live use(Call call, @Nullable Live live) {
    Call token = tokenOf(call);
    if (token == null) {
      return live;
    }
    Live found = live;
    while (found != null && found.token != token) {
      found = found.older;
    }
    report.at(call);
    return report.require(found != null, "convergence regions must nest") ? found : live;
  }

  /** A token enters a cycle only through that cycle's heart: a loop token in its header. */
  private void checkCycles() {
    DominatorTree tree = flow.dominators();
    ControlFlowGraph graph = tree.graph();
    Cycles cycles = new Cycles(graph);
    for (BasicBlock block : graph.reversePostOrder()) {
      int header = cycles.innermost(graph.node(block));
      for (Instruction instruction : block) {
        if (header >= 0 && instruction instanceof Call call) {
          checkInCycle(call, header, cycles, tree);
        }
      }
    }
  }

  private void checkInCycle(Call call, int header, Cycles cycles, DominatorTree tree) {
    Call token = tokenOf(call);
    int origin = token != null && token.isAttached() ? tree.graph().node(token.block()) : -1;
    if (origin < 0 || cycles.holdsDominator(header, origin)) {
      return;
    }
    report.at(call);
    if (report.require(
        Intrinsic.of(call) == Intrinsic.EXPERIMENTAL_CONVERGENCE_LOOP,
        "only a loop token may take a token from outside its cycle")) {
      int outer = cycles.outer(header);
      report.require(
          call.block() == tree.graph().block(header)
              && cycles.isReducible(header, tree)
              && (outer < 0 || cycles.holdsDominator(outer, origin)),
          "a loop token must dominate every cycle that its token comes from outside of");
    }
  }

  private static @Nullable Call tokenOf(Call call) {
    List<Value> tokens = Shapes.bundle(call, BUNDLE);
    return tokens != null && tokens.size() == 1 && tokens.get(0) instanceof Call token
        ? token
        : null;
  }
}
