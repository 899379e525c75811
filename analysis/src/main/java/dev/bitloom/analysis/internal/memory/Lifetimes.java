package dev.bitloom.analysis.internal.memory;

import dev.bitloom.analysis.internal.value.Pointers;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import org.jspecify.annotations.Nullable;

/** Reads the markers of an alloca's lifetime, in the form of any release. */
public final class Lifetimes {
  private Lifetimes() {}

  /** The alloca that an instruction marks as a whole with this intrinsic; else null. */
  public static @Nullable Value markedObject(Instruction instruction, Intrinsic marker) {
    if (Intrinsic.of(instruction) != marker) {
      return null;
    }
    Call call = (Call) instruction;
    Value object = Pointers.stripCasts(call.argument(call.argumentCount() - 1));
    long size = Pointers.objectSize(object, call.function().module().dataLayout());
    boolean isWhole =
        call.argumentCount() == 1
            || (call.argument(0) instanceof IntConstant length
                && (length.value().isAllOnes() || (size >= 0 && length.longValue() >= size)));
    return object.opcode() == Opcode.ALLOCA && isWhole ? object : null;
  }
}
