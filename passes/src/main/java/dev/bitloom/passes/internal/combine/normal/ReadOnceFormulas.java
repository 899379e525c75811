package dev.bitloom.passes.internal.combine.normal;

import dev.bitloom.analysis.internal.value.Immediates;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Value;
import dev.bitloom.passes.internal.combine.normal.TruthTables.Node;
import dev.bitloom.passes.internal.fold.FoldingBuilder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Searches for the cheapest formula with a given truth table that reads each leaf at most once.
 * Only such a formula is sure to be right when a leaf is undef. Parts of the old tree may be used
 * again.
 */
final class ReadOnceFormulas {
  private static final int IMPOSSIBLE = 1000;
  private static final Opcode[] OPERATORS = {Opcode.AND, Opcode.OR, Opcode.XOR};

  /** An existing value, or an operator and the tables of its operands; and what it costs. */
  private record Plan(int cost, @Nullable Value existing, Opcode opcode, long left, long right) {}

  private static final Plan NONE = new Plan(IMPOSSIBLE, null, Opcode.NONE, 0, 0);

  private final List<Node> nodes;
  private final List<Node> dying = new ArrayList<>();
  private final Map<Long, Plan> plans = new HashMap<>();
  private int constantLeaves;

  /** Takes the nodes of a tree, operands first and the root last. */
  ReadOnceFormulas(List<Node> nodes) {
    this.nodes = nodes;
    for (int i = nodes.size() - 1; i >= 0; i--) {
      Node node = nodes.get(i);
      if (node.operands().isEmpty()) {
        constantLeaves |= Immediates.isImmediate(node.value()) ? node.leaves() : 0;
      } else if (dying.isEmpty() || ((Instruction) node.value()).useCount() == dyingUses(node)) {
        dying.add(node);
      }
    }
  }

  private int dyingUses(Node used) {
    int uses = 0;
    for (Node user : dying) {
      uses += (user.operands().get(0) == used ? 1 : 0) + (user.operands().get(1) == used ? 1 : 0);
    }
    return uses;
  }

  /** Builds the root's formula if that takes fewer instructions than die; else returns null. */
  @Nullable Value buildIfSmaller(Node root, FoldingBuilder builder) {
    return cheapest(root.table()).cost < dying.size()
        ? build(root.table(), root.value().type(), builder)
        : null;
  }

  private Value build(long table, Type type, FoldingBuilder builder) {
    if (support(table) == 0) {
      return Constants.integer(type, table);
    }
    Plan plan = cheapest(table);
    if (plan.existing != null) {
      return plan.existing;
    }
    Value left = build(plan.left, type, builder);
    return builder.binary(plan.opcode, left, build(plan.right, type, builder));
  }

  private Plan cheapest(long table) {
    int leaves = support(table);
    if (leaves == 0) {
      return new Plan(0, null, Opcode.NONE, 0, 0);
    }
    if (!plans.containsKey(table)) {
      Plan plain = unnegated(table, leaves);
      Plan opposite = unnegated(~table, leaves);
      plans.put(table, orNegation(plain, opposite, table, leaves));
      plans.put(~table, orNegation(opposite, plain, ~table, leaves));
    }
    return plans.getOrDefault(table, NONE);
  }

  private Plan orNegation(Plan plain, Plan opposite, long table, int leaves) {
    int cost = opposite.cost + operatorCost(leaves);
    return plain.cost <= cost ? plain : new Plan(cost, null, Opcode.XOR, ~table, -1);
  }

  private int operatorCost(int leaves) {
    return (leaves & ~constantLeaves) == 0 ? 0 : 1;
  }

  /** The cheapest formula that exists already, or splits the leaves between two operands. */
  private Plan unnegated(long table, int leaves) {
    Plan best = NONE;
    for (Node node : nodes) {
      if (node.table() == table
          && node.readsOnce()
          && node.leaves() == leaves
          && keptAlive(node) < best.cost) {
        best = new Plan(keptAlive(node), node.value(), Opcode.NONE, 0, 0);
      }
    }
    int others = leaves & (leaves - 1);
    for (int right = others; right != 0; right = (right - 1) & others) {
      int left = leaves & ~right;
      for (Opcode opcode : OPERATORS) {
        long a = project(opcode, table, right);
        long b = project(opcode, table, left) ^ (opcode == Opcode.XOR ? -(table & 1) : 0);
        if (TruthTables.apply(opcode, a, b) == table) {
          best = better(best, opcode, a, b, leaves);
          best = opcode == Opcode.XOR ? better(best, opcode, ~a, ~b, leaves) : best;
        }
      }
    }
    return best;
  }

  private Plan better(Plan best, Opcode opcode, long a, long b, int leaves) {
    int cost = cheapest(a).cost + cheapest(b).cost + operatorCost(leaves);
    return cost < best.cost ? new Plan(cost, null, opcode, a, b) : best;
  }

  /** How many instructions would die but for a use of this one. */
  private int keptAlive(Node node) {
    for (Node other : dying) {
      if (other == node) {
        return 1 + keptAlive(node.operands().get(0)) + keptAlive(node.operands().get(1));
      }
    }
    return 0;
  }

  /** What one operand of the operator must be, if the other reads just the removed leaves. */
  private static long project(Opcode opcode, long table, int removed) {
    long result = table;
    for (int rest = removed; rest != 0; rest &= rest - 1) {
      int leaf = Integer.numberOfTrailingZeros(rest);
      long low = cofactor(result, leaf, false);
      long high = cofactor(result, leaf, true);
      result = opcode == Opcode.AND ? low | high : opcode == Opcode.OR ? low & high : low;
    }
    return result;
  }

  private static long cofactor(long table, int leaf, boolean truth) {
    int distance = 1 << leaf;
    long low = (truth ? table >>> distance : table) & ~TruthTables.LEAVES[leaf];
    return low | low << distance;
  }

  /** The leaves that a table depends on. */
  private static int support(long table) {
    int leaves = 0;
    for (int leaf = 0; leaf < TruthTables.LEAVES.length; leaf++) {
      leaves |= cofactor(table, leaf, false) != table ? 1 << leaf : 0;
    }
    return leaves;
  }
}
