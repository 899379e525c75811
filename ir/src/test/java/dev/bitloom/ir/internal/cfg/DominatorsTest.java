package dev.bitloom.ir.internal.cfg;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import java.util.ArrayDeque;
import java.util.Random;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Holds the fast algorithms against the definitions, on seeded random graphs. */
final class DominatorsTest {
  private static Digraph randomGraph(Random random) {
    int size = 1 + random.nextInt(14);
    int[] starts = new int[size + 1];
    for (int node = 0; node < size; node++) {
      starts[node + 1] = starts[node] + random.nextInt(4);
    }
    return new Digraph(starts, random.ints(starts[size], 0, size).toArray());
  }

  private static boolean reachesAvoiding(Digraph graph, int goal, int avoided) {
    boolean[] seen = new boolean[graph.size()];
    ArrayDeque<Integer> work = new ArrayDeque<>();
    work.add(0);
    while (!work.isEmpty()) {
      int node = work.pop();
      if (node != avoided && !seen[node]) {
        seen[node] = true;
        IntStream.range(0, graph.successorCount(node))
            .forEach(i -> work.add(graph.successor(node, i)));
      }
    }
    return seen[goal];
  }

  @Test
  void dominanceIsLyingOnEveryPath() {
    Random random = new Random(1);
    for (int round = 0; round < 1000; round++) {
      Digraph graph = randomGraph(random);
      Dominators tree = new Dominators(graph);
      for (int a = 0; a < graph.size(); a++) {
        for (int b = 0; b < graph.size(); b++) {
          assertWithMessage("round %s: %s over %s", round, a, b)
              .that(tree.dominates(a, b))
              .isEqualTo(!reachesAvoiding(graph, b, a));
        }
        int below = 0;
        for (int child = 0; child < graph.size(); child++) {
          below += tree.parent(child) == a ? tree.subtreeSize(child) : 0;
        }
        assertThat(tree.subtreeSize(a)).isEqualTo(graph.isReachable(a) ? below + 1 : 0);
      }
    }
  }

  @Test
  void iteratedFrontierIsTheClosureOfTheFrontier() {
    Random random = new Random(2);
    for (int round = 0; round < 500; round++) {
      Digraph graph = randomGraph(random);
      Dominators tree = new Dominators(graph);
      IteratedFrontiers frontiers = new IteratedFrontiers(tree);
      for (int query = 0; query < 3; query++) {
        int[] nodes = random.ints(2, 0, graph.size()).toArray();
        assertThat(frontiers.of(nodes, 2, node -> true)).isEqualTo(closure(tree, nodes));
      }
    }
  }

  private static int[] closure(Dominators tree, int[] nodes) {
    Digraph graph = tree.graph();
    TreeSet<Integer> result = new TreeSet<>();
    ArrayDeque<Integer> work = new ArrayDeque<>(IntStream.of(nodes).boxed().toList());
    while (!work.isEmpty()) {
      int x = work.pop();
      for (int y = 0; y < graph.size(); y++) {
        for (int i = 0; i < graph.predecessorCount(y); i++) {
          int from = graph.predecessor(y, i);
          boolean leaves = tree.dominates(x, from) && (x == y || !tree.dominates(x, y));
          if (graph.isReachable(from) && leaves && result.add(y)) {
            work.add(y);
          }
        }
      }
    }
    return result.stream().mapToInt(Integer::intValue).toArray();
  }

  @Test
  void longChainNeedsNoStack() {
    int size = 300_000;
    int[] starts =
        IntStream.rangeClosed(0, size).map(node -> 2 * Math.min(node, size - 1)).toArray();
    int[] edges = IntStream.range(0, starts[size]).map(e -> e % 2 == 0 ? e / 2 + 1 : 1).toArray();
    assertThat(new Dominators(new Digraph(starts, edges)).depth(size - 1)).isEqualTo(size - 1);
  }
}
