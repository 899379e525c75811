package dev.bitloom.ir.internal.number;

/** Sets of floating-point classes, with the bits of {@code llvm.is.fpclass} and nofpclass. */
public final class FloatClass {
  public static final int SIGNALING_NAN = 1;
  public static final int QUIET_NAN = 1 << 1;
  public static final int NEG_INF = 1 << 2;
  public static final int NEG_NORMAL = 1 << 3;
  public static final int NEG_SUBNORMAL = 1 << 4;
  public static final int NEG_ZERO = 1 << 5;
  public static final int POS_ZERO = 1 << 6;
  public static final int POS_SUBNORMAL = 1 << 7;
  public static final int POS_NORMAL = 1 << 8;
  public static final int POS_INF = 1 << 9;

  public static final int NAN = SIGNALING_NAN | QUIET_NAN;
  public static final int INF = NEG_INF | POS_INF;
  public static final int NORMAL = NEG_NORMAL | POS_NORMAL;
  public static final int SUBNORMAL = NEG_SUBNORMAL | POS_SUBNORMAL;
  public static final int ZERO = NEG_ZERO | POS_ZERO;
  public static final int BELOW_ZERO = NEG_INF | NEG_NORMAL | NEG_SUBNORMAL;
  public static final int ABOVE_ZERO = POS_INF | POS_NORMAL | POS_SUBNORMAL;
  public static final int NEGATIVE = BELOW_ZERO | NEG_ZERO;
  public static final int POSITIVE = ABOVE_ZERO | POS_ZERO;
  public static final int ALL = NAN | NEGATIVE | POSITIVE;

  private FloatClass() {}

  /** Returns the classes of {@code -x}, given those of {@code x}. */
  public static int negate(int classes) {
    return (classes & NAN) | Integer.reverse(classes & ~NAN) >>> 20;
  }

  /** Returns the classes of {@code |x|}, given those of {@code x}. */
  public static int abs(int classes) {
    return eitherSign(classes) & ~NEGATIVE;
  }

  /** Returns the given classes with both signs. */
  public static int eitherSign(int classes) {
    return classes | negate(classes);
  }
}
