package dev.bitloom.passes.internal.rules;

import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The rules and folds for one kind of root, with what each needs of its predicate, of its operands'
 * kinds and of the {@link Outlines}. {@code IndexWriter} lays the rows out.
 */
final class RuleIndex {
  static final int OPERANDS = 3;

  // The columns of a row, and those of each of its conditions.
  private static final int ADDRESS = 1;
  private static final int PREDICATE = 3;
  private static final int ROOT = 4;
  private static final int CONDITIONS = 5;
  private static final int OUTLINE = 1;
  private static final int KINDS = 3;

  private static final int[] NOTHING = {};

  /** Filled on first use. A race only builds an index twice, since its fields are final. */
  private static final @Nullable RuleIndex[] BY_KIND = new RuleIndex[RuleTables.KINDS];

  /** What the index sees of an instruction. */
  static final class Look {
    /** Its code, or -1 for a root that is no compare. */
    private final int predicate;

    private final int outline;
    private final int[] operandKinds;
    private final int[] operandOutlines;
    private final long firstKinds;
    private final long secondKinds;

    Look(int predicate, int outline, int[] operandKinds, int[] operandOutlines) {
      this.predicate = predicate;
      this.outline = outline;
      this.operandKinds = operandKinds;
      this.operandOutlines = operandOutlines;
      this.firstKinds = kindBits(0);
      this.secondKinds = kindBits(1);
    }

    /** A bit for each kind that an operand counts as. */
    private long kindBits(int operand) {
      int found = operandKinds[operand];
      boolean isConstant =
          found != RuleTables.ANY && (operandOutlines[operand] & RuleTables.INSTRUCTION) == 0;
      return 1L << found
          | (isConstant ? 1L << RuleTables.CONSTANT : 0)
          | (RuleTables.isCall(found) ? 1L << RuleTables.CALL : 0);
    }

    /** The look with an operand and the next one swapped. */
    private Look swapped(int operand) {
      return new Look(
          predicate < 0 ? predicate : PredicateCodes.swapped(predicate),
          outline,
          swapped(operandKinds, operand),
          swapped(operandOutlines, operand));
    }

    private static int[] swapped(int[] values, int index) {
      int[] copy = Arrays.copyOf(values, values.length);
      copy[index] = values[index + 1];
      copy[index + 1] = values[index];
      return copy;
    }
  }

  private final char[] table;
  private final int[] rows;
  private final boolean isCall;

  /**
   * For each row, a bit for each kind that its first and its second operand may have. Kinds share
   * bits, so these only spare most rows the full test.
   */
  private final long[] kindsAllowed;

  /** The operand that can change places with the next one, or -1. */
  private final int interchangeable;

  private RuleIndex(int kind) {
    isCall = RuleTables.isCall(kind);
    // What is written for any call comes after an intrinsic's own.
    String shared = isCall && kind != RuleTables.CALL ? RuleTables.table(RuleTables.CALL) : "";
    table = RuleTables.table(kind).concat(shared).toCharArray();
    interchangeable = RuleTables.firstInterchangeable(kind);
    int[] starts = new int[table.length / CONDITIONS];
    int count = 0;
    for (int cell = 0; cell < table.length; ) {
      starts[count++] = cell;
      int conditions = table[cell + CONDITIONS];
      for (cell += CONDITIONS + 1; conditions > 0; conditions--) {
        cell = afterCondition(cell);
      }
    }
    rows = Arrays.copyOf(starts, count);
    kindsAllowed = new long[2 * count];
    for (int i = 0; i < kindsAllowed.length; i++) {
      kindsAllowed[i] = kindsAllowed(rows[i / 2], i % 2);
    }
  }

  private long kindsAllowed(int row, int operand) {
    int cell = row + CONDITIONS + 1;
    for (int left = table[row + CONDITIONS]; left > 0; left--, cell = afterCondition(cell)) {
      if (table[cell] == operand && table[cell + KINDS] > 0) {
        long bits = 0;
        for (int kind = cell + KINDS + 1; kind < afterCondition(cell); kind++) {
          bits |= 1L << table[kind];
        }
        return bits;
      }
    }
    return -1;
  }

