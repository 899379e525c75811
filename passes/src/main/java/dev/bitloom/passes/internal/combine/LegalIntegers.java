package dev.bitloom.passes.internal.combine;

import dev.bitloom.ir.DataLayout;
import dev.bitloom.ir.Type;

/** Judges a change of an integer's width by the widths that the target has registers for. */
public final class LegalIntegers {
  private LegalIntegers() {}

  /**
   * Whether computing in {@code to} is no worse than in {@code from}: never native to odd, and
   * never odd to a wider odd. Only scalar integers can be judged.
   */
  public static boolean isNoWorse(DataLayout layout, Type from, Type to) {
    if (!from.isInteger() || !to.isInteger()) {
      return false;
    }
    return isNative(layout, to)
        || (!isNative(layout, from) && to.scalarBits() <= from.scalarBits());
  }

  /** Like {@link #isNoWorse}, but 8, 16 and 32 bits are worth narrowing to on any target. */
  public static boolean isDesirable(DataLayout layout, int from, int to) {
    if (to == 1 || layout.isNativeWidth(to) || (to < from && isCommon(to))) {
      return true;
    }
    return to <= from && !layout.isNativeWidth(from) && !isCommon(from);
  }

  private static boolean isCommon(int width) {
    return width == Byte.SIZE || width == Short.SIZE || width == Integer.SIZE;
  }

  /** Every target has booleans. */
  public static boolean isNative(DataLayout layout, Type type) {
    return type.isInteger(1) || layout.isNativeWidth(type.scalarBits());
  }
}
