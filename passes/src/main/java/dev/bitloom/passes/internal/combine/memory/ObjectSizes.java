package dev.bitloom.passes.internal.combine.memory;

import dev.bitloom.analysis.internal.value.Immediates;
import dev.bitloom.analysis.internal.value.Pointers;
import dev.bitloom.ir.Attribute;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.passes.internal.combine.Combiner;
import dev.bitloom.passes.internal.combine.call.ConstantText;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Answers {@code llvm.objectsize} where the object is in view. */
public final class ObjectSizes {
  private static final int MAX_CHOICES = 3;

  private ObjectSizes() {}

  public static @Nullable Value known(Combiner combiner, Call call) {
    long size = bytesLeft(combiner, call.argument(0), 0, 0);
    return size < 0 || !fits(size, call.type()) ? null : Constants.integer(call.type(), size);
  }

  /** Where the caller accepts an answer at run time, the size that was asked of the allocator. */
  public static @Nullable Value atRunTime(Combiner combiner, Call call) {
    Pointers.Address address = Pointers.decompose(call.argument(0), combiner.layout());
    if (call.argumentCount() < 4
        || !Immediates.isOne(call.argument(3))
        || address.offset() < 0
        || !(address.base() instanceof Call heap)) {
      return null;
    }
    List<Value> factors = factors(heap);
    if (factors.size() != 1
        || factors.get(0).type() != call.type()
        || !fits(address.offset(), call.type())
        || !Intrinsic.USUB_SAT.existsIn(combiner.release())) {
      return null;
    }
    return combiner
        .build()
        .intrinsic(
            Intrinsic.USUB_SAT,
            Flags.NONE,
            factors.get(0),
            Constants.integer(call.type(), address.offset()));
  }

  /** Negative if unknown. */
  private static long bytesLeft(Combiner combiner, Value pointer, long further, int depth) {
    Pointers.Address address = Pointers.decompose(pointer, combiner.layout());
    Value base = address.base();
    long offset = address.offset() + further;
    if (base.opcode() == Opcode.SELECT && depth < MAX_CHOICES) {
      long size = bytesLeft(combiner, base.operand(1), offset, depth + 1);
      return size == bytesLeft(combiner, base.operand(2), offset, depth + 1) ? size : -1;
    }
    long size =
        base instanceof Call heap
            ? allocatedSize(combiner, heap)
            : Pointers.objectSize(base, combiner.layout());
    return size < 0 ? -1 : offset < 0 ? 0 : Math.max(0, size - offset);
  }

  private static long allocatedSize(Combiner combiner, Call call) {
    if (HeapCalls.copiesString(call)) {
      long length = ConstantText.lengthAt(combiner, call.argument(0));
      length =
          call.argumentCount() == 1
              ? length
              : Math.min(length, Immediates.smallInt(call.argument(1)));
      return length < 0 ? -1 : length + 1;
    }
    List<Value> factors = factors(call);
    long size = factors.isEmpty() ? -1 : 1;
    for (Value factor : factors) {
      size = size < 0 || Immediates.smallInt(factor) < 0 ? -1 : size * Immediates.smallInt(factor);
    }
    return size;
  }

  /**
   * The one or two arguments whose product a call of an allocator asks for; none for other calls.
   */
  private static List<Value> factors(Call call) {
    Attribute stated = call.attributes().function().find(AttributeKind.ALLOC_SIZE);
    stated =
        stated != null ? stated : call.calleeAttributes().function().find(AttributeKind.ALLOC_SIZE);
    if (stated == null) {
      return HeapCalls.isAllocation(call) ? List.of(call.arguments()) : List.of();
    }
    Value size = call.argument((int) (stated.number() >>> Integer.SIZE));
    int countIndex = (int) stated.number();
    return countIndex < 0 ? List.of(size) : List.of(size, call.argument(countIndex));
  }

  private static boolean fits(long bytes, Type type) {
    return Long.SIZE - Long.numberOfLeadingZeros(bytes) <= type.scalarBits();
  }
}
