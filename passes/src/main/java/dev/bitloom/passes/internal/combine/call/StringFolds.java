package dev.bitloom.passes.internal.combine.call;

import dev.bitloom.analysis.internal.value.KnownBits;
import dev.bitloom.analysis.internal.value.Pointers;
import dev.bitloom.ir.Align;
import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.ArrayType;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.DataLayout;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.GlobalVariable;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Predicate;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.passes.internal.combine.Combiner;
import org.jspecify.annotations.Nullable;

/** The functions that measure and compare strings and memory. */
public final class StringFolds {
  private static final int UNKNOWN = ConstantText.UNKNOWN;

  private StringFolds() {}

  public static @Nullable Value ofCall(Combiner combiner, Call call) {
    return LibraryCall.fold(combiner, call, StringFolds::fold);
  }

  private static @Nullable Value fold(LibraryCall call) {
    if (call.function().onlyReads() && !call.call().hasUses()) {
      return call.anything();
    }
    return switch (call.function()) {
      case STRLEN -> length(call, 1);
      case WCSLEN ->
          call.target().wideCharSize() == 0 ? null : length(call, call.target().wideCharSize());
      case STRNLEN -> boundedLength(call);
      case STRLEN_CHK -> {
        String string = call.string(0);
        yield string != null && string.length() < call.size(1)
            ? call.result(string.length())
            : null;
      }
      case STRCMP -> compare(call, Long.MAX_VALUE, true);
      case STRNCMP -> compare(call, call.size(2), true);
      case MEMCMP, BCMP -> compare(call, call.size(2), false);
      default -> null;
    };
  }

  private static long lengthAt(LibraryCall call, Value pointer, int unitSize) {
    ConstantText text = ConstantText.at(call.combiner(), pointer, unitSize);
    return text == null ? UNKNOWN : text.length();
  }

  private static @Nullable Value length(LibraryCall call, int unitSize) {
    Value pointer = Pointers.stripCasts(call.argument(0));
    long length = lengthAt(call, pointer, unitSize);
    if (length != UNKNOWN) {
      return call.result(length);
    }
    if (pointer.opcode() == Opcode.SELECT) {
      long ifTrue = lengthAt(call, pointer.operand(1), unitSize);
      long ifFalse = lengthAt(call, pointer.operand(2), unitSize);
      if (ifTrue != UNKNOWN && ifFalse != UNKNOWN) {
        return call.build().select(pointer.operand(0), call.result(ifTrue), call.result(ifFalse));
      }
    }
    Value rest =
        pointer.opcode() == Opcode.GETELEMENTPTR ? lengthOfRest(call, pointer, unitSize) : null;
    if (rest != null
        || !call.isOnlyTestedForZero()
        || unitSize * Byte.SIZE > call.type().scalarBits()) {
      return rest;
    }
    Type unit = pointer.context().intType(unitSize * Byte.SIZE);
    return call.build().resize(call.build().load(unit, pointer, Align.ONE), call.type(), false);
  }

  /** The length from a variable place in a constant string. */
  private static @Nullable Value lengthOfRest(LibraryCall call, Value gep, int unitSize) {
    int last = gep.operandCount() - 1;
    Value index = gep.operand(last);
    Type indexed = gep.sourceElementType();
    boolean stepsIntoArray =
        last == 2 && indexed instanceof ArrayType && Constants.isZero(gep.operand(1));
    Type element = stepsIntoArray ? indexed.elementType(0) : indexed;
    ConstantText text = ConstantText.at(call.combiner(), gep.operand(0), unitSize);
    long length = text == null ? UNKNOWN : text.length();
    if (text == null
        || length == UNKNOWN
        || !(last == 1 || stepsIntoArray)
        || Pointers.fixedSize(element, call.combiner().layout()) != unitSize) {
      return null;
    }
    // If the string fills its global, any other index is undefined.
    boolean fillsGlobal =
        length + 1 == text.size() && Pointers.stripCasts(gep.operand(0)) instanceof GlobalVariable;
    KnownBits bits = call.combiner().facts().knownBits(index, call.call());
    ApInt most = bits.zeros().not();
    if (!fillsGlobal && (most.isNegative() || most.limitedValue(Integer.MAX_VALUE) > length)) {
      return null;
    }
    return call.build()
        .binary(Opcode.SUB, call.result(length), call.build().resize(index, call.type(), true));
  }

