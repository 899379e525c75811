package dev.bitloom.passes.internal.rules;

import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The rules for one kind of root, with what each needs of its predicate, of its operands' kinds and
 * of the {@link Outlines}.
 */
final class RuleIndex {
  static final int OPERANDS = 3;

  // The columns of a table, as IndexWriter lays them out.
  private static final int PREDICATE = 2;
  private static final int KINDS = 3;
  private static final int NEEDS = KINDS + 2 * OPERANDS;
  private static final int ROW = NEEDS + 2 * (OPERANDS + 1);

  /** The first JIT tier turns a switch into a chain of tests, so these are looked up. */
  private static final byte[] KIND_BY_OPCODE = new byte[Opcode.values().length];

  private static final byte[] KIND_BY_INTRINSIC = new byte[Intrinsic.values().length];

  /** Filled on first use. A race only builds an index twice, since its fields are final. */
  private static final @Nullable RuleIndex[] BY_KIND = new RuleIndex[RuleTables.KINDS];

  static {
    for (Opcode opcode : Opcode.values()) {
      KIND_BY_OPCODE[opcode.ordinal()] = (byte) RuleTables.kind(opcode);
    }
    for (Intrinsic intrinsic : Intrinsic.values()) {
      KIND_BY_INTRINSIC[intrinsic.ordinal()] = (byte) RuleTables.kind(intrinsic);
    }
  }

  /** What the index sees of an instruction. */
  static final class Look {
    /** Its code, or -1 for a root that is no compare. */
    private final int predicate;

    private final int outline;
    private final int[] operandKinds;
    private final int[] operandOutlines;

    Look(int predicate, int outline, int[] operandKinds, int[] operandOutlines) {
      this.predicate = predicate;
      this.outline = outline;
      this.operandKinds = operandKinds;
      this.operandOutlines = operandOutlines;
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

  /** Where the rows start that create instructions. */
  private final int combinations;

  /** The operand that can change places with the next one, or -1. */
  private final int interchangeable;

  private RuleIndex(int kind) {
    table = RuleTables.table(kind).toCharArray();
    combinations = RuleTables.simplifications(kind) * ROW;
    interchangeable = RuleTables.firstInterchangeable(kind);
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
      return KIND_BY_INTRINSIC[Matchers.intrinsic(value).ordinal()];
    }
    int kind = KIND_BY_OPCODE[opcode.ordinal()];
    return kind == RuleTables.ANY && value instanceof Constant ? RuleTables.CONSTANT : kind;
  }

  static int kind(Instruction root, int operand) {
    return operand < root.operandCount() ? kind(root.operand(operand)) : RuleTables.ANY;
  }

  /**
   * The simplifications that may match, or the other rules that may. Each is given by its family
   * and its number there, in the two halves of an int.
   */
  int[] select(boolean simplify, Look look) {
    Look swapped = interchangeable < 0 ? null : look.swapped(interchangeable);
    int[] addresses = new int[Byte.SIZE];
    int count = 0;
    for (int row = start(simplify), end = end(simplify); row < end; row += ROW) {
      if (admits(row, look) || (swapped != null && admits(row, swapped))) {
        addresses = count < addresses.length ? addresses : Arrays.copyOf(addresses, 2 * count);
        addresses[count++] = word(row);
      }
    }
    return Arrays.copyOf(addresses, count);
  }

  private boolean admits(int row, Look look) {
    for (int i = 0; i < OPERANDS; i++) {
      int kind = table[row + KINDS + 2 * i];
      int found = look.operandKinds[i];
      if ((kind != RuleTables.ANY && kind != found && table[row + KINDS + 2 * i + 1] != found)
          || (word(row + NEEDS + 2 * i) & ~look.operandOutlines[i]) != 0) {
        return false;
      }
    }
    int predicate = table[row + PREDICATE];
    return (predicate == RuleTables.ANY || predicate == look.predicate + 1)
        && (word(row + NEEDS + 2 * OPERANDS) & ~look.outline) == 0;
  }

  /** Tries every rule, when no candidate has fired. */
  void audit(boolean simplify, Rewriter rewriter, Instruction root) {
    for (int row = start(simplify); row < end(simplify); row += ROW) {
      if (rewriter.apply(table[row], table[row + 1], root) != null) {
        throw new AssertionError(
            "the index hid the rule at " + RuleTables.info(table[row], table[row + 1]).place());
      }
    }
  }

  private int start(boolean simplify) {
    return simplify ? 0 : combinations;
  }

  private int end(boolean simplify) {
    return simplify ? combinations : table.length;
  }

  private int word(int cell) {
    return table[cell] << Character.SIZE | table[cell + 1];
  }
}
