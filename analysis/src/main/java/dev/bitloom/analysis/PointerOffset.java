package dev.bitloom.analysis;

import dev.bitloom.analysis.internal.value.Pointers;
import dev.bitloom.ir.DataLayout;
import dev.bitloom.ir.Value;

/**
 * A pointer as a constant distance from another. The search for that one takes a bounded number of
 * steps, through instructions and constant expressions alike.
 *
 * @param base a pointer in the same address space, which may be the pointer itself
 * @param offset in bytes, signed
 * @param isInBounds whether every {@code getelementptr} on the way was {@code inbounds}
 */
public record PointerOffset(Value base, long offset, boolean isInBounds) {
  /** Looks through bitcasts, and through {@code getelementptr}s whose indices are constants. */
  public static PointerOffset of(Value pointer, DataLayout layout) {
    Pointers.Address address = Pointers.decompose(requirePointer(pointer), layout);
    return new PointerOffset(address.base(), address.offset(), address.isInBounds());
  }

  /**
   * What a pointer is derived from by casts and by any {@code getelementptr}s: an alloca, a global
   * or an argument, or where the trail ends, as at a load or a phi.
   */
  public static Value underlyingObject(Value pointer) {
    return Pointers.underlyingObject(requirePointer(pointer));
  }

  static Value requirePointer(Value value) {
    if (!value.type().isPointer()) {
      throw new IllegalArgumentException(value + " is no pointer");
    }
    return value;
  }
}