  static RuleIndex of(int kind) {
    RuleIndex index = BY_KIND[kind];
    if (index == null) {
      index = new RuleIndex(kind);
      BY_KIND[kind] = index;
    }
    return index;
  }

  static int kind(Value value) {
    Opcode opcode = value.opcode();
    if (opcode == Opcode.CALL) {
      return RuleTables.KIND_BY_INTRINSIC[Intrinsic.of(value).ordinal()];
    }
    return opcode == Opcode.NONE && value instanceof Constant
        ? RuleTables.CONSTANT
        : RuleTables.KIND_BY_OPCODE[opcode.ordinal()];
  }

  /** Whether rules match this kind, and so may look at what its operands are made of. */
  static boolean isInRules(int kind) {
    return kind > RuleTables.CALL && kind < RuleTables.RULE_KINDS;
  }

  /**
   * For each stage, what may match; with no look, all that there is. Each is given by its class and
   * its number there, in the two halves of an int.
   */
  int[][] select(@Nullable Look look) {
    Look swapped = look == null || interchangeable < 0 ? null : look.swapped(interchangeable);
    int[][] stages = new int[RuleTables.STAGES][];
    Arrays.fill(stages, NOTHING);
    int last = -1;
    for (int i = 0; i < rows.length; i++) {
      long first = kindsAllowed[2 * i];
      long second = kindsAllowed[2 * i + 1];
      int row = rows[i];
      boolean isAdmitted =
          look == null
              || ((first & look.firstKinds) != 0
                  && (second & look.secondKinds) != 0
                  && admits(row, look))
              || (swapped != null
                  && (first & swapped.firstKinds) != 0
                  && (second & swapped.secondKinds) != 0
                  && admits(row, swapped));
      if (isAdmitted && word(row + ADDRESS) != last) {
        last = word(row + ADDRESS);
        int[] chosen = Arrays.copyOf(stages[table[row]], stages[table[row]].length + 1);
        chosen[chosen.length - 1] = last;
        stages[table[row]] = chosen;
      }
    }
    return stages;
  }

  private boolean admits(int row, Look look) {
    int predicate = table[row + PREDICATE];
    if ((predicate != RuleTables.ANY && predicate != look.predicate + 1)
        || (table[row + ROOT] & ~look.outline) != 0) {
      return false;
    }
    int cell = row + CONDITIONS + 1;
    for (int left = table[row + CONDITIONS]; left > 0; left--, cell = afterCondition(cell)) {
      boolean isMet =
          table[cell] != RuleTables.ANYWHERE
              ? meets(cell, look, table[cell])
              : (look.outline & RuleTables.MORE_OPERANDS) != 0
                  || meets(cell, look, 0)
                  || meets(cell, look, 1)
                  || meets(cell, look, 2);
      if (!isMet) {
        return false;
      }
    }
    return true;
  }

  private boolean meets(int condition, Look look, int operand) {
    if ((word(condition + OUTLINE) & ~look.operandOutlines[operand]) != 0) {
      return false;
    }
    int found = look.operandKinds[operand];
    // An expression is a constant, and of its opcode's kind too.
    boolean isConstant =
        found != RuleTables.ANY && (look.operandOutlines[operand] & RuleTables.INSTRUCTION) == 0;
    for (int cell = condition + KINDS + 1; cell < afterCondition(condition); cell++) {
      if (table[cell] == found
          || (table[cell] == RuleTables.CONSTANT && isConstant)
          || (table[cell] == RuleTables.CALL && of(found).isCall)) {
        return true;
      }
    }
    return table[condition + KINDS] == 0;
  }

  private int afterCondition(int condition) {
    return condition + KINDS + 1 + table[condition + KINDS];
  }

  private int word(int cell) {
    return table[cell] << Character.SIZE | table[cell + 1];
  }
}
