package dev.bitloom.passes.internal.combine.pointer;

import dev.bitloom.analysis.internal.value.Pointers;
import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Value;
import dev.bitloom.passes.internal.combine.Combiner;
import dev.bitloom.passes.internal.edit.Merging;
import org.jspecify.annotations.Nullable;

/** Simplifies {@code llvm.ptrmask} by the bits of the address that are known to be zero. */
public final class PointerMaskFolds {
  private PointerMaskFolds() {}

  public static @Nullable Value simplify(Combiner combiner, Call call) {
    Value pointer = call.argument(0);
    Value mask = call.argument(1);
    int width = mask.type().scalarBits();
    int space = pointer.type().addressSpace();
    if (width != combiner.layout().pointerBits(space)
        || width != combiner.layout().indexBits(space)
        || pointer.type() != call.type()) {
      return null;
    }
    Value aligned = alignedStep(combiner, call);
    if (aligned != null) {
      return aligned;
    }
    ApInt zeros = combiner.facts().knownBits(pointer, call).zeros();
    if (zeros.or(combiner.facts().knownBits(mask, call).ones()).isAllOnes()) {
      return pointer;
    }
    ApInt applied =
        mask.opcode() == Opcode.AND || mask.opcode() == Opcode.OR
            ? Constants.intValue(mask.operand(1))
            : null;
    if (applied == null
        || !(mask.opcode() == Opcode.AND ? applied.not() : applied).isSubsetOf(zeros)) {
      return null;
    }
    Merging.dropPromises(call);
    return combiner.setOperand(call, 1, mask.operand(0));
  }

  /** Rounding down a step from an aligned pointer is rounding down the step. */
  private static @Nullable Value alignedStep(Combiner combiner, Call call) {
    Value gep = call.argument(0);
    ApInt mask = Constants.intValue(call.argument(1));
    ApInt offset =
        gep.opcode() == Opcode.GETELEMENTPTR && gep.type().isPointer()
            ? Pointers.constantOffset(gep, combiner.layout())
            : null;
    if (mask == null
        || offset == null
        || offset.width() != mask.width()
        || !mask.negate().isPowerOfTwo()
        || gep.operand(0).type() != call.type()
        || call.context().hasTypedPointers()
        || !combiner.facts().areBitsZero(gep.operand(0), mask.not(), call)) {
      return null;
    }
    return combiner
        .build()
        .offsetBy(
            gep.operand(0),
            Constants.integer(call.argument(1).type(), offset.and(mask)),
            Flags.NONE);
  }
}
