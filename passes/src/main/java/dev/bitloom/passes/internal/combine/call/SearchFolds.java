package dev.bitloom.passes.internal.combine.call;

import dev.bitloom.analysis.internal.value.LibraryFunction;
import dev.bitloom.analysis.internal.value.Pointers;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Predicate;
import dev.bitloom.ir.Use;
import dev.bitloom.ir.Value;
import dev.bitloom.passes.internal.combine.Combiner;
import org.jspecify.annotations.Nullable;

/** The functions that look for characters and substrings. */
public final class SearchFolds {
  private SearchFolds() {}

  public static @Nullable Value ofCall(Combiner combiner, Call call) {
    return LibraryCall.fold(combiner, call, SearchFolds::fold);
  }

  private static @Nullable Value fold(LibraryCall call) {
    return !call.keepsPointerType()
        ? null
        : switch (call.function()) {
          case STRCHR, STRRCHR -> inString(call);
          case MEMCHR, MEMRCHR -> inMemory(call);
          case STRSTR -> substring(call);
          case STRPBRK, STRSPN, STRCSPN -> span(call);
          default -> null;
        };
  }

  private static Value found(LibraryCall call, long index) {
    return index < 0 ? call.type().zero() : call.into(index);
  }

  private static @Nullable Value inString(LibraryCall call) {
    String string = call.string(0);
    int wanted = call.character(1);
    if (string == null || wanted < 0) {
      // The terminator is always found, so any pointer that is not null gives the same answer.
      boolean nullIsInvalid =
          !Pointers.isNullValid(call.call().function(), call.type().addressSpace());
      return wanted == 0 && nullIsInvalid && call.isOnlyTestedForZero() ? decideFound(call) : null;
    }
    String whole = string + '\0';
    return found(
        call,
        call.function() == LibraryFunction.STRCHR
            ? whole.indexOf(wanted)
            : whole.lastIndexOf(wanted));
  }

  private static Value decideFound(LibraryCall call) {
    for (Use use = call.call().firstUse(); use != null; use = call.call().firstUse()) {
      Instruction test = use.user();
      call.combiner()
          .replaceAndErase(test, Constants.bool(test.type(), test.predicate() == Predicate.NE));
    }
    return call.anything();
  }

  private static @Nullable Value inMemory(LibraryCall call) {
    ConstantText text = call.text(0);
    long size = call.size(2);
    int wanted = call.character(1);
    if (size == 0 || (text != null && text.size() == 0)) {
      return call.type().zero();
    }
    if (text == null || wanted < 0) {
      return null;
    }
    long limit = size < 0 ? text.size() : size;
    long first = text.find(wanted, limit);
    if (first == ConstantText.UNKNOWN || first == limit) {
      return first == limit ? call.type().zero() : null;
    }
    if (call.function() == LibraryFunction.MEMCHR) {
      if (size > 0) {
        return call.into(first);
      }
      Value count = call.argument(2);
      Value reaches =
          call.build().compare(Predicate.UGT, count, Constants.integer(count.type(), first));
      return call.build().select(reaches, call.into(first), call.type().zero());
    }
    for (long i = size - 1; text.at(i) != ConstantText.UNKNOWN; i--) {
      if (text.at(i) == wanted) {
        return call.into(i);
      }
    }
    return null;
  }

  private static @Nullable Value substring(LibraryCall call) {
    String string = call.string(0);
    String wanted = call.string(1);
    if ("".equals(wanted) || call.startsWithSamePointer()) {
      return call.argument(0);
    }
    return string == null || wanted == null ? null : found(call, string.indexOf(wanted));
  }

  private static @Nullable Value span(LibraryCall call) {
    String string = call.string(0);
    String set = call.string(1);
    if ("".equals(string) || ("".equals(set) && call.function() != LibraryFunction.STRCSPN)) {
      return call.type().zero();
    }
    if (string == null || set == null) {
      return null;
    }
    boolean spansMembers = call.function() == LibraryFunction.STRSPN;
    int end = 0;
    while (end < string.length() && (set.indexOf(string.charAt(end)) >= 0) == spansMembers) {
      end++;
    }
    return call.function() == LibraryFunction.STRPBRK
        ? found(call, end < string.length() ? end : -1)
        : call.result(end);
  }
}
