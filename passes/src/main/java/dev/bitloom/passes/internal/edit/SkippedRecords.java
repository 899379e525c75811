package dev.bitloom.passes.internal.edit;

import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.DebugRecord;
import dev.bitloom.ir.Instruction;

/** Keeps a debugger from showing stale values when the blocks that updated them are bypassed. */
public final class SkippedRecords {
  /** How many records are searched for one that makes another needless. */
  private static final int MAX_SEARCH = 16;

  private SkippedRecords() {}

  /** Marks each variable that a block updates as unknown where the paths meet again. */
  public static void carry(BasicBlock skipped, BasicBlock join) {
    Instruction place = join.firstInsertionPoint();
    for (Instruction at = skipped.first(); at != null && place != null; at = at.next()) {
      for (DebugRecord record = at.firstDebugRecord(); record != null; record = record.next()) {
        if (record.kind() != DebugRecord.Kind.LABEL && !isRestated(record, place)) {
          place.prependDebugRecord(standIn(record));
        }
      }
    }
  }

  /** Removes the records before an instruction. */
  public static void drop(Instruction instruction) {
    while (instruction.firstDebugRecord() != null) {
      instruction.firstDebugRecord().erase();
    }
  }

  /** A declaration holds wherever it stands. */
  private static DebugRecord standIn(DebugRecord record) {
    if (record.kind() != DebugRecord.Kind.VALUE && record.kind() != DebugRecord.Kind.ASSIGN) {
      return record.copy();
    }
    return new DebugRecord(
        DebugRecord.Kind.VALUE,
        record.debugLocation(),
        record.operand(DebugRecord.LOCATION).mapValues(value -> value.type().poison()),
        record.operand(DebugRecord.VARIABLE),
        record.operand(DebugRecord.EXPRESSION));
  }

  private static boolean isRestated(DebugRecord record, Instruction place) {
    DebugRecord other = place.firstDebugRecord();
    for (int i = 0; other != null && i < MAX_SEARCH; i++, other = other.next()) {
      if (other.kind() == record.kind()
          && other.operand(DebugRecord.VARIABLE) == record.operand(DebugRecord.VARIABLE)
          && other.operand(DebugRecord.EXPRESSION) == record.operand(DebugRecord.EXPRESSION)
          && other.debugLocation() == record.debugLocation()) {
        return true;
      }
    }
    return false;
  }
}
