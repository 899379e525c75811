package dev.bitloom.analysis.internal.value;

import static dev.bitloom.ir.internal.number.FloatClass.ABOVE_ZERO;
import static dev.bitloom.ir.internal.number.FloatClass.ALL;
import static dev.bitloom.ir.internal.number.FloatClass.BELOW_ZERO;
import static dev.bitloom.ir.internal.number.FloatClass.INF;
import static dev.bitloom.ir.internal.number.FloatClass.NAN;
import static dev.bitloom.ir.internal.number.FloatClass.NEGATIVE;
import static dev.bitloom.ir.internal.number.FloatClass.NEG_INF;
import static dev.bitloom.ir.internal.number.FloatClass.NEG_ZERO;
import static dev.bitloom.ir.internal.number.FloatClass.NORMAL;
import static dev.bitloom.ir.internal.number.FloatClass.POSITIVE;
import static dev.bitloom.ir.internal.number.FloatClass.POS_INF;
import static dev.bitloom.ir.internal.number.FloatClass.POS_NORMAL;
import static dev.bitloom.ir.internal.number.FloatClass.POS_ZERO;
import static dev.bitloom.ir.internal.number.FloatClass.SUBNORMAL;
import static dev.bitloom.ir.internal.number.FloatClass.ZERO;

import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.ir.internal.number.FloatClass;

/** The classes of a float operation's result, from those of its operands, with IEEE subnormals. */
final class ClassArithmetic {
  private static final int FINITE = NORMAL | SUBNORMAL | ZERO;

  private ClassArithmetic() {}

  static int binary(Opcode opcode, int a, int b) {
    int nan = when(a | b, NAN, NAN);
    return nan
        | switch (opcode) {
          case FADD -> add(a, b);
          case FSUB -> add(a, FloatClass.negate(b));
          case FMUL -> multiply(a, b);
          case FDIV -> multiply(a, reciprocal(b));
          default -> when(a, INF, NAN) | when(b, ZERO, NAN) | (signsOf(a) & FINITE);
        };
  }

  private static int add(int a, int b) {
    int result = (a | b) & INF;
    result |= when(a & FloatClass.negate(b), INF, NAN);
    result |=
        when(a | b, ABOVE_ZERO, ABOVE_ZERO & FINITE) | when(a | b, BELOW_ZERO, BELOW_ZERO & FINITE);
    result |= when(a & b, POS_NORMAL, POS_INF) | when(a & b, FloatClass.NEG_NORMAL, NEG_INF);
    result |= a & b & ZERO;
    return result | when(a & FloatClass.negate(b), FINITE, POS_ZERO);
  }

  private static int multiply(int a, int b) {
    boolean invalid = (has(a, ZERO) && has(b, INF)) || (has(a, INF) && has(b, ZERO));
    boolean alike = (signsOf(a) & signsOf(b)) != 0;
    boolean opposite = (signsOf(a) & FloatClass.negate(signsOf(b))) != 0;
    int sizes = (a | b) & (ZERO | INF);
    if (has(a, NORMAL | SUBNORMAL) && has(b, NORMAL | SUBNORMAL)) {
      sizes = ALL;
    }
    int signs = (alike ? POSITIVE : 0) | (opposite ? NEGATIVE : 0);
    return (invalid ? NAN : 0) | (FloatClass.eitherSign(sizes) & signs);
  }

  /** Stands in for the exact reciprocal, which cannot overflow. */
  private static int reciprocal(int a) {
    int swapped =
        when(a, POS_ZERO, POS_INF)
            | when(a, POS_INF, POS_ZERO)
            | when(a, NEG_ZERO, NEG_INF)
            | when(a, NEG_INF, NEG_ZERO);
    return swapped | (a & (NORMAL | SUBNORMAL));
  }

  static int extend(int a) {
    return when(a, NAN, NAN) | a | (signsOf(a & SUBNORMAL) & NORMAL);
  }

  static int truncate(int a) {
    return when(a, NAN, NAN) | a | signsOf(a & NORMAL) | (signsOf(a & SUBNORMAL) & FINITE);
  }

  /** The classes of the result; for one float argument, {@code b} is {@code a}. */
  static int intrinsic(Intrinsic intrinsic, int a, int b) {
    int nan = when(a | b, NAN, NAN);
    return switch (intrinsic) {
      case SQRT ->
          nan
              | when(a, BELOW_ZERO, NAN)
              | (a & (ZERO | POS_INF))
              | when(a, ABOVE_ZERO & FINITE, POS_NORMAL);
      case FLOOR, CEIL, TRUNC, RINT, NEARBYINT, ROUND, ROUNDEVEN ->
          nan | (a & (ZERO | INF)) | (signsOf(a & (NORMAL | SUBNORMAL)) & (NORMAL | ZERO));
      case CANONICALIZE, ARITHMETIC_FENCE -> nan | a;
      case LDEXP -> nan | a | signsOf(a & (NORMAL | SUBNORMAL));
      case EXP, EXP2, EXP10 -> nan | POSITIVE;
      case LOG, LOG2, LOG10 ->
          nan | when(a, BELOW_ZERO, NAN) | when(a, ZERO, NEG_INF) | (a & POS_INF) | FINITE;
      case SIN, COS -> nan | when(a, INF, NAN) | FINITE;
      case MINIMUM -> nan | least(a, b);
      case MAXIMUM -> nan | greatest(a, b);
      case MINIMUMNUM -> ignoringNaN(least(a, b), a, b);
      case MAXIMUMNUM -> ignoringNaN(greatest(a, b), a, b);
      case MINNUM -> intrinsic(Intrinsic.MINIMUMNUM, a, b) | leftOpen(a, b);
      case MAXNUM -> intrinsic(Intrinsic.MAXIMUMNUM, a, b) | leftOpen(a, b);
      default -> ALL;
    };
  }

  /** The ordered classes have their bits in order. */
  private static int least(int a, int b) {
    int ceiling = Math.min(Integer.highestOneBit(a & ~NAN), Integer.highestOneBit(b & ~NAN));
    return ceiling == 0 ? 0 : (a | b) & ~NAN & (2 * ceiling - 1);
  }

  private static int greatest(int a, int b) {
    return FloatClass.negate(least(FloatClass.negate(a), FloatClass.negate(b)));
  }

  /** Of two zeros, minnum and maxnum may give either; and a signaling NaN may get through. */
  private static int leftOpen(int a, int b) {
    return (has(a, ZERO) && has(b, ZERO) ? (a | b) & ZERO : 0)
        | when(a | b, FloatClass.SIGNALING_NAN, NAN);
  }

  private static int ignoringNaN(int ordered, int a, int b) {
    return ordered
        | when(a, NAN, b & ~NAN)
        | when(b, NAN, a & ~NAN)
        | (has(a, NAN) && has(b, NAN) ? NAN : 0);
  }

  /** Every class with a sign that occurs among these. */
  static int signsOf(int classes) {
    return when(classes, POSITIVE, POSITIVE) | when(classes, NEGATIVE, NEGATIVE);
  }

  private static boolean has(int classes, int some) {
    return (classes & some) != 0;
  }

  private static int when(int classes, int some, int result) {
    return has(classes, some) ? result : 0;
  }
}
