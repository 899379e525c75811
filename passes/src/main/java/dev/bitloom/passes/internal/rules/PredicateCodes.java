package dev.bitloom.passes.internal.rules;

import static dev.bitloom.ir.Predicate.EQUAL;
import static dev.bitloom.ir.Predicate.GREATER;
import static dev.bitloom.ir.Predicate.LESS;

import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Predicate;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.number.SoftFloat;
import org.jspecify.annotations.Nullable;

/**
 * Predicates as compiled rules compute with them: {@link Predicate#outcomes}, and two more bits for
 * integers. Unlike a {@link Predicate}, an integer code may hold always or never.
 */
final class PredicateCodes {
  private static final int SIGNED = 8;
  private static final int INTEGER = 16;
  private static final int ORDERED = EQUAL | GREATER | LESS;

  private PredicateCodes() {}

  /** A compare's code, swapped and inverted where those are 1. */
  static int predicate(Value compare, int swap, int invert) {
    Predicate predicate = compare.predicate();
    int code =
        predicate.outcomes()
            | (predicate.isFloat() ? 0 : predicate.isSigned() ? INTEGER | SIGNED : INTEGER);
    code = swap == 0 ? code : swapped(code);
    return invert == 0 ? code : inverse(code);
  }

  static Predicate toPredicate(int code) {
    return code < INTEGER
        ? Predicate.ofFloat(code)
        : Predicate.ofInteger(code & ORDERED, (code & SIGNED) != 0);
  }

  static boolean isAlways(int code) {
    return isNever(inverse(code));
  }

  static boolean isNever(int code) {
    return code == 0 || code == INTEGER;
  }

  static int swapped(int code) {
    return isOrder(code) ? code ^ (GREATER | LESS) : code;
  }

  static int inverse(int code) {
    return code ^ (code < INTEGER ? ORDERED | Predicate.UNORDERED : ORDERED);
  }

  static int both(int a, int b) {
    return normal((a & b) | signedness(a | b));
  }

  static int either(int a, int b) {
    return normal(a | b);
  }

  static int differ(int a, int b) {
    return normal((a ^ b) | signedness(a | b));
  }

  static int withOutcomes(int code, long outcomes) {
    return normal((code & INTEGER) | (int) (outcomes & 15));
  }

  private static int signedness(int code) {
    return code < INTEGER ? 0 : code & (INTEGER | SIGNED);
  }

  private static int normal(int code) {
    return code < INTEGER || isOrder(code) ? code : code & ~SIGNED;
  }

  private static boolean isOrder(int code) {
    return ((code & GREATER) == 0) != ((code & LESS) == 0);
  }

  static boolean holds(int code, ApInt a, ApInt b) {
    int order = (code & SIGNED) != 0 ? a.compareSigned(b) : a.compareUnsigned(b);
    return (code & (order == 0 ? EQUAL : order > 0 ? GREATER : LESS)) != 0;
  }

  static boolean holds(int code, SoftFloat a, SoftFloat b) {
    return (code & a.compare(b)) != 0;
  }

  /**
   * The constant K for which {@code x wanted K} is the same test as {@code x found limit}, or null.
   * Code has one canonical form of each such test, while a rule may use whichever reads best.
   */
  static @Nullable Value limitFor(int wanted, int found, Value limit) {
    if (wanted == found) {
      return limit;
    }
    ApInt bound = Lanes.uniformInteger(limit);
    if (bound == null) {
      return null;
    }
    boolean signed = (wanted & SIGNED) != 0;
    boolean less = (wanted & LESS) != 0;
    int test = found;
    if (!isOrder(found)) {
      boolean equal = (found & EQUAL) != 0;
      if (!isEnd(bound, signed, less == equal)) {
        return null;
      }
      test = (wanted & ~EQUAL) | (found & EQUAL);
    } else if (!signed && (found & SIGNED) != 0) {
      if (!(splitsBelow(found) ? bound.isZero() : bound.isAllOnes())) {
        return null;
      }
      test = swapped(found) & ~SIGNED;
      bound = bound.isZero() ? ApInt.signedMax(bound.width()) : ApInt.signedMin(bound.width());
    }
    if (test == (wanted ^ EQUAL) && !isEnd(bound, signed, splitsBelow(test))) {
      return Constants.integer(limit.type(), bound.add(splitsBelow(test) ? -1 : 1));
    }
    return test == wanted ? Constants.integer(limit.type(), bound) : null;
  }

  /** Whether the test changes between its limit and the number below, as for {@code <}. */
  private static boolean splitsBelow(int code) {
    return ((code & LESS) != 0) != ((code & EQUAL) != 0);
  }

  private static boolean isEnd(ApInt value, boolean signed, boolean lowest) {
    if (signed) {
      return lowest ? value.isSignedMin() : value.isSignedMax();
    }
    return lowest ? value.isZero() : value.isAllOnes();
  }
}
