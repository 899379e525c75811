package dev.bitloom.ir;

import org.jspecify.annotations.Nullable;

/** The records before one instruction, or at the end of a block that has lost its terminator. */
final class DebugRecordList {
  @Nullable Instruction instruction;
  @Nullable DebugRecord first;
  @Nullable DebugRecord last;
  private int size;

  DebugRecordList(@Nullable Instruction instruction) {
    this.instruction = instruction;
  }

  /**
   * One list with the records of both, in order. The shorter one's records move, so that erasing a
   * long run of instructions stays near-linear.
   */
  static @Nullable DebugRecordList join(
      @Nullable DebugRecordList front,
      @Nullable DebugRecordList back,
      @Nullable Instruction owner) {
    DebugRecordList joined =
        front == null || (back != null && back.size > front.size) ? back : front;
    if (front != null && back != null) {
      DebugRecord record;
      while ((record = joined == front ? back.first : front.last) != null) {
        record.erase();
        (joined == front ? front : back).link(record, joined == front ? front.last : null);
      }
    }
    if (joined != null) {
      joined.instruction = owner;
    }
    return joined;
  }

  boolean tracksUses() {
    return instruction == null || instruction.tracksUses();
  }

  /** Adds a detached record after another, or first. */
  void add(DebugRecord record, @Nullable DebugRecord after) {
    if (record.list != null) {
      throw new IllegalStateException("the debug record is in a function already");
    }
    link(record, after);
    if (tracksUses()) {
      record.followOperands();
    }
  }

  private void link(DebugRecord record, @Nullable DebugRecord after) {
    DebugRecord before = after == null ? first : after.next;
    record.list = this;
    connect(after, record);
    connect(record, before);
    size++;
  }

  void remove(DebugRecord record) {
    connect(record.previous, record.next);
    record.list = null;
    record.previous = null;
    record.next = null;
    size--;
  }

  private void connect(@Nullable DebugRecord earlier, @Nullable DebugRecord later) {
    if (earlier == null) {
      first = later;
    } else {
      earlier.next = later;
    }
    if (later == null) {
      last = earlier;
    } else {
      later.previous = earlier;
    }
  }
}
