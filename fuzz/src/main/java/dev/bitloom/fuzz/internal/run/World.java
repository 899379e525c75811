package dev.bitloom.fuzz.internal.run;

import dev.bitloom.ir.Align;
import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.Attribute;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.AttributeSet;
import dev.bitloom.ir.FloatType;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/**
 * One input: everything that a function cannot control. That is its arguments, the memory that it
 * finds, and what the functions that it calls do. All follows from a seed, alike for both runs.
 *
 * <p>A tame input is for code that few others get through: its numbers are small, its pointers are
 * good, and memory holds a pointer wherever the first run first reads one.
 */
final class World {
  /** How many buffers pointers share. The buffers after them each belong to one argument. */
  static final int SHARED_BUFFERS = 16;

  /** Wild pointers keep to the first few, so that they often alias. */
  private static final int CROWDED_BUFFERS = 4;

  static final long FIRST_GLOBAL = 0x2468_0000L;
  static final long FIRST_LOCAL = 0x3579_0000L;
  static final int BUFFER_STRIDE = 1 << 16;

  private static final long FIRST_BUFFER = 0x1357_0000L;
  private static final int USUAL_OFFSET = 128;
  private static final int LEAST_BUFFER = 384;

  private static final int TAME_BUFFER = 1 << 15;

  private final long seed;
  private final boolean isTame;
  private final Overrides overrides;
  private final boolean isSteered;
  private final Samples samples;
  private final Shapes shapes;
  private final IrFunction function;
  private final List<Lane[]> arguments = new ArrayList<>();
  private final Map<Long, Long> tameWords = new HashMap<>();
  private int bufferSize;

  /**
   * Whether the first function has claimed too many bytes for a copy or a fill, as LLVM 14 leaves
   * it.
   */
  boolean overstatesExtents;

  World(Input input, Samples samples, Shapes shapes, IrFunction function) {
    this.seed = input.seed();
    this.isTame = input.isTame();
    this.overrides = input.overrides();
    this.isSteered = input.isSteered();
    this.bufferSize = isTame ? TAME_BUFFER : LEAST_BUFFER;
    this.samples = samples;
    this.shapes = shapes;
    this.function = function;
    SplittableRandom random = random("arguments", 0);
    for (int i = 0; i < function.argumentCount(); i++) {
      arguments.add(argument(i, random));
    }
    overrides.arguments.forEach(
        (index, lanes) -> {
          // A pointer that nothing else may share has a buffer of its own.
          if (reachOf(index) == Allocation.Reach.SHARED || lanes[0].bits().isZero()) {
            arguments.set(index, lanes);
          }
        });
    if (!isTame
        && input.mayBePoison()
        && overrides == Overrides.NONE
        && !arguments.isEmpty()
        && random.nextInt(8) == 0) {
      Lane[] victim = arguments.get(random.nextInt(arguments.size()));
      if (victim.length > 0) {
        int at = random.nextInt(victim.length);
        victim[at] = Lane.poison(victim[at].width());
      }
    }
  }

  /** The first address from {@code start} on that has this alignment and no greater one. */
  static long barelyAligned(long start, Align alignment) {
    return alignment.roundUp(start) | alignment.bytes();
  }

  static long bufferAddress(int index) {
    return FIRST_BUFFER + (long) index * BUFFER_STRIDE;
  }

  /** The start of an object in a shared buffer, with some room before it. */
  static long placeIn(int buffer) {
    return bufferAddress(buffer) + USUAL_OFFSET;
  }

  static long roomyAddress(SplittableRandom random) {
    return placeIn(random.nextInt(SHARED_BUFFERS));
  }

  boolean isSteered() {
    return isSteered;
  }

  Overrides overrides() {
    return overrides;
  }

  boolean isTame() {
    return isTame;
  }

  int bufferSize() {
    return bufferSize;
  }

  /** Pointers among the arguments are only addresses. */
  List<Lane[]> arguments() {
    return arguments;
  }

  /** Randomness that depends on the input and on nothing else but its own two keys. */
  SplittableRandom random(String purpose, long number) {
    return new SplittableRandom(
        new SplittableRandom(seed + purpose.hashCode()).nextLong()
            ^ number * 0x2545_F491_4F6C_DD1DL);
  }

  boolean hasArgument(AttributeKind kind) {
    for (int i = 0; i < function.argumentCount(); i++) {
      if (function.attributes().parameter(i).has(kind)) {
        return true;
      }
    }
    return false;
  }

  /** Whether the callee of an event throws, if it may. Only code that has handlers is tried so. */
  boolean throwsAt(int event) {
    return function.personality() != null && random("throws", event).nextInt(6) == 0;
  }

