package dev.bitloom.passes.internal.combine.memory;

import dev.bitloom.ir.Align;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.DataLayout;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.MemoryAccess;
import dev.bitloom.ir.StructType;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Value;
import dev.bitloom.passes.internal.fold.FoldingBuilder;

/** Addresses the members of an aggregate that is loaded or stored whole. */
final class Members {
  /** A member's address, aligned to what the whole and the member's offset share. */
  record Member(Value pointer, Align alignment) {}

  private Members() {}

  static Member at(FoldingBuilder build, DataLayout layout, MemoryAccess whole, int... indices) {
    Type indexType = layout.indexType(whole.pointer().type());
    Value[] operands = new Value[indices.length + 2];
    operands[0] = whole.pointer();
    operands[1] = indexType.zero();
    Type type = whole.accessType();
    long offset = 0;
    for (int i = 0; i < indices.length; i++) {
      long index = Integer.toUnsignedLong(indices[i]);
      operands[i + 2] =
          Constants.integer(
              type instanceof StructType ? type.context().intType(32) : indexType, index);
      offset += layout.elementOffset(type, index);
      type = type.elementType(index);
    }
    return new Member(
        build.gep(whole.accessType(), Flags.INBOUNDS, operands),
        whole.alignment().atOffset(offset));
  }
}
