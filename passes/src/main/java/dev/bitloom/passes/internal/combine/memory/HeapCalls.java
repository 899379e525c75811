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

  /** Whether a call frees in the way that an allocation asks for. Any other may be user code. */
  static boolean frees(Call free, Call allocation) {
    return isFree(free) && family(free).equals(family(allocation));
  }

  /** The C library, {@code new} or {@code new[]}. */
  private static String family(Call call) {
    String name = call.callee().name();
    return !name.startsWith("_Z") ? "malloc" : name.charAt(3) == 'a' ? "new[]" : "new";
  }

  /** Whether the call frees its first argument. */
  static boolean isFree(Call call) {
    LibraryFunction function = LibraryFunction.of(call);
    return function == LibraryFunction.FREE
        || function == LibraryFunction.DELETE
        || function == LibraryFunction.SIZED_DELETE;
  }

  static boolean copiesString(Call call) {
    LibraryFunction function = LibraryFunction.of(call);
    return function == LibraryFunction.STRDUP || function == LibraryFunction.STRNDUP;
  }
}
