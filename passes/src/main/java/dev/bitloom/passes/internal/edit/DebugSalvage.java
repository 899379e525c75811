package dev.bitloom.passes.internal.edit;

import dev.bitloom.analysis.internal.value.Pointers;
import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.DataLayout;
import dev.bitloom.ir.DebugRecord;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.LocalValue;
import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.Metadata;
import dev.bitloom.ir.NodeKind;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.internal.Feature;
import dev.bitloom.ir.internal.debug.DebugExpressions;
import dev.bitloom.ir.internal.debug.Dwarf;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Keeps variables visible when the instruction that computes them goes, by moving the computation
 * into their debug expressions. Where that is not possible they become poison as it is erased.
 */
public final class DebugSalvage {
  /** Longer expressions cost more than they are worth. */
  private static final int MAX_EXPRESSION = 128;

  private static final long[] UNCHANGED = {};

  private DebugSalvage() {}

  /** Restates the records that mention an instruction in terms of its first operand. */
  public static void salvage(Instruction instruction, DataLayout layout) {
    List<DebugRecord> records = instruction.debugUsers();
    long[] operations = records.isEmpty() ? null : operations(instruction, layout);
    if (operations == null) {
      return;
    }
    for (DebugRecord record : records) {
      boolean isValue = record.kind() != DebugRecord.Kind.DECLARE;
      restate(
          record, DebugRecord.LOCATION, DebugRecord.EXPRESSION, instruction, operations, isValue);
      if (record.kind() == DebugRecord.Kind.ASSIGN) {
        restate(
            record,
            DebugRecord.ADDRESS,
            DebugRecord.ADDRESS_EXPRESSION,
            instruction,
            operations,
            false);
      }
    }
  }

  /**
   * For a value that is about to change in a way that its users cannot see, but a debugger could.
   */
  public static void abandon(LocalValue value) {
    for (DebugRecord record : value.debugUsers()) {
      record.mapValues(mentioned -> mentioned == value ? value.type().poison() : mentioned);
    }
  }

  private static void restate(
      DebugRecord record,
      int locationIndex,
      int expressionIndex,
      Instruction gone,
      long[] operations,
      boolean isValue) {
    Metadata location = record.operand(locationIndex);
    BitSet arguments = new BitSet();
    for (int i = 0; i < location.valueCount(); i++) {
      arguments.set(i, location.value(i) == gone);
    }
    if (arguments.isEmpty()
        || (!isValue && !gone.operand(0).type().isPointer())
        || !(record.operand(expressionIndex) instanceof MdNode expression)
        || expression.kind() != NodeKind.EXPRESSION
        || expression.numberCount() > MAX_EXPRESSION
        || DebugExpressions.find(expression, Dwarf.OP_LLVM_ENTRY_VALUE) >= 0) {
      return;
    }
    boolean numbersArguments = DebugExpressions.find(expression, Dwarf.OP_LLVM_ARG) >= 0;
    record.setOperand(
        expressionIndex,
        DebugExpressions.prepend(
            expression, operations, numbersArguments ? arguments : null, isValue));
    record.setOperand(
        locationIndex, location.mapValues(value -> value == gone ? gone.operand(0) : value));
  }

  /** The operations that turn the first operand into the result; null if there are none. */
  private static long @Nullable [] operations(Instruction instruction, DataLayout layout) {
    if (instruction.type().isVector()
        || instruction.operandCount() == 0
        || instruction.operand(0).type().isVector()) {
      return null;
    }
    Opcode opcode = instruction.opcode();
    if (opcode.isCast()) {
      return conversion(instruction, layout);
    }
    if (opcode == Opcode.GETELEMENTPTR) {
      ApInt offset = Pointers.constantOffset(instruction, layout);
      return offset == null || offset.width() > Long.SIZE ? null : plus(offset.signedLongValue());
    }
    if (!opcode.isIntegerBinary()
        || !(instruction.operand(1) instanceof IntConstant constant)
        || constant.value().width() > Long.SIZE) {
      return null;
    }
    long value = constant.signedLongValue();
    return switch (opcode) {
      case ADD -> plus(value);
      case SUB -> plus(-value);
      case MUL -> apply(value, Dwarf.OP_MUL);
      case SDIV -> apply(value, Dwarf.OP_DIV);
      case SREM -> apply(value, Dwarf.OP_MOD);
      case AND -> apply(value, Dwarf.OP_AND);
      case OR -> apply(value, Dwarf.OP_OR);
      case XOR -> apply(value, Dwarf.OP_XOR);
      case SHL -> apply(value, Dwarf.OP_SHL);
      case LSHR -> apply(value, Dwarf.OP_SHR);
      case ASHR -> apply(value, Dwarf.OP_SHRA);
      default -> null;
    };
  }

  private static long @Nullable [] conversion(Instruction cast, DataLayout layout) {
    long from = layout.sizeInBits(cast.operand(0).type());
    long to = layout.sizeInBits(cast.type());
    return switch (cast.opcode()) {
      case BITCAST, PTRTOINT, INTTOPTR, TRUNC, ZEXT, SEXT -> {
        if (from == to) {
          yield UNCHANGED;
        }
        long encoding =
            cast.opcode() == Opcode.SEXT ? Dwarf.ENCODING_SIGNED : Dwarf.ENCODING_UNSIGNED;
        yield Feature.DEBUG_CONVERT.isIn(cast.context().release())
            ? new long[] {
              Dwarf.OP_LLVM_CONVERT, from, encoding, Dwarf.OP_LLVM_CONVERT, to, encoding
            }
            : null;
      }
      default -> null;
    };
  }

  private static long[] plus(long offset) {
    return offset == 0
        ? UNCHANGED
        : offset > 0 ? new long[] {Dwarf.OP_PLUS_UCONST, offset} : apply(-offset, Dwarf.OP_MINUS);
  }

  private static long[] apply(long constant, long operation) {
    return new long[] {Dwarf.OP_CONSTU, constant, operation};
  }
}
