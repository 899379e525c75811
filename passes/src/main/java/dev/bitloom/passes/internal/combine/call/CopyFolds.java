package dev.bitloom.passes.internal.combine.call;

import dev.bitloom.analysis.internal.value.Immediates;
import dev.bitloom.analysis.internal.value.LibraryFunction;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.passes.internal.combine.Combiner;
import org.jspecify.annotations.Nullable;

/** The functions that copy strings and memory, which become the memory intrinsics. */
public final class CopyFolds {
  private CopyFolds() {}

  public static @Nullable Value ofCall(Combiner combiner, Call call) {
    return LibraryCall.fold(combiner, call, CopyFolds::fold);
  }

  private static @Nullable Value fold(LibraryCall call) {
    return !call.keepsPointerType()
        ? null
        : switch (call.function()) {
          case MEMCPY, MEMMOVE, MEMSET -> toIntrinsic(call);
          case MEMCPY_CHK, MEMMOVE_CHK, MEMSET_CHK ->
              call.argument(2) == call.argument(3) || fits(call, call.size(2))
                  ? toIntrinsic(call)
                  : null;
          case STRCPY, STPCPY, STRCPY_CHK, STPCPY_CHK -> wholeString(call);
          case STRNCPY -> paddedString(call);
          case STRLCPY -> cutString(call);
          case MEMCCPY -> upToCharacter(call);
          case STRCAT -> "".equals(call.string(1)) ? call.argument(0) : null;
          case STRNCAT -> "".equals(call.string(1)) || call.size(2) == 0 ? call.argument(0) : null;
          default -> null;
        };
  }

  /** Whether the check of a _chk function passes. Its last argument is the room, or -1. */
  private static boolean fits(LibraryCall call, long size) {
    int room = call.call().argumentCount() - 1;
    return Immediates.isAllOnes(call.argument(room))
        || (size >= 0 && size < Long.MAX_VALUE && size <= call.size(room));
  }

  private static Value toIntrinsic(LibraryCall call) {
    Value to = call.argument(0);
    switch (call.function()) {
      case MEMSET, MEMSET_CHK -> call.fill(to, call.argument(1), call.argument(2));
      case MEMCPY, MEMCPY_CHK ->
          call.transfer(Intrinsic.MEMCPY, to, call.argument(1), call.argument(2));
      default -> call.transfer(Intrinsic.MEMMOVE, to, call.argument(1), call.argument(2));
    }
    return to;
  }

  private static @Nullable Value wholeString(LibraryCall call) {
    LibraryFunction function = call.function();
    if (function == LibraryFunction.STRCPY && call.startsWithSamePointer()) {
      return call.argument(0);
    }
    String string = call.string(1);
    boolean isChecked =
        function == LibraryFunction.STRCPY_CHK || function == LibraryFunction.STPCPY_CHK;
    if (string == null || (isChecked && !fits(call, string.length() + 1L))) {
      return null;
    }
    call.copy(call.argument(0), call.argument(1), string.length() + 1L);
    boolean givesEnd = function == LibraryFunction.STPCPY || function == LibraryFunction.STPCPY_CHK;
    return givesEnd ? call.into(string.length()) : call.argument(0);
  }

  private static @Nullable Value paddedString(LibraryCall call) {
    String string = call.string(1);
    long size = call.size(2);
    if ("".equals(string)) {
      call.fill(call.argument(0), call.byteType().zero(), call.argument(2));
    } else if (size == 0 || (string != null && size > 0 && size <= string.length() + 1)) {
      call.copy(call.argument(0), call.argument(1), size);
    } else {
      return null;
    }
    return call.argument(0);
  }

  private static @Nullable Value cutString(LibraryCall call) {
    String string = call.string(1);
    long room = call.size(2);
    if (string == null || room < 0) {
      return null;
    }
    if (string.length() < room) {
      call.copy(call.argument(0), call.argument(1), string.length() + 1L);
    } else if (room > 0) {
      call.copy(call.argument(0), call.argument(1), room - 1);
      call.storeZero(call.into(room - 1));
    }
    return call.result(string.length());
  }

  private static @Nullable Value upToCharacter(LibraryCall call) {
    long size = call.size(3);
    ConstantText text = call.text(1);
    if (size == 0) {
      return call.type().zero();
    }
    long stop =
        text == null || size < 0 || call.character(2) < 0
            ? ConstantText.UNKNOWN
            : text.find(call.character(2), size);
    if (stop == ConstantText.UNKNOWN) {
      return null;
    }
    call.copy(call.argument(0), call.argument(1), Math.min(stop + 1, size));
    return stop == size ? call.type().zero() : call.into(stop + 1);
  }
}
