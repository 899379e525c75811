package dev.bitloom.passes.internal.combine.pointer;

import static dev.bitloom.ir.Opcode.ADDRSPACECAST;
import static dev.bitloom.ir.Opcode.BITCAST;
import static dev.bitloom.ir.Opcode.GETELEMENTPTR;

import dev.bitloom.analysis.internal.value.GepSteps;
import dev.bitloom.analysis.internal.value.Pointers;
import dev.bitloom.ir.ArrayType;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.DataLayout;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.PointerType;
import dev.bitloom.ir.StructType;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.TypeKind;
import dev.bitloom.ir.Value;
import dev.bitloom.passes.internal.combine.Combiner;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Removes the bitcasts that typed pointers need, by indexing the original pointer instead. */
public final class TypedPointerFolds {
  private TypedPointerFolds() {}

  private static @Nullable Type pointee(Value pointer) {
    return pointer.type() instanceof PointerType type ? type.pointee() : null;
  }

  /** What lies under a bitcast, an addrspacecast, or one of each; null if there is neither. */
  private static @Nullable Value castSource(Value pointer) {
    Value source = pointer;
    for (int casts = 0;
        casts < 2 && (source.opcode() == BITCAST || source.opcode() == ADDRSPACECAST);
        casts++) {
      source = source.operand(0);
    }
    return source == pointer || pointee(source) == null ? null : source;
  }

  /**
   * The same indices from the uncast pointer, in its address space, cast to the old result type.
   */
  private static Value reindex(
      Combiner combiner, Instruction gep, Type sourceType, int flags, Value... operands) {
    Value address = combiner.build().gep(sourceType, flags, operands);
    boolean sameSpace = address.type().addressSpace() == gep.type().addressSpace();
    return combiner.build().cast(sameSpace ? BITCAST : ADDRSPACECAST, address, gep.type());
  }

  public static @Nullable Value throughVectorArrayCast(Combiner combiner, Instruction gep) {
    Value source = gep.operandCount() == 3 ? castSource(gep.operand(0)) : null;
    Type original = source == null ? null : pointee(source);
    if (source == null
        || original == null
        || !layOutAlike(original, gep.sourceElementType(), combiner.layout())
        || !indexAlike(source, gep, combiner.layout())) {
      return null;
    }
    return reindex(combiner, gep, original, gep.flags(), source, gep.operand(1), gep.operand(2));
  }

  private static boolean indexAlike(Value source, Value gep, DataLayout layout) {
    return layout.indexBits(source.type().addressSpace())
        == layout.indexBits(gep.type().addressSpace());
  }

  /**
   * A fixed vector and an array with the same elements, count and stride, of rows as of elements.
   */
  private static boolean layOutAlike(Type a, Type b, DataLayout layout) {
    Type vector = a.isVector() ? a : b;
    Type array = a.isVector() ? b : a;
    return vector.kind() == TypeKind.FIXED_VECTOR
        && array.kind() == TypeKind.ARRAY
        && vector.scalarType() == array.elementType(0)
        && vector.elementCount() == array.elementCount()
        && layout.allocSize(vector) == layout.allocSize(array)
        && layout.sizeInBits(vector.scalarType())
            == Byte.SIZE * layout.allocSize(vector.scalarType());
  }

  /** An array seen as its first element, or as an array of another length, is indexed as itself. */
  public static @Nullable Value throughDecay(Combiner combiner, Instruction gep) {
    Value source = gep.operand(0).opcode() == BITCAST ? gep.operand(0).operand(0) : null;
    Type original = source == null ? null : pointee(source);
    if (source == null || original == null || gep.operandCount() < 2) {
      return null;
    }
    Value[] operands = gep.operands();
    operands[0] = source;
    Type element = original instanceof ArrayType array ? array.elementType() : null;
    if (gep.sourceElementType() instanceof ArrayType seen
        && operands.length > 2
        && Constants.isZero(operands[1])
        && !operands[1].type().isVector()) {
      if (seen.elementType() == element) {
        return combiner.build().gep(original, gep.flags(), operands);
      }
      if (seen.elementType() == original) {
        operands[1] = source;
        return combiner
            .build()
            .gep(original, gep.flags(), Arrays.copyOfRange(operands, 1, operands.length));
      }
    }
    if (element != gep.sourceElementType()) {
      return null;
    }
    List<Value> longer = new ArrayList<>(Arrays.asList(operands));
    longer.add(1, combiner.layout().indexType(source.type()).zero());
    return combiner.build().gep(original, gep.flags(), longer.toArray(new Value[0]));
  }

  /** A constant offset from a cast pointer that lands on a member of the wanted type names it. */
  public static @Nullable Value throughCastToMember(Combiner combiner, Instruction gep) {
    if (gep.operand(0).opcode() != BITCAST || pointee(gep) == null) {
      return null;
    }
    Pointers.Address address = Pointers.decompose(gep, combiner.layout());
    if (address.base() != gep && address.offset() == 0) {
      return combiner.build().cast(BITCAST, address.base(), gep.type());
    }
    return address.base() == gep ? null : member(combiner, address, gep);
  }

  public static @Nullable Value castOfOffset(Combiner combiner, Instruction cast) {
    Value gep = cast.operand(0);
    if (gep.opcode() != GETELEMENTPTR
        || !gep.hasOneUse()
        || gep.operand(0).opcode() != BITCAST
        || pointee(cast) == null) {
      return null;
    }
    Pointers.Address address = Pointers.decompose(gep, combiner.layout());
    return address.base() == gep || address.offset() == 0 ? null : member(combiner, address, cast);
  }

  /**
   * The getelementptr that reaches an address by the base's own type, and has the type of {@code
   * wanted}.
   */
  private static @Nullable Value member(Combiner combiner, Pointers.Address address, Value wanted) {
    DataLayout layout = combiner.layout();
    Type root = pointee(address.base());
    long size = root == null ? -1 : Pointers.fixedSize(root, layout);
    if (root == null || size <= 0 || address.offset() < 0 || address.base().opcode() == BITCAST) {
      return null;
    }
    Type indexType = layout.indexType(wanted.type());
    List<Value> operands =
        new ArrayList<>(
            List.of(address.base(), Constants.integer(indexType, address.offset() / size)));
    long rest = address.offset() % size;
    for (Type type = root; rest != 0 || type != pointee(wanted); ) {
      if (!type.isAggregate() || rest >= Pointers.fixedSize(type, layout)) {
        return null;
      }
      long index =
          type instanceof StructType struct
              ? layout.fieldAt(struct, rest)
              : rest / layout.elementStride(type);
      operands.add(
          Constants.integer(
              type instanceof StructType ? type.context().intType(32) : indexType, index));
      rest -= layout.elementOffset(type, index);
      type = type.elementType(index);
    }
    return combiner
        .build()
        .gep(root, address.flags() & Flags.INBOUNDS, operands.toArray(new Value[0]));
  }

  public static @Nullable Value castOfZeroGep(Combiner combiner, Instruction cast) {
    Value gep = cast.operand(0);
    if (gep.opcode() != GETELEMENTPTR
        || !GepSteps.isZero(gep)
        || !gep.type().hasShapeOf(gep.operand(0).type())) {
      return null;
    }
    return combiner.build().cast(cast.opcode(), gep.operand(0), cast.type());
  }
}
