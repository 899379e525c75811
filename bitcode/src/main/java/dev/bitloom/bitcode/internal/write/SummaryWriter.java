package dev.bitloom.bitcode.internal.write;

import dev.bitloom.bitcode.internal.format.BlockId;
import dev.bitloom.bitcode.internal.format.SummaryCode;
import dev.bitloom.ir.GlobalValue;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.Release;
import dev.bitloom.link.internal.summary.Summary;
import dev.bitloom.link.internal.summary.SummaryFeature;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Writes the block of a ThinLTO or LTO summary. */
final class SummaryWriter {
  private static final int ID_WIDTH = 4;

  /** By release, from the oldest. */
  private static final int[] VERSIONS = {4, 6, 7, 8, 9, 9, 9, 9, 9, 9, 9, 9, 10, 12, 12, 12};

  private final RecordWriter record;
  private final Release release;
  private final GlobalWriter globals;

  /** The numbers of callees that only a profile knows, by GUID. They follow the globals'. */
  private final Map<Long, Integer> strangers = new LinkedHashMap<>();

  SummaryWriter(RecordWriter record, GlobalWriter globals) {
    this.record = record;
    this.release = record.release;
    this.globals = globals;
  }

  void writeBlock(Summary summary) {
    record.stream.enterBlock(
        summary.isThin() ? BlockId.THIN_LTO_SUMMARY : BlockId.FULL_LTO_SUMMARY, ID_WIDTH);
    record.add(VERSIONS[release.number() - Release.OLDEST.number()]).write(SummaryCode.VERSION);
    if (SummaryFeature.INDEX_FLAGS.isIn(release)) {
      record.add(summary.flags()).write(SummaryCode.FLAGS);
    }
    writeStrangers(summary);
    for (Summary.Entry entry : summary.entries()) {
      if (entry.aliasee != null) {
        start(entry).add(number(entry.aliasee)).write(SummaryCode.ALIAS);
      } else if (entry.global instanceof IrFunction) {
        writeFunction(entry);
      } else {
        writeVariable(entry);
      }
    }
    for (Map.Entry<String, List<Summary.Slot>> type : summary.addressPoints().entrySet()) {
      globals.addName(type.getKey());
      for (Summary.Slot slot : type.getValue()) {
        record.add(slot.offset()).add(number(slot.global()));
      }
      record.write(SummaryCode.ADDRESS_POINTS);
    }
    if (SummaryFeature.BLOCK_COUNT.isIn(release)) {
      record.add(summary.blockCount()).write(SummaryCode.BLOCK_COUNT);
    }
    record.stream.endBlock();
  }

  private void writeStrangers(Summary summary) {
    for (Summary.Entry entry : summary.entries()) {
      for (Summary.Edge call : entry.calls) {
        int number = record.numbers.globals().size() + strangers.size();
        if (call.callee == null && strangers.putIfAbsent(call.guid, number) == null) {
          record.add(number);
          if (SummaryFeature.GUID_IN_HALVES.isIn(release)) {
            record.add(call.guid >>> Integer.SIZE).addUnsigned((int) call.guid);
          } else {
            record.add(call.guid);
          }
          record.write(SummaryCode.GUID);
        }
      }
    }
  }

  private RecordWriter start(Summary.Entry entry) {
    GlobalValue global = entry.global;
    int flags =
        (entry.staysInItsModule ? 1 : 0)
            | (entry.isLive ? 2 : 0)
            | (global.isDsoLocal() || global.isImplicitlyDsoLocal() ? 4 : 0)
            | (entry.canAutoHide ? 8 : 0);
    int visibility = SummaryFeature.VISIBILITY.isIn(release) ? global.visibility().ordinal() : 0;
    // Unlike a global's record, a summary numbers linkages in the order of their enum.
    return record
        .add(number(global))
        .add(global.linkage().ordinal() | flags << 4 | visibility << 8);
  }

  private void writeFunction(Summary.Entry entry) {
    if (!entry.typeTests.isEmpty()) {
      entry.typeTests.forEach(typeId -> record.add(typeId.longValue()));
      record.write(SummaryCode.TYPE_TESTS);
    }
    writeVirtualCalls(
        entry.assumedCalls, SummaryCode.ASSUMED_CALLS, SummaryCode.ASSUMED_CONSTANT_CALL);
    writeVirtualCalls(
        entry.checkedCalls, SummaryCode.CHECKED_CALLS, SummaryCode.CHECKED_CONSTANT_CALL);
    start(entry).add(entry.instructionCount).add(entry.functionFlags).add(entry.references.size());
    if (SummaryFeature.ONLY_READ.isIn(release)) {
      record.add(entry.onlyReadCount);
    }
    if (SummaryFeature.ONLY_WRITTEN.isIn(release)) {
      record.add(entry.onlyWrittenCount);
    }
    addReferences(entry);
    for (Summary.Edge call : entry.calls) {
      record.add(
          call.callee != null
              ? number(call.callee)
              : Objects.requireNonNull(strangers.get(call.guid)));
      record.add(call.hotness.ordinal() | (call.hasTailCall ? 8 : 0));
    }
    record.write(SummaryCode.FUNCTION);
  }

  private void writeVirtualCalls(Set<Summary.VirtualCall> calls, int code, int constantCode) {
    boolean any = false;
    for (Summary.VirtualCall call : calls) {
      if (call.arguments() == null) {
        record.add(call.typeId()).add(call.offset());
        any = true;
      }
    }
    if (any) {
      record.write(code);
    }
    for (Summary.VirtualCall call : calls) {
      List<Long> arguments = call.arguments();
      if (arguments != null) {
        record.add(call.typeId()).add(call.offset());
        arguments.forEach(argument -> record.add(argument.longValue()));
        record.write(constantCode);
      }
    }
  }

  private void writeVariable(Summary.Entry entry) {
    start(entry);
    if (SummaryFeature.ONLY_READ.isIn(release)) {
      record.add(entry.variableFlags);
    }
    boolean isTable = !entry.virtualFunctions.isEmpty();
    if (isTable) {
      record.add(entry.references.size());
    }
    addReferences(entry);
    for (Summary.Slot slot : entry.virtualFunctions) {
      record.add(number(slot.global())).add(slot.offset());
    }
    record.write(isTable ? SummaryCode.VIRTUAL_TABLE : SummaryCode.VARIABLE);
  }

  private void addReferences(Summary.Entry entry) {
    for (GlobalValue global : entry.references) {
      record.add(number(global));
    }
  }

  private int number(GlobalValue global) {
    return record.numbers.numberOf(global);
  }
}
