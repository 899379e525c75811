package dev.bitloom.passes.internal.edit;

import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Instructions;
import dev.bitloom.ir.Phi;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.cfg.ControlFlowGraph;
import dev.bitloom.ir.internal.cfg.DominatorTree;
import dev.bitloom.ir.internal.cfg.IteratedFrontiers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Puts variables into SSA form, one at a time. Tell it the value that each defining block ends
 * with, then ask for the value anywhere. It makes only the phis that an answer needs, and a
 * variable costs about as much as its definitions, questions and iterated frontier, however large
 * the function is.
 */
public final class SsaBuilder {
  private final DominatorTree tree;
  private final ControlFlowGraph graph;
  private @Nullable IteratedFrontiers frontiers;

  // By node. An entry counts only if the node's stamp is the current variable's.
  private final int[] definedFor;
  private final int[] mergesFor;
  private final @Nullable Value[] endValues;
  private final @Nullable Phi[] phisByNode;

  /** The nodes that define the variable, and once it is sealed those that merge it too. */
  private int[] sources = new int[8];

  private int sourceCount;

  // The tree's pre-order in runs, each with the nearest source that dominates it, or -1.
  private int[] runStarts = {};
  private int[] runSources = {};
  private int runCount;

  private final List<Phi> phis = new ArrayList<>();
  private int filledPhis;
  private int variable;
  private boolean sealed;
  private int scope;
  private Value initial;
  private String name = "";

  public SsaBuilder(DominatorTree tree) {
    this.tree = tree;
    this.graph = tree.graph();
    this.definedFor = new int[graph.size()];
    this.mergesFor = new int[graph.size()];
    this.endValues = new Value[graph.size()];
    this.phisByNode = new Phi[graph.size()];
    this.initial = graph.block(0);
  }

  /** Starts on a variable that has the value {@code onEntry} until it is defined. */
  public void begin(Value onEntry, String phiName) {
    variable++;
    initial = onEntry;
    name = phiName;
    sourceCount = 0;
    filledPhis = 0;
    scope = 0;
    sealed = false;
    phis.clear();
  }

  /** Says what the variable is at the end of a block. All definitions precede all questions. */
  public void define(BasicBlock block, Value value) {
    int node = graph.node(block);
    if (definedFor[node] != variable && graph.isReachable(node)) {
      definedFor[node] = variable;
      addSource(node);
    }
    endValues[node] = value;
  }

  /** Promises that a defining block strictly dominates all that will be asked about; saves time. */
  public void confineTo(BasicBlock block) {
    scope = graph.node(block);
  }

  public Value valueAtStart(BasicBlock block) {
    seal();
    int node = graph.node(block);
    Value value =
        !graph.isReachable(node)
            ? initial.type().poison()
            : mergesFor[node] == variable
                ? phiAt(node)
                : node == 0 ? initial : atEnd(tree.parent(node));
    fillPhis();
    return value;
  }

  /** The phis made for the current variable so far. Some may merge a value only with itself. */
  public List<Phi> phis() {
    return phis;
  }

  private void addSource(int node) {
    if (sourceCount == sources.length) {
      sources = Arrays.copyOf(sources, 2 * sourceCount);
    }
    sources[sourceCount++] = node;
  }

  private void seal() {
    if (sealed) {
      return;
    }
    sealed = true;
    if (sourceCount > 1 || (sourceCount == 1 && sources[0] != scope)) {
      if (frontiers == null) {
        frontiers = new IteratedFrontiers(tree);
      }
      for (int node :
          frontiers.of(
              sources, sourceCount, join -> join != scope && tree.dominates(scope, join))) {
        mergesFor[node] = variable;
        phisByNode[node] = null;
        if (definedFor[node] != variable) {
          addSource(node);
        }
      }
    }
    layOutRuns();
  }

  /** The sources' subtrees are nested intervals of the pre-order, which one sweep flattens. */
  private void layOutRuns() {
    for (int i = 0; i < sourceCount; i++) {
      sources[i] = tree.placeOf(sources[i]);
    }
    Arrays.sort(sources, 0, sourceCount);
    if (runStarts.length <= 2 * sourceCount) {
      runStarts = new int[4 * sourceCount + 1];
      runSources = new int[runStarts.length];
    }
    runCount = 0;
    addRun(0, -1);
    // The stack of open sources reuses the front of the array, which the sweep has passed.
    int open = 0;
    for (int i = 0; i <= sourceCount; i++) {
      int place = i < sourceCount ? sources[i] : Integer.MAX_VALUE;
      while (open > 0 && endOf(sources[open - 1]) <= place) {
        open--;
        addRun(endOf(sources[open]), open == 0 ? -1 : sources[open - 1]);
      }
      if (i < sourceCount) {
        sources[open++] = tree.preOrder(place);
        addRun(place, tree.preOrder(place));
      }
    }
  }

  private int endOf(int node) {
    return tree.placeOf(node) + tree.subtreeSize(node);
  }

  private void addRun(int start, int source) {
    runCount -= runCount > 0 && runStarts[runCount - 1] == start ? 1 : 0;
    runStarts[runCount] = start;
    runSources[runCount++] = source;
  }

  private Value atEnd(int node) {
    if (!graph.isReachable(node)) {
      return initial.type().poison();
    }
    int run = Arrays.binarySearch(runStarts, 0, runCount, tree.placeOf(node));
    int source = runSources[run >= 0 ? run : -run - 2];
    if (source < 0) {
      return initial;
    }
    return definedFor[source] == variable
        ? Objects.requireNonNull(endValues[source])
        : phiAt(source);
  }

  private Phi phiAt(int node) {
    Phi phi = phisByNode[node];
    if (phi == null) {
      phi = graph.block(node).prepend(Instructions.phi(initial.type()));
      phi.setName(name);
      phisByNode[node] = phi;
      phis.add(phi);
    }
    return phi;
  }

  private void fillPhis() {
    while (filledPhis < phis.size()) {
      Phi phi = phis.get(filledPhis++);
      int node = graph.node(phi.block());
      for (int i = 0; i < graph.predecessorCount(node); i++) {
        int from = graph.predecessor(node, i);
        phi.addIncoming(atEnd(from), graph.block(from));
      }
    }
  }
}
