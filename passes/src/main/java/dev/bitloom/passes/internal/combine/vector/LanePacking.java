package dev.bitloom.passes.internal.combine.vector;

import dev.bitloom.analysis.internal.value.Immediates;
import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.ShuffleMasks;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.VectorType;
import dev.bitloom.ir.internal.Feature;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.passes.internal.combine.Combiner;
import dev.bitloom.passes.internal.fold.FoldingBuilder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Shifts and casts that only pack lanes into an integer, or unpack them, become operations on
 * lanes.
 */
public final class LanePacking {
  private final Combiner combiner;
  private final Type vector;

  /** By position, from the low bits up; null where all bits are zero. */
  private final @Nullable Value[] parts;

  private LanePacking(Combiner combiner, Type vector) {
    this.combiner = combiner;
    this.vector = vector;
    this.parts = new Value[(int) vector.elementCount()];
  }

  /** The lane that holds one part of an integer made of so many. */
  private static int laneAt(Combiner combiner, int position, int count) {
    return combiner.layout().isBigEndian() ? count - 1 - position : position;
  }

  public static @Nullable Value unpack(Combiner combiner, Instruction trunc) {
    Value whole = trunc.operand(0);
    boolean isShifted = whole.opcode() == Opcode.LSHR && whole.hasOneUse();
    int shift = isShifted ? Immediates.smallInt(whole.operand(1)) : 0;
    whole = isShifted ? whole.operand(0) : whole;
    int width = trunc.type().scalarBits();
    int wholeWidth = whole.type().scalarBits();
    boolean isLane = whole.opcode() == Opcode.EXTRACTELEMENT && Lane.movesLanes(whole);
    if (!(isLane || whole.opcode() == Opcode.BITCAST)
        || !trunc.type().isInteger()
        || Lane.count(whole.operand(0)) == 0
        || !whole.operand(0).type().scalarType().isInteger()
            && !whole.operand(0).type().scalarType().isFloat()
        || shift < 0
        || shift >= wholeWidth
        || shift % width != 0
        || wholeWidth % width != 0
        || width % Byte.SIZE != 0
        || !whole.hasOneUse()) {
      return null;
    }
    Value source = whole.operand(0);
    int perWhole = wholeWidth / width;
    Type lanes = VectorType.of(trunc.type(), (int) (source.type().primitiveBits() / width), false);
    FoldingBuilder build = combiner.build();
    return build.extractElement(
        build.cast(Opcode.BITCAST, source, lanes),
        (isLane ? Lane.named(whole) * perWhole : 0) + laneAt(combiner, shift / width, perWhole));
  }

  /** The vector can be cast straight to lanes of the wanted type. */
  public static @Nullable Value recastLane(Combiner combiner, Instruction cast) {
    Value extract = cast.operand(0);
    Value vector = extract.opcode() == Opcode.EXTRACTELEMENT ? extract.operand(0) : extract;
    if (vector == extract
        || !extract.hasOneUse()
        || vector.opcode() != Opcode.BITCAST
        || !vector.hasOneUse()
        || cast.type().isVector()
        || cast.type().scalarBits() == 0) {
      return null;
    }
    FoldingBuilder build = combiner.build();
    return build.extractElement(
        build.cast(Opcode.BITCAST, vector.operand(0), vector.type().withScalarType(cast.type())),
        extract.operand(1));
  }

  public static @Nullable Value pack(Combiner combiner, Instruction cast) {
    Value whole = cast.operand(0);
    if (Lane.count(cast) < 2
        || !whole.type().isInteger()
        || cast.type().scalarBits() % Byte.SIZE != 0) {
      return null;
    }
    LanePacking packing = new LanePacking(combiner, cast.type());
    return packing.gather(whole, 0, packing.parts.length, 0) ? packing.build() : null;
  }

  /** Files the parts of a value that starts at one position, and loses whatever reaches the end. */
  private boolean gather(Value value, int position, int end, int depth) {
    int width = vector.scalarBits();
    int count = value.type().scalarBits() / width;
    if (value.type().scalarBits() % width != 0 || depth > 2 * parts.length) {
      return false;
    }
    if (value instanceof IntConstant constant) {
      for (int i = 0; i < count; i++) {
        ApInt part = constant.value().extract(i * width, width);
        if (!part.isZero()
            && !put(Constants.integer(value.context().intType(width), part), position + i, end)) {
          return false;
        }
      }
      return true;
    }
    if (count == 1) {
      return put(value, position, end);
    }
    int limit = Math.min(end, position + count);
    return value.hasOneUse()
        && switch (value.opcode()) {
          case ZEXT -> gather(value.operand(0), position, limit, depth + 1);
          case OR ->
              gather(value.operand(0), position, limit, depth + 1)
                  && gather(value.operand(1), position, limit, depth + 1);
          case SHL -> {
            int shift = Immediates.smallInt(value.operand(1));
            yield shift >= 0
                && shift % width == 0
                && gather(value.operand(0), position + shift / width, limit, depth + 1);
          }
          default -> false;
        };
  }

