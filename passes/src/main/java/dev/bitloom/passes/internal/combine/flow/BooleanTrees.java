package dev.bitloom.passes.internal.combine.flow;

import static dev.bitloom.ir.Opcode.AND;
import static dev.bitloom.ir.Opcode.OR;
import static dev.bitloom.ir.Opcode.SELECT;
import static dev.bitloom.ir.Opcode.XOR;

import dev.bitloom.analysis.internal.value.Immediates;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Value;
import dev.bitloom.passes.internal.combine.Combiner;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Shrinks a tree of boolean selects and logic over at most three conditions. It tabulates the tree
 * for each condition being false, true or poison, and looks for one instruction that refines the
 * table.
 */
public final class BooleanTrees {
  private static final int MAX_LEAVES = 3;
  private static final int ROWS = 27;
  private static final int ALL_ROWS = (1 << ROWS) - 1;
  private static final int MAX_DEPTH = 4;

  /**
   * A value's table: sets of rows, as bits.
   *
   * @param leaves the conditions that it depends on, as bits
   */
  private record Table(Value value, int ones, int poison, int leaves) {}

  private final Combiner combiner;
  private final Instruction root;
  private final List<Table> leaves = new ArrayList<>();
  private final List<Table> terms = new ArrayList<>();

  private boolean repeatsLeaf;

  private BooleanTrees(Combiner combiner, Instruction root) {
    this.combiner = combiner;
    this.root = root;
  }

  public static @Nullable Value shrink(Combiner combiner, Instruction root) {
    if (!root.type().isBoolOrBoolVector() || !isNode(root)) {
      return null;
    }
    for (int depth = MAX_DEPTH; depth > 1; depth--) {
      BooleanTrees tree = new BooleanTrees(combiner, root);
      Table goal = tree.tabulate(root, depth);
      if (goal != null) {
        return tree.repeatsLeaf ? tree.search(goal) : null;
      }
    }
    return null;
  }

  private static boolean isNode(Value value) {
    return value instanceof Instruction
        && value.flags() == Flags.NONE
        && (value.opcode().isBitwise()
            || (value.opcode() == SELECT && value.operand(0).type() == value.type()));
  }

  private @Nullable Table tabulate(Value value, int depth) {
    if (Constants.isZero(value) || Immediates.isAllOnes(value)) {
      return new Table(value, Constants.isZero(value) ? 0 : ALL_ROWS, 0, 0);
    }
    if (depth == 0 || !isNode(value)) {
      return value instanceof Constant ? null : leaf(value);
    }
    Table a = tabulate(value.operand(0), depth - 1);
    Table b = tabulate(value.operand(1), depth - 1);
    Table c = value.opcode() == SELECT ? tabulate(value.operand(2), depth - 1) : b;
    if (a == null || b == null || c == null) {
      return null;
    }
    Table table = apply(value, value.opcode(), a, b, c);
    if (value != root) {
      terms.add(table);
    }
    return table;
  }

  private @Nullable Table leaf(Value value) {
    for (Table known : leaves) {
      boolean isInverse = areInverse(known.value, value);
      if (known.value == value || isInverse) {
        repeatsLeaf = true;
        Table table =
            isInverse
                ? new Table(value, ~known.ones & ALL_ROWS, known.poison, known.leaves)
                : known;
        terms.add(table);
        return table;
      }
    }
    if (leaves.size() == MAX_LEAVES) {
      return null;
    }
    int period = leaves.isEmpty() ? 1 : leaves.size() == 1 ? 3 : 9;
    int ones = 0;
    int poison = 0;
    for (int row = 0; row < ROWS; row++) {
      ones |= (row / period % 3 == 1 ? 1 : 0) << row;
      poison |= (row / period % 3 == 2 ? 1 : 0) << row;
    }
    Table table = new Table(value, ones, poison, 1 << leaves.size());
    leaves.add(table);
    terms.add(table);
    return table;
  }

  private static boolean areInverse(Value a, Value b) {
    return a.opcode().isCompare()
        && a.opcode() == b.opcode()
        && a.flags() == b.flags()
        && ((a.operand(0) == b.operand(0)
                && a.operand(1) == b.operand(1)
                && a.predicate() == b.predicate().inverse())
            || (a.operand(0) == b.operand(1)
                && a.operand(1) == b.operand(0)
                && a.predicate() == b.predicate().swapped().inverse()));
  }

  private static Table apply(Value value, Opcode opcode, Table a, Table b, Table c) {
    int ones =
        switch (opcode) {
          case AND -> a.ones & b.ones;
          case OR -> a.ones | b.ones;
          case XOR -> a.ones ^ b.ones;
          default -> (a.ones & b.ones) | (~a.ones & c.ones);
        };
    int poison =
        a.poison | (opcode == SELECT ? (a.ones & b.poison) | (~a.ones & c.poison) : b.poison);
    return new Table(value, ones, poison, a.leaves | b.leaves | c.leaves);
  }

  private static boolean refines(Table candidate, Table goal) {
    return (((candidate.ones ^ goal.ones) | candidate.poison) & ~goal.poison) == 0;
  }

  /**
   * No condition may reach the result twice, since an undef one could then be seen both ways. The
   * result repeats none at its top, so this fold never finds anything in it again.
   */
  private @Nullable Value search(Table goal) {
    terms.sort(Comparator.comparingInt(term -> Integer.bitCount(term.leaves)));
    terms.add(0, new Table(root.type().zero(), 0, 0, 0));
    terms.add(1, new Table(Constants.bool(root.type(), true), ALL_ROWS, 0, 0));
    for (Table term : terms) {
      if (refines(term, goal)) {
        return term.value;
      }
    }
    for (Opcode opcode : List.of(AND, OR, XOR, SELECT)) {
      Value built = search(goal, opcode);
      if (built != null) {
        return built;
      }
    }
    return null;
  }

  private @Nullable Value search(Table goal, Opcode opcode) {
    for (Table a : terms) {
      for (Table b : a.leaves == 0 ? List.<Table>of() : terms) {
        for (Table c : opcode == SELECT ? terms : List.of(terms.get(0))) {
          if ((a.leaves & b.leaves) == 0
              && ((a.leaves | b.leaves) & c.leaves) == 0
              && refines(apply(root, opcode, a, b, c), goal)
              && isSimpler(a, b, c)) {
            return opcode == SELECT
                ? combiner.build().select(a.value, b.value, c.value)
                : combiner.build().binary(opcode, a.value, b.value);
          }
        }
      }
    }
    return null;
  }

  /** Whether one of the root's operands is left out, so that the result is not the root again. */
  private boolean isSimpler(Table a, Table b, Table c) {
    for (Value operand : root.operands()) {
      if (operand instanceof Instruction
          && operand != a.value
          && operand != b.value
          && operand != c.value) {
        return true;
      }
    }
    return false;
  }
}
