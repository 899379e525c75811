package dev.bitloom.passes.internal.memory;

import dev.bitloom.analysis.internal.memory.AliasAnalysis;
import dev.bitloom.analysis.internal.memory.Location;
import dev.bitloom.analysis.internal.value.Effects;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.DataLayout;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.MemoryAccess;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.passes.internal.edit.Fills;
import org.jspecify.annotations.Nullable;

/** What single instructions write. */
final class Writes {
  private Writes() {}

  /** The bytes that an instruction is sure to write, all of them; else null. */
  static @Nullable Location certainLocation(Instruction write, DataLayout layout) {
    if (write.opcode() == Opcode.STORE) {
      return ((MemoryAccess) write).isUnordered()
          ? Location.of((MemoryAccess) write, layout)
          : null;
    }
    return Fills.is(write, Intrinsic.MEMSET)
            || Fills.is(write, Intrinsic.MEMCPY)
            || Fills.is(write, Intrinsic.MEMMOVE)
            || Fills.is(write, Intrinsic.MEMSET_INLINE)
            || Fills.is(write, Intrinsic.MEMCPY_INLINE)
        ? Location.ofArgument((Call) write, 0, layout)
        : null;
  }

  /** What an instruction may write, if that is all that it does; else null. */
  static @Nullable Location removableLocation(Instruction write, DataLayout layout) {
    Location certain = certainLocation(write, layout);
    if (certain != null
        || !(write instanceof Call call)
        || call.opcode() != Opcode.CALL
        || call.hasUses()
        || call.hasBundles()
        || Intrinsic.of(call) != Intrinsic.NONE
        || !call.memoryEffects().onlyArgumentMemory()
        || !Effects.alwaysContinues(call)) {
      return certain;
    }
    Location only = null;
    for (int i = 0; i < call.argumentCount(); i++) {
      if (call.argument(i).type().isPointerOrPointerVector()
          && (AliasAnalysis.argumentAccess(call, i, AliasAnalysis.WRITES) & AliasAnalysis.WRITES)
              != 0) {
        if (only != null || call.argument(i).type().isVector()) {
          return null;
        }
        only = Location.ofArgument(call, i, layout);
      }
    }
    return only;
  }
}
