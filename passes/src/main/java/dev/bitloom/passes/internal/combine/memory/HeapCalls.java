package dev.bitloom.passes.internal.combine.memory;

import dev.bitloom.analysis.internal.value.LibraryFunction;
import dev.bitloom.ir.Call;

/** Recognises the calls that allocate and free memory, and that the optimizer may leave out. */
final class HeapCalls {
  private HeapCalls() {}

  static boolean isAllocation(Call call) {
    LibraryFunction function = LibraryFunction.of(call);
    return function == LibraryFunction.MALLOC
        || function == LibraryFunction.CALLOC
        || function == LibraryFunction.NEW;
  }

  static boolean isZeroed(Call call) {
    return LibraryFunction.of(call) == LibraryFunction.CALLOC;
  }

  /** Whether the call frees its first argument. */
  static boolean isFree(Call call) {
    LibraryFunction function = LibraryFunction.of(call);
    return function == LibraryFunction.FREE
        || function == LibraryFunction.DELETE
        || function == LibraryFunction.SIZED_DELETE;
  }
}
