package dev.bitloom.ir.internal.debug;

import dev.bitloom.ir.MdNode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads and extends the {@code DIExpression}s of debug records. */
public final class DebugExpressions {
  private DebugExpressions() {}

  /** The position of the first such operation, or -1. */
  public static int find(MdNode expression, long operation) {
    for (int at = 0; at < expression.numberCount(); at += length(expression, at)) {
      if (expression.number(at) == operation) {
        return at;
      }
    }
    return -1;
  }

  private static int length(MdNode expression, int at) {
    return 1 + Math.max(0, Dwarf.argumentCount(expression.number(at)));
  }

  /**
   * The expression with some operations applied first to its location.
   *
   * @param arguments in an expression over a list of locations, those to apply them to; else null
   * @param computesValue whether the result must be marked as a value rather than a place
   */
  public static MdNode prepend(
      MdNode expression, long[] operations, @Nullable BitSet arguments, boolean computesValue) {
    List<Long> elements = new ArrayList<>();
    if (arguments == null) {
      addAll(elements, operations);
    }
    boolean needsMark =
        computesValue && operations.length > 0 && find(expression, Dwarf.OP_STACK_VALUE) < 0;
    long[] old = expression.numbers();
    for (int at = 0, end; at < old.length; at = end) {
      end = Math.min(old.length, at + length(expression, at));
      if (needsMark && old[at] == Dwarf.OP_LLVM_FRAGMENT) {
        elements.add((long) Dwarf.OP_STACK_VALUE);
        needsMark = false;
      }
      addAll(elements, Arrays.copyOfRange(old, at, end));
      if (arguments != null
          && old[at] == Dwarf.OP_LLVM_ARG
          && arguments.get((int) old[end - 1] & Integer.MAX_VALUE)) {
        addAll(elements, operations);
      }
    }
    if (needsMark) {
      elements.add((long) Dwarf.OP_STACK_VALUE);
    }
    long[] numbers = new long[elements.size()];
    Arrays.setAll(numbers, elements::get);
    return MdNode.expression(expression.context(), numbers);
  }

  private static void addAll(List<Long> elements, long[] more) {
    for (long element : more) {
      elements.add(element);
    }
  }
}
