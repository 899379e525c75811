package dev.bitloom.ir.internal.cfg;

import java.util.Arrays;
import java.util.function.IntPredicate;

/**
 * Finds iterated dominance frontiers: where the definitions in some nodes meet others. A query
 * costs about as much as the frontier edges that it crosses, however large the graph is, so one
 * instance serves any number of variables.
 *
 * <p>The frontier of x is the targets no deeper than x of the edges that leave x's subtree. A
 * subtree is a run of the tree's pre-order, so a tree of minimum depths over the edges, in that
 * order, leads straight to them. Edges are struck out as a query finds them, and put back after it.
 */
public final class IteratedFrontiers {
  private static final int NONE = Integer.MAX_VALUE;

  private final Dominators tree;

  /** By place in the pre-order: the first edge, and the place after the subtree. */
  private final int[] edgeStarts;

  private final int[] subtreeEnds;
  private final int[] targets;
  private final int leafBase;
  private final int[] leastDepths;
  private final int[] struck;
  private final int[] queue;
  private final int[] queuedIn;
  private final int[] foundIn;
  private final int[] found;
  private int query;
  private int struckCount;

  public IteratedFrontiers(Dominators tree) {
    this.tree = tree;
    Digraph graph = tree.graph();
    int count = graph.reachableCount();
    edgeStarts = new int[count + 1];
    subtreeEnds = new int[count];
    int[] edges = new int[count];
    int edgeCount = 0;
    for (int place = 0; place < count; place++) {
      int node = tree.preOrder(place);
      for (int i = 0; i < graph.successorCount(node); i++) {
        if (tree.parent(graph.successor(node, i)) != node) {
          edges = edgeCount < edges.length ? edges : Arrays.copyOf(edges, 2 * edgeCount);
          edges[edgeCount++] = graph.successor(node, i);
        }
      }
      edgeStarts[place + 1] = edgeCount;
      subtreeEnds[place] = place + tree.subtreeSize(node);
    }
    targets = edges;
    leafBase = Integer.highestOneBit(Math.max(1, 2 * edgeCount - 1));
    leastDepths = new int[2 * leafBase];
    Arrays.fill(leastDepths, NONE);
    for (int edge = 0; edge < edgeCount; edge++) {
      restore(edge);
    }
    struck = new int[edgeCount];
    queue = new int[count];
    found = new int[count];
    queuedIn = new int[graph.size()];
    foundIn = new int[graph.size()];
  }

  /**
   * The iterated frontier of the first {@code count} of {@code nodes}, in ascending order. A node
   * that {@code wanted} refuses is left out, and so is what only it would have led to.
   */
  public int[] of(int[] nodes, int count, IntPredicate wanted) {
    query++;
    int queued = 0;
    int foundCount = 0;
    for (int i = 0; i < count; i++) {
      queued = enqueue(nodes[i], queued);
    }
    for (int next = 0; next < queued; next++) {
      int place = tree.placeOf(queue[next]);
      int seen = struckCount;
      int depth = tree.depth(queue[next]);
      strike(1, 0, leafBase, edgeStarts[place], edgeStarts[subtreeEnds[place]], depth);
      for (; seen < struckCount; seen++) {
        int target = targets[struck[seen]];
        if (foundIn[target] != query) {
          foundIn[target] = query;
          if (wanted.test(target)) {
            found[foundCount++] = target;
            queued = enqueue(target, queued);
          }
        }
      }
    }
    while (struckCount > 0) {
      restore(struck[--struckCount]);
    }
    int[] result = Arrays.copyOf(found, foundCount);
    Arrays.sort(result);
    return result;
  }

  private int enqueue(int node, int queued) {
    if (queuedIn[node] == query || tree.placeOf(node) < 0) {
      return queued;
    }
    queuedIn[node] = query;
    queue[queued] = node;
    return queued + 1;
  }

  /** Strikes out the edges in [from, to) whose targets are at most this deep. */
  private void strike(int cell, int low, int high, int from, int to, int depth) {
    if (leastDepths[cell] > depth || high <= from || to <= low) {
      return;
    }
    if (cell >= leafBase) {
      leastDepths[cell] = NONE;
      struck[struckCount++] = low;
      return;
    }
    int middle = (low + high) >>> 1;
    strike(2 * cell, low, middle, from, to, depth);
    strike(2 * cell + 1, middle, high, from, to, depth);
    leastDepths[cell] = Math.min(leastDepths[2 * cell], leastDepths[2 * cell + 1]);
  }

  private void restore(int edge) {
    int depth = tree.depth(targets[edge]);
    for (int cell = leafBase + edge; cell > 0 && leastDepths[cell] > depth; cell >>= 1) {
      leastDepths[cell] = depth;
    }
  }
}
