package dev.bitloom.fuzz.internal.run;

import dev.bitloom.ir.Align;
import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.GlobalValue;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** One object in memory. Its bytes are lanes, and exist only once they are written. */
final class Allocation {
  /** Who besides the running function can see an object. */
  enum Reach {
    /** Any function that is called, and the caller. */
    SHARED,
    /** The caller: a noalias argument, or a global with local linkage. */
    CALLER,
    /** Nobody: a byval argument. */
    NOBODY,
    /** Nobody, and its address is the run's own choice: an alloca or a heap block. */
    LOCAL,
    /** Anybody, but nobody may write. */
    CONSTANT
  }

  static final int PAGE = 32;

  private final String name;
  private final long address;
  private final long size;
  private final Align alignment;
  private final Reach reach;
  private boolean openAddress;
  private boolean live = true;
  private @Nullable GlobalValue global;
  private IntFunction<Lane> background;

  /** By offset over {@link #PAGE}. A page never changes, so that snapshots can share it. */
  private Map<Integer, @Nullable Lane[]> pages = Map.of();

  Allocation(
      String name,
      long address,
      long size,
      Align alignment,
      Reach reach,
      IntFunction<Lane> background) {
    this.name = name;
    this.address = address;
    this.size = size;
    this.alignment = alignment;
    this.reach = reach;
    this.background = background;
  }

  String name() {
    return name;
  }

  long address() {
    return address;
  }

  long size() {
    return size;
  }

  Align alignment() {
    return alignment;
  }

  Reach reach() {
    return reach;
  }

  boolean hasOpenAddress() {
    return openAddress;
  }

  void leaveAddressOpen() {
    openAddress = true;
  }

  boolean isLive() {
    return live;
  }

  void setLive(boolean isLive) {
    live = isLive;
  }

  @Nullable GlobalValue global() {
    return global;
  }

  void setGlobal(GlobalValue owner) {
    global = owner;
  }

  /** Whether so many bytes from an address on lie within this object. */
  boolean holds(ApInt at, long count) {
    long offset = at.longValue() - address;
    return at.activeBits() < Long.SIZE && offset >= 0 && count >= 0 && count <= size - offset;
  }

  int offsetOf(Lane pointer) {
    return (int) (pointer.bits().longValue() - address);
  }

  boolean isWritten() {
    return !pages.isEmpty();
  }

  boolean isWritten(int offset) {
    return written(offset) != null;
  }

  Set<Integer> writtenPages() {
    return pages.keySet();
  }

  private @Nullable Lane written(int offset) {
    @Nullable Lane[] page = pages.get(offset / PAGE);
    return page == null ? null : page[offset % PAGE];
  }

  Lane read(int offset) {
    Lane lane = pages.isEmpty() ? null : written(offset);
    return lane != null ? lane : background.apply(offset);
  }

  /** The address under which the input knows a byte that nothing has written; -1 if it has none. */
  long inputAddress(int offset) {
    return isWritten(offset)
        ? -1
        : background instanceof ForeignBytes foreign
            ? foreign.address + offset
            : reach == Reach.SHARED ? address + offset : -1;
  }

  /** Says that a pointer is about to be read here. */
  void expectPointer(int offset) {
    if (background instanceof ForeignBytes foreign) {
      foreign.expectPointer(offset);
    }
  }

  void write(int offset, Lane[] bytes) {
    pages = pages.isEmpty() ? new HashMap<>() : pages;
    for (int at = offset; at < offset + bytes.length; at += PAGE - at % PAGE) {
      @Nullable Lane[] old = pages.get(at / PAGE);
      @Nullable Lane[] page = old == null ? new Lane[PAGE] : old.clone();
      System.arraycopy(
          bytes,
          at - offset,
          page,
          at % PAGE,
          Math.min(PAGE - at % PAGE, offset + bytes.length - at));
      pages.put(at / PAGE, page);
    }
  }

  /** Replaces all the contents. */
  void reset(IntFunction<Lane> contents) {
    background = contents;
    pages = Map.of();
  }

  /** A copy of this object as it is now, or as it was before anything was written. */
  Allocation snapshot(boolean withWrites) {
    Allocation copy = new Allocation(name, address, size, alignment, reach, background);
    copy.pages = withWrites ? new HashMap<>(pages) : Map.of();
    return copy;
  }
}
