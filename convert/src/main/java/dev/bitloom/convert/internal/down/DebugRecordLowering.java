package dev.bitloom.convert.internal.down;

import dev.bitloom.ir.ArgList;
import dev.bitloom.ir.DebugRecord;
import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.Metadata;
import dev.bitloom.ir.NodeKind;
import dev.bitloom.ir.Release;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.ValueMetadata;
import dev.bitloom.ir.internal.Feature;
import dev.bitloom.ir.internal.debug.DebugExpressions;
import dev.bitloom.ir.internal.debug.Dwarf;
import dev.bitloom.ir.internal.debug.Fragments;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Leaves only the debug records that the target has, as records or as intrinsics. */
final class DebugRecordLowering {
  private final Lowering lowering;

  private DebugRecordLowering(Lowering lowering) {
    this.lowering = lowering;
  }

  static void run(Lowering lowering) {
    DebugRecordLowering step = new DebugRecordLowering(lowering);
    lowering.forEachInstruction(
        instruction -> {
          for (DebugRecord record = instruction.firstDebugRecord();
              record != null;
              record = record.next()) {
            if (record.kind() != DebugRecord.Kind.LABEL) {
              record = step.lowerKind(record);
              step.lowerLocation(record, DebugRecord.LOCATION, DebugRecord.EXPRESSION);
            }
            if (record.kind() == DebugRecord.Kind.ASSIGN) {
              step.lowerLocation(record, DebugRecord.ADDRESS, DebugRecord.ADDRESS_EXPRESSION);
            }
          }
        });
  }

  /** Whether a node is an expression with an operation that the target lacks. */
  static boolean isTooNew(Lowering lowering, @Nullable Metadata metadata) {
    if (!(metadata instanceof MdNode node) || node.kind() != NodeKind.EXPRESSION) {
      return false;
    }
    for (int at = 0; at < node.numberCount(); at += 1 + Dwarf.argumentCount(node.number(at))) {
      int operation = (int) node.number(at);
      // An entry value's meaning and place changed in many releases, so none is carried down.
      Release first =
          operation == Dwarf.OP_LLVM_ENTRY_VALUE ? lowering.source : Dwarf.firstToAllow(operation);
      if (first != null && lowering.target.compareTo(first) < 0) {
        return true;
      }
    }
    return false;
  }

  private DebugRecord lowerKind(DebugRecord record) {
    Downgrade downgrade =
        switch (record.kind()) {
          case ASSIGN -> Downgrade.ASSIGNMENT_TRACKING;
          case DECLARE_VALUE -> Downgrade.DECLARE_VALUE;
          default -> null;
        };
    if (downgrade == null || !lowering.lacks(downgrade)) {
      return record;
    }
    lowering.count(downgrade);
    DebugRecord.Kind kind = DebugRecord.Kind.VALUE;
    DebugRecord value =
        new DebugRecord(
            kind, record.debugLocation(), Arrays.copyOf(record.operands(), kind.operandCount()));
    value.insertAfter(record);
    record.erase();
    return value;
  }

  private void lowerLocation(DebugRecord record, int locationIndex, int expressionIndex) {
    if (!(record.operand(expressionIndex) instanceof MdNode expression)) {
      return;
    }
    Metadata location = record.operand(locationIndex);
    boolean unlists = location instanceof ArgList && lowering.lacks(Feature.ARG_LIST);
    if (unlists && location.valueCount() == 1 && usesArgumentOnlyFirst(expression)) {
      record.setOperand(locationIndex, ValueMetadata.of(location.value(0)));
      record.setOperand(expressionIndex, from(expression, 2));
      lowerLocation(record, locationIndex, expressionIndex);
    } else if (unlists || isTooNew(lowering, expression)) {
      // The record must stay, to end the variable's previous location.
      lowering.count(Downgrade.VARIABLE_LOCATION);
      Type type =
          location.valueCount() > 0 ? location.value(0).type() : lowering.context.boolType();
      record.setOperand(locationIndex, ValueMetadata.of(type.undef()));
      record.setOperand(expressionIndex, from(expression, Fragments.position(expression)));
    }
  }

  private boolean usesArgumentOnlyFirst(MdNode expression) {
    return expression.numberCount() >= 2
        && expression.number(0) == Dwarf.OP_LLVM_ARG
        && DebugExpressions.find(from(expression, 2), Dwarf.OP_LLVM_ARG) < 0;
  }

  /** The elements of an expression from a position on. */
  private MdNode from(MdNode expression, int start) {
    return MdNode.expression(
        lowering.context,
        Arrays.copyOfRange(expression.numbers(), start, expression.numberCount()));
  }
}
