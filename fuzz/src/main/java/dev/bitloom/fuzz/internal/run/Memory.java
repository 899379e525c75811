package dev.bitloom.fuzz.internal.run;

import static java.util.Objects.requireNonNull;

import dev.bitloom.ir.Align;
import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.Type;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;

/** The objects of one run, and checked access to them. */
final class Memory {
  static final Lane UNINITIALIZED = Lane.any(Byte.SIZE, Lane.State.UNDEF);

  private static final int LONGEST_ACCESS = 1 << 16;
  private static final int GAP = 256;

  private final TreeMap<Long, Allocation> objects = new TreeMap<>();
  private final Choices choices;
  private final World world;
  private final boolean nullIsValid;
  private long nextLocal;
  private int epoch;

  Memory(Choices choices, World world, IrFunction function, long firstLocal) {
    this.choices = choices;
    this.world = world;
    this.nextLocal = firstLocal;
    this.nullIsValid =
        function.hasAttribute(AttributeKind.NULL_POINTER_IS_VALID)
            || function.attributes().function().has("null-pointer-is-valid");
    for (int i = 0; i < World.SHARED_BUFFERS + function.argumentCount(); i++) {
      Allocation.Reach reach =
          i < World.SHARED_BUFFERS
              ? Allocation.Reach.SHARED
              : world.reachOf(i - World.SHARED_BUFFERS);
      if (i < World.SHARED_BUFFERS || reach != Allocation.Reach.SHARED) {
        long address = World.bufferAddress(i);
        add(
            new Allocation(
                "buffer" + i,
                address,
                world.bufferSize(),
                Align.of(World.BUFFER_STRIDE),
                reach,
                foreignContents(address)));
      }
    }
  }

  Allocation add(Allocation object) {
    objects.put(object.address(), object);
    return object;
  }

  /** What an object holds that others may have written until now. */
  IntFunction<Lane> foreignContents(long address) {
    return world.contents(address, epoch);
  }

  /** Whether anything has been written behind the function's back. */
  boolean wasClobbered() {
    return epoch > 0;
  }

  /** Stands for a callee that writes all that it can reach. */
  void clobber() {
    epoch++;
    for (Allocation object : objects.values()) {
      if (object.reach() == Allocation.Reach.SHARED) {
        object.reset(foreignContents(object.address()));
      }
    }
  }

  Lane allocate(int pointerWidth, long size, Align alignment, Lane fill) {
    if (size < 0 || size > Integer.MAX_VALUE) {
      throw Stop.unknown("an allocation is larger than 2 GiB");
    }
    long address = World.barelyAligned(nextLocal, alignment);
    nextLocal = address + size + GAP;
    Allocation object =
        add(
            new Allocation(
                "a local", address, size, alignment, Allocation.Reach.LOCAL, offset -> fill));
    if (choices.isAbstract()) {
      object.leaveAddressOpen();
    }
    return pointerTo(object, pointerWidth);
  }

  static Lane pointerTo(Allocation object, int width) {
    if (ApInt.of(Long.SIZE, object.address() + object.size()).activeBits() > width) {
      throw Stop.unknown("pointers of " + width + " bits are too narrow for the interpreter");
    }
    return Lane.pointer(ApInt.of(width, object.address()), object);
  }

  /** Makes an address a pointer into the object that is there, if any. */
  Lane pointerAt(Lane address) {
    if (!address.isExact() || address.object() != null) {
      return address;
    }
    Map.Entry<Long, Allocation> below = objects.floorEntry(address.bits().longValue());
    boolean found =
        below != null
            && !below.getValue().hasOpenAddress()
            && below.getValue().holds(address.bits(), 0);
    return found ? Lane.pointer(address.bits(), requireNonNull(below).getValue()) : address;
  }

  boolean mayUseNull(Type pointer) {
    return nullIsValid || pointer.addressSpace() != 0;
  }

  /** The object that a pointer may access for so many bytes. */
  Allocation check(Lane pointer, Type type, long size, Align alignment) {
    ApInt address = Choices.decisive(pointer, "an address");
    Allocation object = (choices.isAbstract() ? pointer : pointerAt(pointer)).object();
    if (object == null) {
      throw address.isZero() && !mayUseNull(type)
          ? Stop.undefined("access through a null pointer")
          : Stop.unknown("access through a pointer to no known object");
    }
    if (!object.isLive() || !object.holds(address, size)) {
      throw Stop.undefined(
          "access " + (object.isLive() ? "outside " : "after the lifetime of ") + object.name());
    }
    if (!isAligned(pointer, alignment)) {
      throw Stop.undefined("access to " + object.name() + " is not aligned to " + alignment);
    }
    return object;
  }

  static boolean isAligned(Lane pointer, Align alignment) {
    return ApInt.lowBits(pointer.width(), alignment.log2()).isSubsetOf(pointer.asInteger().zeros());
  }

  Lane[] read(Lane pointer, Type type, long size, Align alignment) {
    Allocation object = check(pointer, type, size, alignment);
    Lane[] bytes = new Lane[length(size)];
    Arrays.setAll(bytes, i -> object.read(object.offsetOf(pointer) + i));
    return bytes;
  }

  void write(Lane pointer, Type type, Lane[] bytes, Align alignment) {
    Allocation object = check(pointer, type, bytes.length, alignment);
    if (object.reach() == Allocation.Reach.CONSTANT) {
      throw Stop.undefined("a write to the constant " + object.name());
    }
    object.write(object.offsetOf(pointer), bytes);
  }

  static int length(long size) {
    if (size < 0 || size > LONGEST_ACCESS) {
      throw Stop.unknown("more than " + LONGEST_ACCESS + " bytes are accessed at once");
    }
    return (int) size;
  }

  /** Copies, by address, of the written objects that a callee can see, or else the caller. */
  TreeMap<Long, Allocation> snapshot(boolean forCaller) {
    TreeMap<Long, Allocation> copies = new TreeMap<>();
    for (Allocation object : objects.values()) {
      boolean visible =
          object.reach() == Allocation.Reach.SHARED
              || (forCaller && object.reach() == Allocation.Reach.CALLER);
      if (visible && object.isWritten()) {
        copies.put(object.address(), object.snapshot(true));
      }
    }
    return copies;
  }
}