  /** Who can see what an argument points to. */
  Allocation.Reach reachOf(int argument) {
    AttributeSet attributes = function.attributes().parameter(argument);
    if (attributes.has(AttributeKind.BY_VAL) || attributes.has(AttributeKind.DEAD_ON_RETURN)) {
      return Allocation.Reach.NOBODY;
    }
    return attributes.has(AttributeKind.NO_ALIAS)
        ? Allocation.Reach.CALLER
        : Allocation.Reach.SHARED;
  }

  private Lane[] argument(int index, SplittableRandom random) {
    Type type = function.functionType().parameter(index);
    AttributeSet attributes = function.attributes().parameter(index);
    if (type.isPointer()) {
      long needed =
          Math.max(
              Promises.dereferenceableBytes(attributes, type, shapes),
              attributes.number(AttributeKind.DEREFERENCEABLE_OR_NULL));
      if (needed > bufferSize - USUAL_OFFSET && needed < BUFFER_STRIDE / 2) {
        bufferSize = (int) needed + USUAL_OFFSET;
      }
      if (reachOf(index) != Allocation.Reach.SHARED) {
        return new Lane[] {
          Lane.of(shapes.width(type), bufferAddress(SHARED_BUFFERS + index) + USUAL_OFFSET)
        };
      }
    }
    int earlier = random.nextInt(4 * index + 1);
    if (earlier < index
        && function.functionType().parameter(earlier) == type
        && reachOf(earlier) == Allocation.Reach.SHARED) {
      Lane[] related = arguments.get(earlier).clone();
      if (type.isInteger() && random.nextBoolean()) {
        ApInt bits = related[0].bits();
        related[0] =
            Lane.of(random.nextBoolean() ? bits.add(random.nextInt(-1, 2)) : bits.negate());
      }
      return related;
    }
    return arbitrary(type, attributes, random);
  }

  /** Some value of a type, which usually is in the range that attributes give. */
  Lane[] arbitrary(Type type, AttributeSet attributes, SplittableRandom random) {
    Attribute range = attributes.find(AttributeKind.RANGE);
    List<Type> leaves = shapes.leaves(type);
    Lane[] lanes = new Lane[leaves.size()];
    for (int i = 0; i < lanes.length; i++) {
      Type leaf = leaves.get(i);
      int width = shapes.width(leaf);
      ApInt bits =
          leaf instanceof FloatType real
              ? samples.real(real.format(), random)
              : leaf.isPointer()
                  ? ApInt.of(width, address(random))
                  : isTame && random.nextInt(4) > 0
                      ? ApInt.of(width, random.nextInt(3))
                      : samples.integer(width, random);
      if (range != null && !range.bounds().get(0).equals(range.bounds().get(1))) {
        ApInt lower = range.bounds().get(0);
        bits = lower.add(bits.sub(lower).urem(range.bounds().get(1).sub(lower)));
      }
      lanes[i] = Lane.of(bits);
    }
    return lanes;
  }

  private long address(SplittableRandom random) {
    if (isTame) {
      return roomyAddress(random) + (long) random.nextInt(2) * TAME_BUFFER / 2;
    }
    long buffer = bufferAddress(random.nextInt(CROWDED_BUFFERS));
    return switch (random.nextInt(24)) {
      case 0, 1 -> 0;
      case 2 -> buffer;
      case 3 -> buffer + LEAST_BUFFER - (1 << random.nextInt(4));
      case 4 -> buffer + USUAL_OFFSET + random.nextInt(8);
      case 5, 6, 7 -> buffer + USUAL_OFFSET + 8L * random.nextInt(4);
      default -> buffer + USUAL_OFFSET;
    };
  }

  /** What the callee of an event leaves in a local that it is given. */
  ForeignBytes filling(int event, int argument) {
    return contents(-((long) event * Long.SIZE + argument + 1) * BUFFER_STRIDE, 0);
  }

  ForeignBytes contents(long address, int epoch) {
    return new ForeignBytes(this, address, epoch, shapes.layout().isBigEndian());
  }

  /** Eight bytes of foreign memory. Only the first question about them can ask for a pointer. */
  long word(long key, boolean wantsPointer) {
    return isTame
        ? tameWords.computeIfAbsent(key, unread -> tameWord(random("contents", key), wantsPointer))
        : wildWord(random("contents", key));
  }

  private long tameWord(SplittableRandom random, boolean wantsPointer) {
    if (wantsPointer) {
      // Lists have to end.
      return random.nextInt(8) == 0 ? 0 : address(random);
    }
    return random.nextInt(8) == 0 ? wildWord(random) : random.nextLong() & (1L << Integer.SIZE | 1);
  }

  private long wildWord(SplittableRandom random) {
    return switch (random.nextInt(4)) {
      case 0 -> address(random);
      case 1 -> samples.integer(64, random).longValue();
      default ->
          samples.integer(32, random).longValue() << 32 | samples.integer(32, random).longValue();
    };
  }
}
