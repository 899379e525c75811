package dev.bitloom.convert.internal.up;

import dev.bitloom.ir.Align;
import dev.bitloom.ir.DataLayout;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.InvalidIrException;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.MemoryAccess;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.internal.Feature;
import org.jspecify.annotations.Nullable;

/** States the alignments that older releases left to the data layout. */
public final class AlignmentUpgrade {
  private AlignmentUpgrade() {}

  static void run(IrModule module) {
    if (!Feature.MANDATORY_ACCESS_ALIGNMENT.isIn(module.release())) {
      return;
    }
    for (Instruction instruction : AllInstructions.of(module)) {
      if (instruction instanceof MemoryAccess access
          && access.opcode() != Opcode.FENCE
          && access.statedAlignment() == null
          && access.accessType().isSized()) {
        access.setAlignment(implied(access.opcode(), access.accessType(), module));
      }
    }
  }

  /** What the release gives an access of a sized type that states none; null if it stays so. */
  public static @Nullable Align implied(Opcode opcode, Type type, IrModule module) {
    DataLayout layout = module.dataLayout();
    if (opcode != Opcode.CMPXCHG && opcode != Opcode.ATOMICRMW) {
      if (!Feature.MANDATORY_ACCESS_ALIGNMENT.isIn(module.release())) {
        return null;
      }
      return opcode == Opcode.ALLOCA ? layout.preferredAlignment(type) : layout.abiAlignment(type);
    }
    if (!Feature.ATOMIC_ALIGNMENT.isIn(module.release())) {
      return null;
    }
    long size = layout.storeSize(type);
    if (Long.bitCount(size) != 1) {
      throw new InvalidIrException("the size of an atomic " + type + " is not a power of two");
    }
    return Align.of(size);
  }
}
