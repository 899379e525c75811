package dev.bitloom.verify.internal;

import static dev.bitloom.ir.internal.debug.Dwarf.OP_BREG0;
import static dev.bitloom.ir.internal.debug.Dwarf.OP_BREG31;
import static dev.bitloom.ir.internal.debug.Dwarf.OP_LLVM_ARG;
import static dev.bitloom.ir.internal.debug.Dwarf.OP_LLVM_ENTRY_VALUE;
import static dev.bitloom.ir.internal.debug.Dwarf.OP_LLVM_FRAGMENT;
import static dev.bitloom.ir.internal.debug.Dwarf.OP_REG0;
import static dev.bitloom.ir.internal.debug.Dwarf.OP_STACK_VALUE;
import static dev.bitloom.ir.internal.debug.Dwarf.OP_SWAP;

import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.Release;
import dev.bitloom.ir.internal.debug.Dwarf;
import dev.bitloom.ir.internal.debug.Fragments;
import org.jspecify.annotations.Nullable;

/** The operations in a {@code DIExpression}, and the part of a variable that it describes. */
final class DebugExpressionChecks {
  private static final int OP_REG31 = OP_REG0 + 31;

  private DebugExpressionChecks() {}

  static boolean isValid(MdNode expression, Report report) {
    int count = expression.numberCount();
    for (int at = 0, next; at < count; at = next) {
      long operation = expression.number(at);
      next = at + 1 + Dwarf.argumentCount(operation);
      if (next > count || operation != (int) operation) {
        return false;
      }
      if ((operation >= OP_REG0 && operation <= OP_REG31)
          || (operation >= OP_BREG0 && operation <= OP_BREG31)) {
        return true;
      }
      boolean fits =
          switch ((int) operation) {
            case OP_LLVM_FRAGMENT -> next == count;
            case OP_STACK_VALUE -> next == count || expression.number(next) == OP_LLVM_FRAGMENT;
            case OP_SWAP -> count > 1;
            case OP_LLVM_ENTRY_VALUE ->
                expression.number(at + 1) == 1
                    && (at == 0
                        || (at == 2
                            && expression.number(0) == OP_LLVM_ARG
                            && expression.number(1) == 0));
            default -> {
              Release first = Dwarf.firstToAllow((int) operation);
              yield first != null && report.from(first);
            }
          };
      if (!fits) {
        return false;
      }
    }
    return true;
  }

  static void checkFragment(Report report, @Nullable MdNode variable, @Nullable MdNode expression) {
    if (variable == null
        || expression == null
        || Fragments.position(expression) == expression.numberCount()) {
      return;
    }
    long whole = Fragments.sizeOf(variable);
    long size = Fragments.size(expression, variable);
    report.require(
        whole <= 0
            || (size != whole
                && Long.compareUnsigned(Fragments.offset(expression) + size, whole) <= 0),
        "a fragment must be a proper part of its variable");
  }
}
