package dev.bitloom.passes.internal.rules;

import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Value;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The rules for one kind of root. For each operand and each kind of value, a bit set holds the
 * rules that allow that kind there, so three look-ups stand for every rule's first tests.
 */
final class RuleIndex {
  private static final int OPERANDS = 3;
  private static final int ROW = 2 + 2 * OPERANDS;

  /** Filled on first use. A race only builds an index twice, since its fields are final. */
  private static final @Nullable RuleIndex[] BY_KIND = new RuleIndex[RuleTables.KINDS];

  private final String table;
  private final int simplifications;
  private final int interchangeable;
  private final long[][][] allowed = new long[OPERANDS][RuleTables.KINDS][];

  private RuleIndex(int kind) {
    table = RuleTables.table(kind);
    simplifications = RuleTables.simplifications(kind);
    interchangeable = RuleTables.firstInterchangeable(kind);
    for (int operand = 0; operand < OPERANDS; operand++) {
      index(allowed[operand], 2 + 2 * operand);
    }
  }

  private void index(long[][] byKind, int column) {
    long[] any = new long[(size() + Long.SIZE - 1) / Long.SIZE];
    for (int row = 0; row < size(); row++) {
      if (table.charAt(row * ROW + column) == RuleTables.ANY) {
        any[row / Long.SIZE] |= 1L << row;
      }
    }
    Arrays.fill(byKind, any);
    for (int i = 0; i < 2 * size(); i++) {
      int row = i / 2;
      int kind = table.charAt(row * ROW + column + i % 2);
      if (kind != RuleTables.ANY) {
        byKind[kind] = byKind[kind] == any ? any.clone() : byKind[kind];
        byKind[kind][row / Long.SIZE] |= 1L << row;
      }
    }
  }

  private int size() {
    return table.length() / ROW;
  }

  /** The result of the first rule that fires, among the simplifications or among the rest. */
  static @Nullable Value apply(Rewriter rewriter, Instruction root, boolean simplify) {
    int kind = RuleTables.kind(root);
    if (kind == RuleTables.ANY) {
      return null;
    }
    RuleIndex index = BY_KIND[kind];
    if (index == null) {
      index = new RuleIndex(kind);
      BY_KIND[kind] = index;
    }
    return simplify
        ? index.tryRows(rewriter, root, 0, index.simplifications)
        : index.tryRows(rewriter, root, index.simplifications, index.size());
  }

  private @Nullable Value tryRows(Rewriter rewriter, Instruction root, int from, int to) {
    int first = kind(root, 0);
    int second = kind(root, 1);
    int third = kind(root, 2);
    for (int word = from / Long.SIZE; word * Long.SIZE < to; word++) {
      long rows = candidates(word, first, second, third);
      if (interchangeable >= 0) {
        rows |=
            interchangeable == 0
                ? candidates(word, second, first, third)
                : candidates(word, first, third, second);
      }
      for (; rows != 0; rows &= rows - 1) {
        int row = word * Long.SIZE + Long.numberOfTrailingZeros(rows);
        if (row >= from && row < to) {
          Value result =
              RuleTables.apply(
                  table.charAt(row * ROW), table.charAt(row * ROW + 1), rewriter, root);
          if (result != null) {
            return result;
          }
        }
      }
    }
    return null;
  }

  private long candidates(int word, int first, int second, int third) {
    return allowed[0][first][word] & allowed[1][second][word] & allowed[2][third][word];
  }

  private static int kind(Instruction root, int operand) {
    return operand < root.operandCount() ? RuleTables.kind(root.operand(operand)) : RuleTables.ANY;
  }
}
