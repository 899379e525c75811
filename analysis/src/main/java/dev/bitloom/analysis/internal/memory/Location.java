package dev.bitloom.analysis.internal.memory;

import dev.bitloom.analysis.internal.value.LibraryFunction;
import dev.bitloom.ir.Attachments;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.DataLayout;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.MemoryAccess;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;

/**
 * Some bytes of memory.
 *
 * @param size how many, or {@link #AFTER} or {@link #ANYWHERE}
 * @param tags the attachments of the access, for its type tag and scopes
 */
public record Location(Value pointer, long size, Attachments tags) {
  /** Any of the bytes of the object that lie at the pointer or after it. */
  public static final long AFTER = -1;

  /** Any of the bytes of the object. */
  public static final long ANYWHERE = -2;

  /** What a load, a store or an atomic update touches. */
  public static Location of(MemoryAccess access, DataLayout layout) {
    return new Location(
        access.pointer(), sizeOf(access.accessType(), layout), access.attachments());
  }

  public static Location untagged(Value pointer, long size) {
    return new Location(pointer, size, Attachments.EMPTY);
  }

  /** What a call touches through one of its pointer arguments. */
  public static Location ofArgument(Call call, int index, DataLayout layout) {
    Value pointer = call.argument(index);
    long size =
        switch (Intrinsic.of(call)) {
          case MEMCPY, MEMCPY_INLINE, MEMMOVE, MEMSET, MEMSET_INLINE -> lengthOf(call);
          case MASKED_LOAD, MASKED_STORE -> AFTER;
          default -> {
            LibraryFunction function = call.argumentCount() == 3 ? LibraryFunction.of(call) : null;
            if (function == LibraryFunction.MEMCMP || function == LibraryFunction.BCMP) {
              yield lengthOf(call);
            }
            Type copied = call.attributes().parameter(index).type(AttributeKind.BY_VAL);
            yield copied == null || !copied.isSized() || copied.isScalable()
                ? ANYWHERE
                : layout.allocSize(copied);
          }
        };
    return new Location(pointer, size, call.attachments());
  }

  private static long lengthOf(Call call) {
    return call.argument(2) instanceof IntConstant length
            && length.value().activeBits() < Long.SIZE - 1
        ? length.longValue()
        : AFTER;
  }

  /** The bytes that a load or store of a type touches, or {@link #AFTER}. */
  public static long sizeOf(Type type, DataLayout layout) {
    return type.isScalable() || !type.isSized() ? AFTER : layout.storeSize(type);
  }

  public boolean hasSize() {
    return size >= 0;
  }

  public Location at(Value other) {
    return other == pointer ? this : new Location(other, size, tags);
  }
}
