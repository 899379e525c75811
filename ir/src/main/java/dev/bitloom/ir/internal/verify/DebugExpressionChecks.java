package dev.bitloom.ir.internal.verify;

import static dev.bitloom.ir.Release.LLVM_11;
import static dev.bitloom.ir.Release.LLVM_12;
import static dev.bitloom.ir.Release.LLVM_17;
import static dev.bitloom.ir.Release.LLVM_19;
import static dev.bitloom.ir.Release.LLVM_21;
import static dev.bitloom.ir.Release.LLVM_7;
import static dev.bitloom.ir.Release.LLVM_9;
import static dev.bitloom.ir.internal.debug.Dwarf.OP_ABS;
import static dev.bitloom.ir.internal.debug.Dwarf.OP_AND;
import static dev.bitloom.ir.internal.debug.Dwarf.OP_BREG0;
import static dev.bitloom.ir.internal.debug.Dwarf.OP_BREG31;
import static dev.bitloom.ir.internal.debug.Dwarf.OP_BREGX;
import static dev.bitloom.ir.internal.debug.Dwarf.OP_CONSTS;
import static dev.bitloom.ir.internal.debug.Dwarf.OP_CONSTU;
import static dev.bitloom.ir.internal.debug.Dwarf.OP_DEREF;
import static dev.bitloom.ir.internal.debug.Dwarf.OP_DEREF_SIZE;
import static dev.bitloom.ir.internal.debug.Dwarf.OP_DIV;
import static dev.bitloom.ir.internal.debug.Dwarf.OP_DUP;
import static dev.bitloom.ir.internal.debug.Dwarf.OP_EQ;
import static dev.bitloom.ir.internal.debug.Dwarf.OP_GE;
import static dev.bitloom.ir.internal.debug.Dwarf.OP_GT;
import static dev.bitloom.ir.internal.debug.Dwarf.OP_LE;
import static dev.bitloom.ir.internal.debug.Dwarf.OP_LIT0;
import static dev.bitloom.ir.internal.debug.Dwarf.OP_LLVM_ARG;
import static dev.bitloom.ir.internal.debug.Dwarf.OP_LLVM_CONVERT;
import static dev.bitloom.ir.internal.debug.Dwarf.OP_LLVM_ENTRY_VALUE;
import static dev.bitloom.ir.internal.debug.Dwarf.OP_LLVM_EXTRACT_BITS_SEXT;
import static dev.bitloom.ir.internal.debug.Dwarf.OP_LLVM_EXTRACT_BITS_ZEXT;
import static dev.bitloom.ir.internal.debug.Dwarf.OP_LLVM_FRAGMENT;
import static dev.bitloom.ir.internal.debug.Dwarf.OP_LLVM_IMPLICIT_POINTER;
import static dev.bitloom.ir.internal.debug.Dwarf.OP_LLVM_TAG_OFFSET;
import static dev.bitloom.ir.internal.debug.Dwarf.OP_LT;
import static dev.bitloom.ir.internal.debug.Dwarf.OP_MINUS;
import static dev.bitloom.ir.internal.debug.Dwarf.OP_MOD;
import static dev.bitloom.ir.internal.debug.Dwarf.OP_MUL;
import static dev.bitloom.ir.internal.debug.Dwarf.OP_NE;
import static dev.bitloom.ir.internal.debug.Dwarf.OP_NEG;
import static dev.bitloom.ir.internal.debug.Dwarf.OP_NOT;
import static dev.bitloom.ir.internal.debug.Dwarf.OP_OR;
import static dev.bitloom.ir.internal.debug.Dwarf.OP_OVER;
import static dev.bitloom.ir.internal.debug.Dwarf.OP_PLUS;
import static dev.bitloom.ir.internal.debug.Dwarf.OP_PLUS_UCONST;
import static dev.bitloom.ir.internal.debug.Dwarf.OP_PUSH_OBJECT_ADDRESS;
import static dev.bitloom.ir.internal.debug.Dwarf.OP_REG0;
import static dev.bitloom.ir.internal.debug.Dwarf.OP_REGX;
import static dev.bitloom.ir.internal.debug.Dwarf.OP_ROT;
import static dev.bitloom.ir.internal.debug.Dwarf.OP_SHL;
import static dev.bitloom.ir.internal.debug.Dwarf.OP_SHR;
import static dev.bitloom.ir.internal.debug.Dwarf.OP_SHRA;
import static dev.bitloom.ir.internal.debug.Dwarf.OP_STACK_VALUE;
import static dev.bitloom.ir.internal.debug.Dwarf.OP_SWAP;
import static dev.bitloom.ir.internal.debug.Dwarf.OP_XDEREF;
import static dev.bitloom.ir.internal.debug.Dwarf.OP_XOR;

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
              Release first = firstToAllow((int) operation);
              yield first != null && report.from(first);
            }
          };
      if (!fits) {
        return false;
      }
    }
    return true;
  }

  private static @Nullable Release firstToAllow(int operation) {
    return switch (operation) {
      case OP_CONSTU,
          OP_PLUS_UCONST,
          OP_PLUS,
          OP_MINUS,
          OP_MUL,
          OP_DIV,
          OP_MOD,
          OP_OR,
          OP_AND,
          OP_XOR,
          OP_SHL,
          OP_SHR,
          OP_SHRA,
          OP_DEREF,
          OP_XDEREF,
          OP_LIT0,
          OP_NOT,
          OP_DUP ->
          LLVM_7;
      case OP_LLVM_CONVERT, OP_LLVM_TAG_OFFSET, OP_DEREF_SIZE, OP_REGX, OP_BREGX -> LLVM_9;
      case OP_PUSH_OBJECT_ADDRESS, OP_OVER, OP_CONSTS -> LLVM_11;
      case OP_LLVM_IMPLICIT_POINTER, OP_LLVM_ARG -> LLVM_12;
      case OP_EQ, OP_NE, OP_GT, OP_GE, OP_LT, OP_LE -> LLVM_17;
      case OP_LLVM_EXTRACT_BITS_SEXT, OP_LLVM_EXTRACT_BITS_ZEXT -> LLVM_19;
      case OP_ROT, OP_NEG, OP_ABS -> LLVM_21;
      default -> null;
    };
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