  private boolean put(Value part, int position, int end) {
    if (position >= end) {
      return true;
    }
    boolean isFree = parts[position] == null;
    parts[position] = part;
    return isFree;
  }

  private Value build() {
    FoldingBuilder build = combiner.build();
    Value result = vector.zero();
    // Constants go in first, where they cost nothing.
    for (boolean constants : new boolean[] {true, false}) {
      for (int lane = 0; lane < parts.length; lane++) {
        Value part = parts[laneAt(combiner, lane, parts.length)];
        if (part != null && part instanceof Constant == constants) {
          result =
              build.insertElement(
                  result, build.cast(Opcode.BITCAST, part, vector.scalarType()), lane);
        }
      }
    }
    return result;
  }

  /** Reversing bytes or bits as lanes is reversing them in the integer. */
  public static @Nullable Value ofReversed(Combiner combiner, Instruction cast) {
    Value shuffle = cast.operand(0);
    int count = Lane.count(shuffle);
    int width = shuffle.type().scalarBits();
    if (shuffle.opcode() != Opcode.SHUFFLEVECTOR
        || !cast.type().isInteger()
        || count < 2
        || !shuffle.hasOneUse()
        || shuffle.operand(0).type() != shuffle.type()
        || !(width == 1 || (width == Byte.SIZE && count % 2 == 0))) {
      return null;
    }
    int[] mask = ShuffleMasks.lanes(shuffle);
    for (int i = 0; i < count; i++) {
      // A poison lane that is not read would spoil the whole integer.
      if (mask[i] != count - 1 - i
          && !(mask[i] == ShuffleMasks.UNDEFINED
              && Feature.SHUFFLE_MASK_POISON.isIn(combiner.release()))) {
        return null;
      }
    }
    FoldingBuilder build = combiner.build();
    return build.intrinsic(
        width == 1 ? Intrinsic.BITREVERSE : Intrinsic.BSWAP,
        Flags.NONE,
        build.cast(Opcode.BITCAST, shuffle.operand(0), cast.type()));
  }

  /** Lanes that are joined from a splat are all alike, so shuffling them changes nothing. */
  public static @Nullable Value ofJoinedSplat(Combiner combiner, Instruction shuffle) {
    Value joined = shuffle.operand(0);
    int count = Lane.count(joined);
    if (joined.opcode() != Opcode.BITCAST
        || joined.type() != shuffle.type()
        || count == 0
        || Lane.repeated(joined.operand(0)) == null
        || Lane.count(joined.operand(0)) % count != 0) {
      return null;
    }
    return Arrays.stream(ShuffleMasks.lanes(shuffle)).allMatch(lane -> lane >= 0 && lane < count)
        ? joined
        : null;
  }

  /**
   * A shuffle of split lanes that takes the low part of each, or all the parts of one that was just
   * inserted.
   */
  public static @Nullable Value ofSplitLanes(Combiner combiner, Instruction shuffle) {
    Value split = shuffle.operand(0);
    Value source = split.opcode() == Opcode.BITCAST ? split.operand(0) : split;
    int wide = Lane.count(source);
    if (wide == 0 || Lane.count(split) <= wide || Lane.count(split) % wide != 0) {
      return null;
    }
    int ratio = Lane.count(split) / wide;
    int[] mask = ShuffleMasks.lanes(shuffle);
    int inserted = source.opcode() == Opcode.INSERTELEMENT ? Lane.named(source) : -1;
    boolean truncates =
        mask.length == wide
            && source.type().isIntOrIntVector()
            && shuffle.type().isIntOrIntVector();
    boolean takesInserted = mask.length == ratio && inserted >= 0;
    for (int i = 0; i < mask.length; i++) {
      truncates &= mask[i] == i * ratio + laneAt(combiner, 0, ratio);
      takesInserted &= mask[i] == inserted * ratio + i;
    }
    return takesInserted
        ? combiner.build().cast(Opcode.BITCAST, source.operand(1), shuffle.type())
        : truncates ? combiner.build().cast(Opcode.TRUNC, source, shuffle.type()) : null;
  }
}
