package dev.bitloom.fuzz.internal.run;

import java.util.function.IntFunction;

/** What an object holds when somebody else has written it: numbers, and pointers to follow. */
final class ForeignBytes implements IntFunction<Lane> {
  private final World world;
  final long address;
  private final int epoch;
  private final boolean bigEndian;
  private int wordIndex = -1;
  private long word;

  ForeignBytes(World world, long address, int epoch, boolean bigEndian) {
    this.world = world;
    this.address = address;
    this.epoch = epoch;
    this.bigEndian = bigEndian;
  }

  private long key(int offset) {
    return (address + offset / Long.BYTES) * 1021 + epoch;
  }

  /** Says that a pointer is about to be read here. */
  void expectPointer(int offset) {
    if (world.isTame()) {
      world.word(key(offset), true);
    }
  }

  @Override
  public Lane apply(int offset) {
    Lane chosen =
        world.overrides().bytes.isEmpty() ? null : world.overrides().bytes.get(address + offset);
    if (chosen != null) {
      return chosen;
    } else if (offset / Long.BYTES != wordIndex) {
      wordIndex = offset / Long.BYTES;
      word = world.word(key(offset), false);
    }
    int position = offset % Long.BYTES;
    return Lane.of(
        Byte.SIZE, word >>> Byte.SIZE * (bigEndian ? Long.BYTES - 1 - position : position));
  }
}
