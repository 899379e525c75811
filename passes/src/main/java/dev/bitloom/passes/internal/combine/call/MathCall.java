package dev.bitloom.passes.internal.combine.call;

import dev.bitloom.analysis.internal.value.LibraryFunction;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.ir.internal.number.SoftFloat;
import dev.bitloom.passes.internal.combine.Combiner;
import dev.bitloom.passes.internal.edit.Merging;
import dev.bitloom.passes.internal.fold.Floats;
import org.jspecify.annotations.Nullable;

/** A math function, whether it is called as an intrinsic or in the C library. */
record MathCall(Call call, LibraryFunction function) {
  /** A family of folds. One may give a value only if the call's effect on errno is kept. */
  interface Folder {
    @Nullable Value fold(Combiner combiner, MathCall call);
  }

  static @Nullable Value fold(Combiner combiner, Call call, Folder folder) {
    MathCall math = of(call);
    Value result = math == null ? null : folder.fold(combiner, math);
    return result == null ? null : combiner.replaceAndErase(call, result);
  }

  static @Nullable MathCall of(Value value) {
    if (!(value instanceof Call call)
        || call.opcode() != Opcode.CALL
        || !call.type().isFloatOrFloatVector()) {
      return null;
    }
    LibraryFunction function =
        Intrinsic.of(call) == Intrinsic.NONE
            ? LibraryFunction.of(call)
            : LibraryFunction.behind(Intrinsic.of(call));
    return function == null
            || !function.isMath()
            || call.hasBundles()
            || call.hasFunctionAttribute(AttributeKind.STRICT_FP)
        ? null
        : new MathCall(call, function);
  }

  /** The value as a call of this function that sets no errno; else null. */
  static @Nullable MathCall pure(Value value, LibraryFunction function) {
    MathCall math = of(value);
    return math != null && math.function == function && math.isPure() ? math : null;
  }

  Value argument(int index) {
    return call.argument(index);
  }

  boolean has(int flags) {
    return (call.flags() & flags) == flags;
  }

  boolean isIntrinsic() {
    return Intrinsic.of(call) != Intrinsic.NONE;
  }

  boolean isPure() {
    return function.neverFails() || !call.memoryEffects().mayWrite();
  }

  Constant constant(double number) {
    return Floats.constant(call.type(), SoftFloat.of(call.type().floatFormat(), number));
  }

  /** The same call with another first argument, and without what it promised of the old values. */
  Value with(Combiner combiner, Value first, int flags) {
    Call copy = (Call) call.copy();
    copy.setOperand(0, first);
    Merging.dropPromises(copy);
    return combiner.build().emit(copy, flags);
  }
}
