package dev.bitloom.prove.internal.function;

import dev.bitloom.ir.DataLayout;
import dev.bitloom.ir.FloatFormat;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.TypeKind;
import dev.bitloom.prove.internal.meaning.Scalar;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How the values of a module's types fall into lanes, for one {@code vscale}. */
final class Shapes {
  private static final int MOST_LANES = 256;

  final DataLayout layout;
  final int vscale;
  boolean sawScalable;

  Shapes(DataLayout layout, int vscale) {
    this.layout = layout;
    this.vscale = vscale;
  }

  /** How many lanes a vector has, or members an aggregate; 1 for a scalar. */
  int count(Type type) {
    long count =
        type.isVector() || type.isAggregate()
            ? scaled(type.elementCount(), type.kind() == TypeKind.SCALABLE_VECTOR)
            : 1;
    if (Long.compareUnsigned(count, MOST_LANES) > 0) {
      throw new Undecidable("a value has more than " + MOST_LANES + " lanes");
    }
    return (int) count;
  }

  private long scaled(long number, boolean scales) {
    sawScalable |= scales;
    return scales ? number * vscale : number;
  }

  /** The scalars in a type, in order. */
  List<Type> leaves(Type type) {
    if (!type.isVector() && !type.isAggregate()) {
      return type.isInteger() || type.isFloat() || type.isPointer() || type.isSized()
          ? List.of(type)
          : List.of();
    }
    List<Type> leaves = new ArrayList<>();
    for (int i = 0; i < count(type); i++) {
      leaves.addAll(leaves(type.elementType(i)));
      if (leaves.size() > MOST_LANES) {
        throw new Undecidable("a value has more than " + MOST_LANES + " lanes");
      }
    }
    return leaves;
  }

  /** Where an aggregate's member starts among its leaves. */
  int firstLeaf(Type aggregate, int[] indices) {
    int first = 0;
    Type at = aggregate;
    for (int index : indices) {
      for (int i = 0; i < index; i++) {
        first += leaves(at.elementType(i)).size();
      }
      at = at.elementType(index);
    }
    return first;
  }

  int width(Type type) {
    Type scalar = type.scalarType();
    long width = layout.sizeInBits(scalar);
    if (width == 0 || width > 4096 || (scalar.isPointer() && width > Long.SIZE)) {
      throw new Undecidable("the type " + scalar + " is not modelled");
    }
    return (int) width;
  }

  /** Null for a float that is not in an IEEE format of up to 64 bits. */
  @Nullable Scalar scalar(Type type) {
    if (!type.isFloatOrFloatVector()) {
      return Scalar.integer(width(type));
    }
    FloatFormat format = type.floatFormat();
    return format.bits() > Double.SIZE ? null : new Scalar(format.bits(), format.exponentBits());
  }

  long storeSize(Type type) {
    return type.isVector()
        ? ((long) count(type) * width(type) + Byte.SIZE - 1) / Byte.SIZE
        : scaled(layout.storeSize(type), type.isScalable());
  }

  long allocSize(Type type) {
    return scaled(layout.allocSize(type), type.isScalable());
  }

  long offsetOf(Type aggregate, int index) {
    return scaled(layout.elementOffset(aggregate, index), aggregate.isScalable());
  }
}
