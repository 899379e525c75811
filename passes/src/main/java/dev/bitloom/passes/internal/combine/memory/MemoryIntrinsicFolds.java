package dev.bitloom.passes.internal.combine.memory;

import dev.bitloom.analysis.internal.memory.Scopes;
import dev.bitloom.analysis.internal.value.Immediates;
import dev.bitloom.analysis.internal.value.Pointers;
import dev.bitloom.ir.Align;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.AttributeSet;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.IntType;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.MemoryAccess;
import dev.bitloom.ir.MetadataKinds;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.passes.internal.combine.Combiner;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Folds the intrinsics that copy, fill and mark memory. */
public final class MemoryIntrinsicFolds {
  private MemoryIntrinsicFolds() {}

  /** For a memcpy, memmove or memset. */
  static boolean isVolatile(Call call) {
    return !Constants.isZero(call.argument(3));
  }

  public static @Nullable Value doesNothing(Combiner combiner, Call call) {
    Value destination = call.argument(0);
    Value source = call.argument(1);
    boolean idle =
        Constants.isZero(call.argument(2))
            || (!isVolatile(call)
                && (Pointers.stripCasts(destination) == Pointers.stripCasts(source)
                    || Constants.isPoison(source)
                    || StoreFolds.isConstantMemory(destination)));
    return idle ? combiner.erase(call) : null;
  }

  /** The integer that covers the call's length, if that is 1, 2, 4 or 8 bytes. */
  private static @Nullable IntType word(Call call) {
    int length = Immediates.smallInt(call.argument(2));
    return length > 0 && length <= Long.BYTES && Integer.bitCount(length) == 1 && !isVolatile(call)
        ? call.context().intType(length * Byte.SIZE)
        : null;
  }

  static Align alignment(Call call, int index) {
    AttributeSet attributes = call.attributes().parameter(index);
    return attributes.has(AttributeKind.ALIGN)
        ? Align.of(attributes.number(AttributeKind.ALIGN))
        : Align.ONE;
  }

  private static Instruction storeInstead(Combiner combiner, Call call, Value value) {
    MemoryAccess store = combiner.build().store(value, call.argument(0), alignment(call, 0));
    store.setAttachments(
        call.attachments()
            .only(
                MetadataKinds.ALIAS_SCOPE,
                MetadataKinds.NOALIAS,
                MetadataKinds.ACCESS_GROUP,
                MetadataKinds.ASSIGN_ID));
    return combiner.erase(call);
  }

  public static @Nullable Value fillWord(Combiner combiner, Call memset) {
    IntType type = word(memset);
    if (type == null
        || (type.width() > Byte.SIZE && !(memset.argument(1) instanceof IntConstant))) {
      return null;
    }
    Value filler = memset.argument(1);
    return storeInstead(
        combiner,
        memset,
        filler instanceof IntConstant known
            ? IntConstant.of(type, known.longValue() * 0x0101010101010101L)
            : filler);
  }

  /**
   * Only known bytes are copied as an integer. Loading unknown ones would spread the poison of one
   * to the rest, and lose the provenance of a pointer.
   */
  public static @Nullable Value copyWord(Combiner combiner, Call copy) {
    IntType type = word(copy);
    Constant bytes = type == null ? null : combiner.folder().load(type, copy.argument(1));
    return bytes instanceof IntConstant ? storeInstead(combiner, copy, bytes) : null;
  }

  /** A lifetime or a {@code va_list} that ends as soon as it starts. */
  public static @Nullable Value emptyRange(Combiner combiner, Call end) {
    IrFunction function = end.function();
    if (function.hasAttribute(AttributeKind.SANITIZE_ADDRESS)
        || function.hasAttribute(AttributeKind.SANITIZE_MEMORY)
        || function.hasAttribute(AttributeKind.SANITIZE_HW_ADDRESS)
        || function.hasAttribute(AttributeKind.SANITIZE_MEM_TAG)) {
      return null;
    }
    Instruction earlier = end.previous();
    for (int steps = 0;
        earlier instanceof Call call && steps < AvailableValues.REACH;
        steps++, earlier = earlier.previous()) {
      Intrinsic intrinsic = Intrinsic.of(call);
      boolean starts =
          Intrinsic.of(end) == Intrinsic.VA_END
              ? intrinsic == Intrinsic.VA_START || intrinsic == Intrinsic.VA_COPY
              : intrinsic == Intrinsic.LIFETIME_START;
      if (starts
          && Arrays.equals(
              call.arguments(), 0, end.argumentCount(), end.arguments(), 0, end.argumentCount())) {
        combiner.erase(call);
        return combiner.erase(end);
      }
      if (intrinsic != Intrinsic.of(end) && intrinsic != Intrinsic.LIFETIME_START) {
        break;
      }
    }
    return null;
  }

  /** Nothing grew the stack since it was saved, or nothing uses it before it is cut back again. */
  public static @Nullable Value stackRestore(Combiner combiner, Call restore) {
    if (Intrinsic.of(restore.argument(0)) == Intrinsic.STACKSAVE
        && nextStackUser(restore, false) == restore.argument(0)) {
      return combiner.erase(restore);
    }
    Instruction next = nextStackUser(restore, true);
    return next != null
            && (next.opcode() == Opcode.RET || Intrinsic.of(next) == Intrinsic.STACKRESTORE)
        ? combiner.erase(restore)
        : null;
  }

  private static @Nullable Instruction nextStackUser(Instruction start, boolean forward) {
    Instruction at = start;
    for (int steps = 0; at != null && steps < AvailableValues.REACH; steps++) {
      at = forward ? at.next() : at.previous();
      if (at != null
          && (at instanceof Call || at.opcode() == Opcode.ALLOCA || at.opcode().isTerminator())) {
        return at;
      }
    }
    return null;
  }

  /** Only the last of several barriers matters, and null needs none. */
  public static @Nullable Value barriers(Combiner combiner, Call barrier) {
    Value pointer = barrier.argument(0);
    if (LoadFolds.isNowhere(pointer, barrier.function()) && pointer instanceof Constant) {
      return combiner.replaceAndErase(barrier, pointer);
    }
    Value inner = pointer.opcode() == Opcode.BITCAST ? pointer.operand(0) : pointer;
    return isBarrier(inner)
        ? combiner.setOperand(
            barrier, 0, combiner.build().cast(Opcode.BITCAST, inner.operand(0), pointer.type()))
        : null;
  }

  private static boolean isBarrier(Value value) {
    return Intrinsic.of(value) == Intrinsic.LAUNDER_INVARIANT_GROUP
        || Intrinsic.of(value) == Intrinsic.STRIP_INVARIANT_GROUP;
  }

  /** A barrier gives the address that it got. */
  public static @Nullable Value compareThroughBarrier(Combiner combiner, Instruction compare) {
    Value pointer = compare.operand(0);
    return isBarrier(pointer)
            && Constants.isZero(compare.operand(1))
            && !Pointers.isNullValid(compare.function(), pointer.type().addressSpace())
        ? combiner.setOperand(compare, 0, pointer.operand(0))
        : null;
  }

  /** A scope says something only where one access is in it and another is apart from it. */
  public static @Nullable Value unusedScope(Combiner combiner, Call declaration) {
    MdNode list = Scopes.declaredBy(declaration);
    return list != null && list.operandCount() == 1 && !combiner.isScopeUsed(list.operand(0))
        ? combiner.erase(declaration)
        : null;
  }
}
