package dev.bitloom.api.internal.inspect;

import dev.bitloom.bitcode.internal.format.RecordNames;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Adds up the bits of each kind of block and record. A block's bits exclude the blocks in it. */
final class SizeTable {
  /** One kind of block, or one kind of record in it. */
  static final class Row {
    final String name;
    long count;
    long bits;
    long abbreviated;
    private final Map<Integer, Row> records = new TreeMap<>();

    private Row(String name) {
      this.name = name;
    }

    List<Row> records() {
      return largestFirst(records);
    }
  }

  private final Map<Integer, Row> blocks = new TreeMap<>();

  void addBlock(int block, long headerBits) {
    block(block).count++;
    addOverhead(block, headerBits);
  }

  void addOverhead(int block, long bits) {
    block(block).bits += bits;
  }

  void addRecord(int block, int code, long bits, boolean abbreviated) {
    addOverhead(block, bits);
    Row row =
        block(block).records.computeIfAbsent(code, key -> new Row(RecordNames.record(block, key)));
    row.count++;
    row.bits += bits;
    row.abbreviated += abbreviated ? 1 : 0;
  }

  List<Row> blocks() {
    return largestFirst(blocks);
  }

  private Row block(int id) {
    return blocks.computeIfAbsent(id, key -> new Row(RecordNames.block(key)));
  }

  private static List<Row> largestFirst(Map<Integer, Row> rows) {
    List<Row> sorted = new ArrayList<>(rows.values());
    sorted.sort(Comparator.comparingLong(row -> -row.bits));
    return sorted;
  }
}
