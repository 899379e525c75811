package dev.bitloom.passes.internal.combine;

import dev.bitloom.ir.DataLayout;
import dev.bitloom.ir.Type;

/** Judges a change of an integer's width by the widths that the target has registers for. */
public final class NativeWidths {
  private NativeWidths() {}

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

  /** Every target has booleans. */
  public static boolean isNative(DataLayout layout, Type type) {
    return type.isInteger(1) || layout.isNativeWidth(type.scalarBits());
  }
}
