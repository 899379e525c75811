package dev.bitloom.analysis.internal.value;

import dev.bitloom.ir.Align;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.DataLayout;
import dev.bitloom.ir.GlobalVariable;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.MemoryAccess;
import dev.bitloom.ir.MetadataKinds;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Value;
import org.jspecify.annotations.Nullable;

/** The alignment that a pointer has by its own declaration. */
public final class Alignments {
  private Alignments() {}

  /** What an alloca, global, argument, call or load says of its alignment; else one byte. */
  public static Align stated(Value pointer, DataLayout layout) {
    if (pointer instanceof IrFunction function) {
      return layout.functionPointerAlignment(function.alignment());
    }
    if (pointer instanceof GlobalVariable variable) {
      return orNatural(variable.alignment(), variable.valueType(), layout);
    }
    if (pointer.opcode() == Opcode.ALLOCA) {
      MemoryAccess alloca = (MemoryAccess) pointer;
      return orNatural(alloca.statedAlignment(), alloca.accessType(), layout);
    }
    long bytes = Promises.number(pointer, AttributeKind.ALIGN, MetadataKinds.ALIGN);
    return Long.bitCount(bytes) == 1 && bytes > 0 ? Align.MAX.atOffset(bytes) : Align.ONE;
  }

  private static Align orNatural(@Nullable Align stated, Type type, DataLayout layout) {
    return stated != null ? stated : type.isSized() ? layout.abiAlignment(type) : Align.ONE;
  }
}
