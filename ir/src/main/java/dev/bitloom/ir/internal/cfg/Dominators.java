package dev.bitloom.ir.internal.cfg;

import java.util.Arrays;

/**
 * The dominator tree of a {@link Digraph}, by Lengauer and Tarjan's method with path compression.
 * As in LLVM, an unreachable node is dominated by every node and dominates no reachable one.
 */
public class Dominators {
  private final Digraph graph;
  private final int[] parents;
  private final int[] depths;

  /** The tree in pre-order: a node's subtree is the run of its size from its place. */
  private final int[] order;

  private final int[] places;
  private final int[] subtreeSizes;

  /** How many edges enter each node from nodes that it does not dominate. */
  private final int[] entryEdges;

  public Dominators(Digraph graph) {
    this.graph = graph;
    int size = graph.size();
    int count = graph.reachableCount();
    parents = new int[size];
    depths = new int[size];
    order = new int[count];
    places = new int[size];
    subtreeSizes = new int[size];
    entryEdges = new int[size];
    Arrays.fill(parents, -1);
    Arrays.fill(places, -1);
    if (count > 0) {
      int[] dominator = new Solver(graph).solve();
      for (int i = count - 1; i > 0; i--) {
        int node = graph.preOrder[i];
        parents[node] = graph.preOrder[dominator[i]];
        subtreeSizes[parents[node]] += ++subtreeSizes[node];
      }
      subtreeSizes[0]++;
      layOut();
      countEntryEdges();
    }
  }

  /** Siblings go in reverse post-order, so that a walk meets a join after the arms before it. */
  private void layOut() {
    int[] nextFree = new int[places.length];
    places[0] = 0;
    nextFree[0] = 1;
    for (int i = 1; i < order.length; i++) {
      int node = graph.reversePostOrder(i);
      int parent = parents[node];
      depths[node] = depths[parent] + 1;
      places[node] = nextFree[parent];
      nextFree[parent] += subtreeSizes[node];
      nextFree[node] = places[node] + 1;
      order[places[node]] = node;
    }
  }

  private void countEntryEdges() {
    for (int node : order) {
      for (int i = graph.predecessorCount(node) - 1; i >= 0; i--) {
        entryEdges[node] += dominates(node, graph.predecessor(node, i)) ? 0 : 1;
      }
    }
  }

  public Digraph graph() {
    return graph;
  }

  /** The closest strict dominator; -1 for the entry and for unreachable nodes. */
  public final int parent(int node) {
    return parents[node];
  }

  public final int depth(int node) {
    return depths[node];
  }

  /** How many reachable nodes this one dominates, itself included. */
  public final int subtreeSize(int node) {
    return subtreeSizes[node];
  }

  /** The node at a place, below the graph's {@code reachableCount()}, in the tree's pre-order. */
  public final int preOrder(int place) {
    return order[place];
  }

  /** A node's place in the tree's pre-order; -1 if it is unreachable. */
  public final int placeOf(int node) {
    return places[node];
  }

  /** Whether every path from the entry to {@code b} has {@code a} on it, perhaps as its end. */
  public final boolean dominates(int a, int b) {
    return places[b] < 0 || (places[a] <= places[b] && places[b] < places[a] + subtreeSizes[a]);
  }

  /** Whether every path to {@code node} takes the edge, which must be the only one of its kind. */
  public final boolean edgeDominates(int from, int to, int node) {
    return places[node] < 0 || (dominates(to, node) && isOnlyWayIn(from, to));
  }

  /** Whether {@code to} is always first reached by a single edge, the one from {@code from}. */
  public final boolean isOnlyWayIn(int from, int to) {
    return parents[to] == from && entryEdges[to] == 1;
  }

  /** Works on places in the graph's depth-first order, not on nodes. */
  private static final class Solver {
    private final Digraph graph;
    private final int[] semi;
    private final int[] ancestor;
    private final int[] best;
    private final int[] path;

    Solver(Digraph graph) {
      int count = graph.reachableCount();
      this.graph = graph;
      semi = new int[count];
      ancestor = Arrays.copyOf(graph.searchParent, count);
      best = new int[count];
      path = new int[count];
      for (int i = 0; i < count; i++) {
        semi[i] = i;
        best[i] = i;
      }
    }

    int[] solve() {
      int count = semi.length;
      // Until a place is reached, its entry heads the list of those whose semidominator it is.
      int[] bucket = new int[count];
      int[] dominator = new int[count];
      for (int w = count - 1; w >= 0; w--) {
        for (int v = bucket[w]; v != 0; v = bucket[v]) {
          int u = lowest(v, w);
          dominator[v] = semi[u] < semi[v] ? u : w;
        }
        if (w > 0) {
          int node = graph.preOrder[w];
          for (int i = graph.predecessorCount(node) - 1; i >= 0; i--) {
            int v = graph.preOrderIndex[graph.predecessor(node, i)];
            if (v >= 0) {
              semi[w] = Math.min(semi[w], semi[lowest(v, w)]);
            }
          }
          bucket[w] = bucket[semi[w]];
          bucket[semi[w]] = w;
        }
      }
      for (int w = 1; w < count; w++) {
        if (dominator[w] != semi[w]) {
          dominator[w] = dominator[dominator[w]];
        }
      }
      return dominator;
    }

    /**
     * Of {@code v} and its ancestors beyond {@code limit}, the one with the least semidominator.
     */
    private int lowest(int v, int limit) {
      if (v <= limit) {
        return v;
      }
      int length = 0;
      for (int u = v; ancestor[u] > limit; u = ancestor[u]) {
        path[length++] = u;
      }
      while (length > 0) {
        int u = path[--length];
        int above = ancestor[u];
        if (semi[best[above]] < semi[best[u]]) {
          best[u] = best[above];
        }
        ancestor[u] = ancestor[above];
      }
      return best[v];
    }
  }
}
