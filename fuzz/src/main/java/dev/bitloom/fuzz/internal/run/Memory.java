package dev.bitloom.fuzz.internal.run;

import dev.bitloom.ir.Align;
import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.TreeMap;
import java.util.function.IntFunction;

/** The objects of one run, and checked access to them. */
final class Memory {
  static final Lane UNINITIALIZED = Lane.any(Byte.SIZE, Lane.State.UNDEF);

  private static final int LONGEST_ACCESS = 1 << 16;
  private static final int GAP = 256;

  /** In the order of their addresses. */
  private final List<Allocation> objects = new ArrayList<>();

  private final Choices choices;
  private final World world;
  private final boolean nullIsValid;
  final AliasPromises aliasing;
  private long nextLocal;
  private int epoch;

  Memory(Choices choices, World world, IrFunction function, long firstLocal) {
    this.choices = choices;
    this.world = world;
    this.aliasing = new AliasPromises(choices);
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
    objects.add(countUpTo(object.address()), object);
    return object;
  }

  /** How many objects start at an address or below it. */
  private int countUpTo(long address) {
    int low = 0;
    for (int high = objects.size(); low < high; ) {
      int middle = (low + high) >>> 1;
      if (objects.get(middle).address() <= address) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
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
    aliasing.forgetAll();
    for (Allocation object : objects) {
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
    int count = countUpTo(address.bits().longValue());
    Allocation below = count == 0 ? null : objects.get(count - 1);
    return below != null && !below.hasOpenAddress() && below.holds(address.bits(), 0)
        ? Lane.pointer(address.bits(), below)
        : address;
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
    aliasing.forget(object, object.offsetOf(pointer), bytes.length);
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
    for (Allocation object : objects) {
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
