package dev.bitloom.passes.internal.sroa;

import dev.bitloom.analysis.internal.value.Pointers;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.DataLayout;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.PointerType;
import dev.bitloom.ir.StructType;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Value;
import dev.bitloom.passes.internal.fold.FoldingBuilder;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the members of an aggregate type by offset. */
final class Offsets {
  /** So many bytes into a type, which is the member with this index of the one around it. */
  record Position(Type type, long index, long offset) {}

  private Offsets() {}

  /** The same place within the member that holds it; null if there is none. */
  static @Nullable Position step(Position outer, DataLayout layout) {
    Type type = outer.type;
    if (!type.isAggregate() || type.elementCount() == 0 || outer.offset >= layout.allocSize(type)) {
      return null;
    }
    long index =
        type instanceof StructType struct
            ? layout.fieldAt(struct, outer.offset)
            : outer.offset / layout.elementStride(type);
    return new Position(
        type.elementType(index), index, outer.offset - layout.elementOffset(type, index));
  }

  /**
   * The address of a value of a type, some bytes into memory that is known to reach that far. A
   * typed pointer is indexed rather than cast if it has such a member.
   */
  static Value address(
      FoldingBuilder build, DataLayout layout, Value pointer, long offset, Type type) {
    Value base = Pointers.stripCasts(pointer);
    Type pointee = ((PointerType) base.type()).pointee();
    if (pointee != null && Pointers.fixedSize(pointee, layout) > offset) {
      List<Value> operands = new ArrayList<>(List.of(base, layout.indexType(base.type()).zero()));
      Position at = new Position(pointee, 0, offset);
      while (at != null && (at.type != type || at.offset != 0)) {
        Type indexType =
            at.type instanceof StructType ? type.context().intType(32) : operands.get(1).type();
        at = step(at, layout);
        operands.add(Constants.integer(indexType, at == null ? 0 : at.index));
      }
      if (at != null) {
        return operands.size() == 2
            ? base
            : build.gep(pointee, Flags.INBOUNDS, operands.toArray(new Value[0]));
      }
    }
    return build.pointerTo(
        type, offset == 0 ? base : build.offsetBy(pointer, offset, Flags.INBOUNDS));
  }
}
