package dev.bitloom.passes.internal.combine.normal;

import dev.bitloom.analysis.internal.value.Logic;
import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Value;
import dev.bitloom.passes.internal.combine.Combiner;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the truth table of a tree of and, or and xor, and replaces the tree if a smaller formula
 * has the same table. A table has a bit for each assignment to at most six leaves.
 */
public final class TruthTables {
  /** The table of each leaf. */
  static final long[] LEAVES = {
    0xAAAAAAAAAAAAAAAAL, 0xCCCCCCCCCCCCCCCCL, 0xF0F0F0F0F0F0F0F0L,
    0xFF00FF00FF00FF00L, 0xFFFF0000FFFF0000L, 0xFFFFFFFF00000000L
  };

  private static final int MAX_DEPTH = 4;
  private static final int MAX_NODES = 16;

  /**
   * A value of the tree.
   *
   * @param leaves the leaves that it reads, as a bit set
   * @param readsOnce whether it reads none of them twice
   */
  record Node(Value value, long table, int leaves, boolean readsOnce, List<Node> operands) {}

  private final List<Node> nodes = new ArrayList<>();
  private int leafCount;
  private int negations;
  private boolean cutShort;

  private TruthTables() {}

  public static @Nullable Value minimize(Combiner combiner, Instruction root) {
    if (!root.operand(0).opcode().isBitwise() && !root.operand(1).opcode().isBitwise()) {
      return null;
    }
    for (int depth = 2; depth <= MAX_DEPTH; depth++) {
      TruthTables tree = new TruthTables();
      Node top = tree.visit(root, depth);
      if (top == null) {
        return null;
      }
      // With no leaf twice and little to negate, each operator is needed.
      if (!top.readsOnce || tree.negations > 1) {
        Value smaller = new ReadOnceFormulas(tree.nodes).buildIfSmaller(top, combiner.build());
        if (smaller != null) {
          return smaller;
        }
      }
      if (!tree.cutShort) {
        break;
      }
    }
    return null;
  }

  /** Adds a value after its operands, or returns null if the tree is too large. */
  private @Nullable Node visit(Value value, int depth) {
    for (Node node : nodes) {
      if (node.value == value) {
        return node;
      }
    }
    ApInt constant = Constants.intValue(value);
    if (constant != null && constant.isAllOnes()) {
      negations++;
      return new Node(value, -1, 0, true, List.of());
    }
    boolean isLogic = value instanceof Instruction && value.opcode().isBitwise();
    boolean isNot = isLogic && Logic.notOperand(value) != null && depth >= 0;
    if (!isLogic || (depth <= 0 && !isNot)) {
      cutShort |= isLogic;
      return leafCount == LEAVES.length
          ? null
          : add(new Node(value, LEAVES[leafCount], 1 << leafCount++, true, List.of()));
    }
    // A `not` takes no depth, unless it is one of a chain.
    int below = isNot && Logic.notOperand(value.operand(0)) == null ? depth : depth - 1;
    Node left = visit(value.operand(0), below);
    Node right = left == null ? null : visit(value.operand(1), below);
    if (left == null || right == null || nodes.size() >= MAX_NODES) {
      return null;
    }
    boolean readsOnce = left.readsOnce && right.readsOnce && (left.leaves & right.leaves) == 0;
    long table = apply(value.opcode(), left.table, right.table);
    return add(new Node(value, table, left.leaves | right.leaves, readsOnce, List.of(left, right)));
  }

  private Node add(Node node) {
    nodes.add(node);
    return node;
  }

  static long apply(Opcode opcode, long a, long b) {
    return opcode == Opcode.AND ? a & b : opcode == Opcode.OR ? a | b : a ^ b;
  }
}
