package dev.bitloom.api;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import com.google.common.graph.Graph;
import com.google.common.graph.Graphs;
import dev.bitloom.analysis.FunctionAnalyses;
import dev.bitloom.analysis.NaturalLoop;
import dev.bitloom.analysis.TripCount;
import dev.bitloom.analysis.TripFormula;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.IrFunction;
import java.math.BigInteger;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Holds the public analyses against their definitions, worked out by brute force. */
class AnalysesProperties {
  private static final String COUNTING =
      """
      define void @f(i8 %%start, i8 %%bound) {
      entry:
        %%guard = icmp %1$s i8 %%start, %%bound
        br i1 %2$s, label %%loop, label %%done
      loop:
        %%i = phi i8 [ %%start, %%entry ], [ %%next, %%loop ]
        %%next = add i8 %%i, %3$d
        %%more = icmp %1$s i8 %%next, %%bound
        br i1 %%more, label %%loop, label %%done
      done:
        ret void
      }
      """;

  @Property(tries = 300, seed = "1")
  void dominanceAndLoopsMeetTheirDefinitions(@ForAll long seed) {
    IrFunction function = randomBlocks(new Random(seed));
    FunctionAnalyses analyses = FunctionAnalyses.of(function);
    Graph<BasicBlock> graph = analyses.controlFlow();
    assertThat(graph.nodes()).containsExactlyElementsIn(function.blocks()).inOrder();
    boolean allLeave = function.blocks().stream().allMatch(block -> leaves(graph, block, null));
    for (BasicBlock a : function) {
      assertThat(graph.successors(a)).containsExactlyElementsIn(Set.copyOf(a.successors()));
      for (BasicBlock b : function) {
        boolean dominates = !reached(graph, function.entryBlock(), a).contains(b);
        assertThat(analyses.dominators().dominates(a, b)).isEqualTo(dominates);
        if (analyses.dominators().isReachable(a) && analyses.dominators().isReachable(b)) {
          assertThat(Graphs.reachableNodes(analyses.dominators().tree(), a).contains(b))
              .isEqualTo(dominates);
        }
        // An endless cycle is one more way out, which can only take post-dominators away.
        boolean postDominates = analyses.postDominators().postDominates(a, b);
        if (allLeave || postDominates) {
          assertThat(postDominates).isEqualTo(!leaves(graph, b, a));
        }
      }
    }
    checkLoops(function, analyses);
  }

  private static void checkLoops(IrFunction function, FunctionAnalyses analyses) {
    Graph<BasicBlock> backwards = Graphs.transpose(analyses.controlFlow());
    Set<BasicBlock> live = Graphs.reachableNodes(analyses.controlFlow(), function.entryBlock());
    for (BasicBlock header : live) {
      List<BasicBlock> latches =
          backwards.successors(header).stream()
              .filter(from -> live.contains(from) && analyses.dominators().dominates(header, from))
              .toList();
      NaturalLoop loop = analyses.loops().loopOf(header);
      assertThat(loop != null && loop.header() == header).isEqualTo(!latches.isEmpty());
      List<NaturalLoop> around =
          analyses.loops().all().stream().filter(each -> each.contains(header)).toList();
      assertThat(loop == null ? 0 : loop.depth()).isEqualTo(around.size());
      if (!latches.isEmpty()) {
        Set<BasicBlock> body = new HashSet<>(Set.of(header));
        latches.forEach(latch -> body.addAll(reached(backwards, latch, header)));
        body.retainAll(live);
        assertThat(loop.blocks()).containsExactlyElementsIn(body);
        assertThat(loop.latches()).containsExactlyElementsIn(latches);
        assertThat(loop.parent())
            .isEqualTo(around.size() < 2 ? null : around.get(around.size() - 2));
        loop.children().forEach(child -> assertThat(child.parent()).isSameInstanceAs(loop));
      }
    }
  }

  /** The loops have no preheader, so a guard is known only along the edge into them. */
  @Example
  void tripCountsAreThoseOfEveryRun() {
    int formulas = 0;
    for (String predicate : List.of("ne", "ult", "ule", "ugt", "uge", "slt", "sle", "sgt", "sge")) {
      for (int step : new int[] {1, -1, 2, -3}) {
        for (String guard : List.of("%guard", "true")) {
          String text = COUNTING.formatted(predicate, guard, step);
          IrFunction function = Bitloom.parse(text).function("f");
          TripCount count = FunctionAnalyses.of(function).loops().all().get(0).tripCount();
          formulas += count.formula().isPresent() ? 1 : 0;
          checkRuns(text, count, predicate, step, guard.equals("%guard"));
        }
      }
    }
    assertThat(formulas).isAtLeast(12);
  }

  private static void checkRuns(
      String text, TripCount count, String predicate, int step, boolean isGuarded) {
    TripFormula formula = count.formula().orElse(null);
    if (formula == null && count.maximum().isEmpty()) {
      return;
    }
    for (int inputs = 0; inputs < 1 << 16; inputs++) {
      byte start = (byte) inputs;
      byte bound = (byte) (inputs >> 8);
      if (isGuarded && !holds(predicate, start, bound)) {
        continue;
      }
      int runs = 1;
      while (runs <= 256 && holds(predicate, (byte) (start + runs * step), bound)) {
        runs++;
      }
      long expected =
          formula == null
              ? runs
              : formula
                  .evaluate(
                      input -> BigInteger.valueOf(input.name().equals("start") ? start : bound))
                  .longValue();
      if (runs != expected || runs > count.maximum().orElse(runs)) {
        assertWithMessage("%s runs from %s to %s in %s", runs, start, bound, text).fail();
      }
    }
  }

  private static boolean holds(String predicate, byte a, byte b) {
    int order = predicate.charAt(0) == 'u' ? Byte.compareUnsigned(a, b) : Byte.compare(a, b);
    if (predicate.equals("ne")) {
      return order != 0;
    }
    return order == 0 ? predicate.charAt(2) == 'e' : (order < 0) == (predicate.charAt(1) == 'l');
  }

  private static IrFunction randomBlocks(Random random) {
    int size = 2 + random.nextInt(7);
    StringBuilder text = new StringBuilder("define void @f(i1 %0) {\n");
    for (int i = 0; i < size; i++) {
      String first = "label %b" + (1 + random.nextInt(size - 1));
      String second = "label %b" + (1 + random.nextInt(size - 1));
      String choice = "br i1 %0, " + first + ", " + second;
      List<String> ends = List.of("ret void", "br " + first, choice, choice);
      text.append("b" + i + ":\n" + ends.get(random.nextInt(ends.size())) + "\n");
    }
    return Bitloom.parse(text + "}").function("f");
  }

  private static Set<BasicBlock> reached(Graph<BasicBlock> graph, BasicBlock from, BasicBlock cut) {
    List<BasicBlock> rest = graph.nodes().stream().filter(block -> block != cut).toList();
    return from == cut
        ? Set.of()
        : Graphs.reachableNodes(Graphs.inducedSubgraph(graph, rest), from);
  }

  private static boolean leaves(Graph<BasicBlock> graph, BasicBlock from, BasicBlock cut) {
    return reached(graph, from, cut).stream().anyMatch(block -> block.successors().isEmpty());
  }
}
