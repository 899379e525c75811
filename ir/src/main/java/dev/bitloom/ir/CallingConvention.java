package dev.bitloom.ir;

import dev.bitloom.ir.internal.CallingConventions;
import dev.bitloom.ir.internal.Suggestions;

/**
 * Names for the numbers that {@link IrFunction#setCallingConvention} and {@link
 * Call#setCallingConvention} take. A number is the same in every release; whether a back end
 * implements it is not checked.
 */
public final class CallingConvention {
  /** The target's convention for C, and the default. */
  public static final int C = CallingConventions.C;

  /** {@code fastcc}: whatever is quickest, for calls that stay within the program. */
  public static final int FAST = CallingConventions.FAST;

  /** {@code coldcc}: for what is seldom called. */
  public static final int COLD = CallingConventions.COLD;

  /** {@code tailcc}: makes tail calls certain; since release 10. */
  public static final int TAIL = named("tailcc");

  /** {@code preserve_mostcc}: the callee saves most registers. */
  public static final int PRESERVE_MOST = named("preserve_mostcc");

  /** {@code preserve_allcc}: the callee saves the floating-point ones too. */
  public static final int PRESERVE_ALL = named("preserve_allcc");

  private CallingConvention() {}

  /**
   * The convention with a keyword of any release, such as {@code x86_stdcallcc} or {@code
   * ptx_kernel}.
   *
   * @throws IllegalArgumentException if there is none
   */
  public static int named(String keyword) {
    CallingConventions.Row row = CallingConventions.byKeyword(keyword);
    if (row == null) {
      throw new IllegalArgumentException(
          "there is no calling convention '"
              + keyword
              + "'"
              + Suggestions.didYouMean(keyword, CallingConventions.keywords()));
    }
    return row.number();
  }

  /** A convention's keyword, or {@code cc} and its number if the release has none. */
  public static String keyword(int convention, Release release) {
    return CallingConventions.spell(convention, release);
  }
}