  private static @Nullable Value boundedLength(LibraryCall call) {
    long limit = call.size(1);
    ConstantText text = call.text(0);
    long length =
        limit == 0 ? 0 : text == null ? UNKNOWN : text.find(0, limit < 0 ? Long.MAX_VALUE : limit);
    if (length == UNKNOWN) {
      return null;
    }
    if (limit >= 0 || length == 0) {
      return call.result(length);
    }
    return Intrinsic.UMIN.existsIn(call.combiner().release())
        ? call.build().intrinsic(Intrinsic.UMIN, Flags.NONE, call.argument(1), call.result(length))
        : null;
  }

  /** Compares up to a limit, which is negative if it is not constant. */
  private static @Nullable Value compare(LibraryCall call, long limit, boolean stopsAtZero) {
    if (limit == 0 || call.startsWithSamePointer()) {
      return call.result(0);
    }
    ConstantText left = call.text(0);
    ConstantText right = call.text(1);
    Value known =
        left == null || right == null
            ? null
            : compareConstants(call, left, right, limit, stopsAtZero);
    if (known != null) {
      return known;
    }
    boolean hasEmptySide = (left != null && left.at(0) == 0) || (right != null && right.at(0) == 0);
    if (limit == 1 || (limit > 0 && stopsAtZero && hasEmptySide)) {
      Value first = call.build().resize(call.firstByte(0), call.type(), false);
      Value second = call.build().resize(call.firstByte(1), call.type(), false);
      return call.build().binary(Opcode.SUB, first, second, Flags.NSW);
    }
    return stopsAtZero ? null : compareWords(call, limit);
  }

  private static @Nullable Value compareConstants(
      LibraryCall call, ConstantText left, ConstantText right, long limit, boolean stopsAtZero) {
    // A variable limit cannot lead past the end of either global.
    long end = limit >= 0 ? limit : Math.min(left.size(), right.size());
    for (long i = 0; i < end; i++) {
      long a = left.at(i);
      long b = right.at(i);
      if (a == UNKNOWN || b == UNKNOWN) {
        return null;
      }
      if (a != b) {
        Constant order = call.result(Long.signum(a - b));
        if (limit >= 0) {
          return order;
        }
        Value count = call.argument(2);
        Value reaches =
            call.build().compare(Predicate.UGT, count, Constants.integer(count.type(), i));
        return call.build().select(reaches, order, call.result(0));
      }
      if (a == 0 && stopsAtZero) {
        break;
      }
    }
    return call.result(0);
  }

  /** Tests memory for equality as one integer, where the target loads that well. */
  private static @Nullable Value compareWords(LibraryCall call, long size) {
    DataLayout layout = call.combiner().layout();
    if (size <= 0
        || size > Long.BYTES
        || !layout.isNativeWidth((int) size * Byte.SIZE)
        || !call.isOnlyTestedForZero()) {
      return null;
    }
    Type word = call.call().context().intType((int) size * Byte.SIZE);
    Align alignment = layout.abiAlignment(word);
    Value[] words = new Value[2];
    for (int i = 0; i < words.length; i++) {
      words[i] = call.combiner().folder().load(word, call.argument(i));
      if (words[i] == null
          && !call.combiner()
              .facts()
              .alignment(call.argument(i), call.call())
              .isAtLeast(alignment)) {
        return null;
      }
    }
    for (int i = 0; i < words.length; i++) {
      words[i] = words[i] != null ? words[i] : call.build().load(word, call.argument(i), alignment);
    }
    return call.build()
        .resize(call.build().compare(Predicate.NE, words[0], words[1]), call.type(), false);
  }
}
