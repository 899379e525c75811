package dev.bitloom.analysis.internal.value;

import dev.bitloom.ir.Constants;
import dev.bitloom.ir.FloatConstant;
import dev.bitloom.ir.Predicate;
import dev.bitloom.ir.internal.number.FloatClass;
import dev.bitloom.ir.internal.number.FloatMath;
import dev.bitloom.ir.internal.number.SoftFloat;

/** Relates float comparisons to float classes. */
public final class FloatCompares {
  private static final int ORDERED = Predicate.LESS | Predicate.EQUAL | Predicate.GREATER;

  /** One more than each answer of {@link #classesWhere(int, int, Denormals)} that is known. */
  private static final short[] CLASSES_WHERE = new short[Denormals.values().length << 8];

  private FloatCompares() {}

  /** The classes that hold some value of the left side for which a float relation is true. */
  public static int classesWhere(Relation relation, Denormals inputs) {
    FloatConstant constant = Constants.floatValue(relation.right());
    SoftFloat bound =
        constant == null ? null : SoftFloat.ofBits(constant.format(), constant.bits());
    int wanted = relation.predicate().outcomes();
    if (relation.left() == relation.right()) {
      return ((wanted & Predicate.UNORDERED) != 0 ? FloatClass.NAN : 0)
          | ((wanted & Predicate.EQUAL) != 0 ? FloatClass.ALL & ~FloatClass.NAN : 0);
    }
    int classes = classesWhere(wanted, bound == null ? FloatClass.ALL : bound.floatClass(), inputs);
    if (bound != null
        && bound.is(FloatClass.NORMAL)
        && (outcomes(bound.floatClass(), bound, inputs) & wanted) == 0) {
      classes &= ~bound.floatClass();
    }
    return classes;
  }

  /** The classes that can have one of these outcomes against one class, or against any. */
  private static int classesWhere(int wanted, int right, Denormals inputs) {
    int slot =
        inputs.ordinal() << 8
            | Integer.numberOfTrailingZeros(right == FloatClass.ALL ? right + 1 : right) << 4
            | wanted;
    int classes = CLASSES_WHERE[slot] - 1;
    if (classes < 0) {
      classes = 0;
      for (int one = 1; one <= FloatClass.ALL; one <<= 1) {
        classes |= (outcomes(one, right, inputs) & wanted) != 0 ? one : 0;
      }
      CLASSES_WHERE[slot] = (short) (classes + 1);
    }
    return classes;
  }

  /** The possible outcomes of comparing a value in some classes with a number. */
  static int outcomes(int classes, SoftFloat bound, Denormals inputs) {
    int coarse = outcomes(classes, bound.floatClass(), inputs);
    boolean shared = bound.is(classes & FloatClass.NORMAL) && FloatMath.supports(bound.format());
    if (!shared) {
      return coarse;
    }
    // The first and the last number of a class have nothing of that class beyond them.
    int inward = bound.isNegative() ? Predicate.GREATER : Predicate.LESS;
    int within = ORDERED;
    if (bound.abs().equals(SoftFloat.smallestNormal(bound.format()))) {
      within = ORDERED & ~inward;
    } else if (bound.abs().equals(SoftFloat.largest(bound.format()))) {
      within = Predicate.EQUAL | inward;
    }
    return within | outcomes(classes & ~bound.floatClass(), bound.floatClass(), inputs);
  }

  /** The possible outcomes of comparing values in two sets of classes. */
  static int outcomes(int left, int right, Denormals inputs) {
    if (left == 0 || right == 0) {
      return 0;
    }
    int outcomes = ((left | right) & FloatClass.NAN) != 0 ? Predicate.UNORDERED : 0;
    int a = ranks(left, inputs);
    int b = ranks(right, inputs);
    if (a == 0 || b == 0) {
      return outcomes;
    }
    outcomes |= Integer.lowestOneBit(a) < Integer.highestOneBit(b) ? Predicate.LESS : 0;
    outcomes |= Integer.highestOneBit(a) > Integer.lowestOneBit(b) ? Predicate.GREATER : 0;
    outcomes |= (a & b) != 0 ? Predicate.EQUAL : 0;
    return (a & b & (FloatClass.NORMAL | FloatClass.SUBNORMAL)) != 0
        ? outcomes | ORDERED
        : outcomes;
  }

  /** The ordered classes as a comparison sees them, with one zero; their bits are in order. */
  private static int ranks(int classes, Denormals inputs) {
    int seen = classes & ~FloatClass.NAN;
    if (inputs != Denormals.IEEE && (seen & FloatClass.SUBNORMAL) != 0) {
      seen = (inputs == Denormals.DYNAMIC ? seen : seen & ~FloatClass.SUBNORMAL) | FloatClass.ZERO;
    }
    return (seen & FloatClass.ZERO) != 0 ? (seen & ~FloatClass.ZERO) | FloatClass.POS_ZERO : seen;
  }
}
