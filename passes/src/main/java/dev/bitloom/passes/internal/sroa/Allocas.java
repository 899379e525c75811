package dev.bitloom.passes.internal.sroa;

import dev.bitloom.ir.Call;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.MemoryAccess;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import java.util.ArrayList;
import java.util.List;

/** Which allocas can be taken apart, and the markers of their lifetimes. */
final class Allocas {
  private Allocas() {}

  static List<MemoryAccess> inEntry(IrFunction function) {
    List<MemoryAccess> allocas = new ArrayList<>();
    for (Instruction at = function.entryBlock().first(); at != null; at = at.next()) {
      if (isCandidate(at)) {
        allocas.add((MemoryAccess) at);
      }
    }
    return allocas;
  }

  /** Whether a value is an alloca of a fixed count that runs once, and has no special role. */
  static boolean isCandidate(Value value) {
    return value.opcode() == Opcode.ALLOCA
        && value instanceof MemoryAccess alloca
        && alloca.isAttached()
        && alloca.block().previous() == null
        && alloca.operand(0) instanceof IntConstant
        && !alloca.hasOption(MemoryAccess.INALLOCA | MemoryAccess.SWIFTERROR);
  }

  static boolean isLifetimeMarker(Instruction instruction) {
    return instruction instanceof Call call
        && !call.hasBundles()
        && (Intrinsic.of(call) == Intrinsic.LIFETIME_START
            || Intrinsic.of(call) == Intrinsic.LIFETIME_END);
  }

  /** Whether a marker at the start of an object of this size is about all of it. */
  static boolean marksWhole(Call marker, long size) {
    return marker.argumentCount() == 1
        || (marker.argument(0) instanceof IntConstant bytes
            && (bytes.value().isAllOnes() || bytes.longValue() == size));
  }
}
