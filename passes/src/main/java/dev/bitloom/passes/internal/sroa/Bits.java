package dev.bitloom.passes.internal.sroa;

import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.DataLayout;
import dev.bitloom.ir.FloatFormat;
import dev.bitloom.ir.FloatType;
import dev.bitloom.ir.IntType;
import dev.bitloom.ir.IrContext;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.ShuffleMasks;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.UndefConstant;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.VectorType;
import dev.bitloom.passes.internal.fold.FoldingBuilder;
import java.util.Arrays;

/** Reinterprets values as a store followed by a load of another type would. */
final class Bits {
  private final FoldingBuilder build;
  private final DataLayout layout;

  Bits(FoldingBuilder build, DataLayout layout) {
    this.build = build;
    this.layout = layout;
  }

  static IntType integer(IrContext context, long bytes) {
    return context.intType((int) bytes * Byte.SIZE);
  }

  /** Whether casts can turn a value of this type into its bytes in memory, and back. */
  static boolean isPlain(Type type, DataLayout layout) {
    Type scalar = type.scalarType();
    boolean castable =
        scalar.isInteger()
            || (scalar instanceof FloatType real && real.format() != FloatFormat.PPC_FP128)
            || (scalar.isPointer() && !layout.isNonIntegral(scalar));
    return castable
        && (!type.isVector() || layout.sizeInBits(scalar) == layout.allocSize(scalar) * Byte.SIZE);
  }

  static boolean hasPadding(Type type, DataLayout layout) {
    return layout.sizeInBits(type) % Byte.SIZE != 0;
  }

  /** Whether two types are the same, but for what typed pointers point to. */
  static boolean areAlike(Type a, Type b) {
    return a == b
        || (a.isPointerOrPointerVector()
            && b.isPointerOrPointerVector()
            && a.hasShapeOf(b)
            && a.addressSpace() == b.addressSpace());
  }

  /** Converts between types that are alike, or are plain and take as many bytes. */
  Value convert(Value value, Type type) {
    if (areAlike(value.type(), type)) {
      return build.cast(Opcode.BITCAST, value, type);
    }
    if (value instanceof UndefConstant || Constants.isZero(value)) {
      return Constants.isZero(value)
          ? type.zero()
          : Constants.isPoison(value) ? type.poison() : type.undef();
    }
    Value bits =
        value.type().isPointerOrPointerVector()
            ? build.cast(Opcode.PTRTOINT, value, layout.intPtrType(value.type()))
            : value;
    Type wanted = type.isPointerOrPointerVector() ? layout.intPtrType(type) : type;
    if (bits.type().primitiveBits() != wanted.primitiveBits()) {
      IrContext context = type.context();
      bits = build.cast(Opcode.BITCAST, bits, context.intType((int) bits.type().primitiveBits()));
      bits = build.resize(bits, context.intType((int) wanted.primitiveBits()), false);
    }
    return build.cast(Opcode.INTTOPTR, build.cast(Opcode.BITCAST, bits, wanted), type);
  }

  /** The value whose every byte is {@code fill}. */
  Value repeat(Value fill, Type type) {
    if (Constants.isZero(fill)) {
      return type.zero();
    }
    IntType integer = integer(type.context(), layout.storeSize(type.scalarType()));
    ApInt ones = ApInt.allOnes(integer.width()).udiv(ApInt.of(integer.width(), 0xff));
    Value lane = build.cast(Opcode.ZEXT, fill, integer);
    lane = ones.isOne() ? lane : build.binary(Opcode.MUL, lane, Constants.integer(integer, ones));
    return build.splat(type, convert(lane, type.scalarType()));
  }

  private long shiftFor(Type whole, long offset, long size) {
    return Byte.SIZE * (layout.isBigEndian() ? layout.storeSize(whole) - offset - size : offset);
  }

  /** Some bytes of an integer. */
  Value extract(Value whole, long offset, long size) {
    long shift = shiftFor(whole.type(), offset, size);
    return build.cast(
        Opcode.TRUNC,
        shift == 0 ? whole : build.binary(Opcode.LSHR, whole, shift),
        integer(whole.context(), size));
  }

  /** The integer of type {@code whole} that has a piece at an offset, and zeros elsewhere. */
  Value place(Value piece, long offset, IntType whole) {
    long size = layout.storeSize(piece.type());
    long shift = shiftFor(whole, offset, size);
    Value widened = build.cast(Opcode.ZEXT, convert(piece, integer(whole.context(), size)), whole);
    return shift == 0 ? widened : build.binary(Opcode.SHL, widened, shift);
  }

  /** The type of some lanes: a single one is a scalar. */
  static Type lanesType(Type vector, int count) {
    return count == vector.elementCount()
        ? vector
        : count == 1 ? vector.scalarType() : VectorType.fixed(vector.scalarType(), count);
  }

  Value extractLanes(Value vector, int first, int count) {
    if (count == 1) {
      return build.extractElement(vector, first);
    }
    int[] lanes = new int[count];
    Arrays.setAll(lanes, lane -> first + lane);
    return build.shuffle(vector, vector.type().poison(), lanes);
  }

  Value insertLanes(Value vector, int first, Value lanes) {
    if (!lanes.type().isVector()) {
      return build.insertElement(vector, lanes, first);
    }
    int width = (int) vector.type().elementCount();
    int end = first + (int) lanes.type().elementCount();
    int[] widen = new int[width];
    int[] blend = new int[width];
    for (int lane = 0; lane < width; lane++) {
      boolean isNew = lane >= first && lane < end;
      widen[lane] = isNew ? lane - first : ShuffleMasks.UNDEFINED;
      blend[lane] = isNew ? width + lane : lane;
    }
    return build.shuffle(vector, build.shuffle(lanes, lanes.type().poison(), widen), blend);
  }
}
