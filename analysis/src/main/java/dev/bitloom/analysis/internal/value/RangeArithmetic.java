package dev.bitloom.analysis.internal.value;

import static dev.bitloom.analysis.internal.value.IntRange.closed;

import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.Opcode;
import java.util.Objects;

/** The range of an integer operation's result, from those of its operands. */
public final class RangeArithmetic {
  private RangeArithmetic() {}

  /** Holds every result of a binary operator that is neither poison nor undefined. */
  public static IntRange binary(Opcode opcode, int flags, IntRange a, IntRange b) {
    if (a.isEmpty() || b.isEmpty()) {
      return IntRange.empty(a.width());
    }
    if (a.isFull() && b.isFull()) {
      return a;
    }
    return switch (opcode) {
      case ADD -> withoutWrap(opcode, flags, a, b, add(a, b));
      case SUB -> withoutWrap(opcode, flags, a, b, add(a, b.negate()));
      case MUL, SHL -> withoutWrap(opcode, flags | provenFlags(opcode, a, b), a, b, full(a));
      case UDIV -> unsignedQuotient(a, b);
      case SDIV -> signedQuotient(a, b);
      case UREM -> unsignedRemainder(a, b);
      case SREM -> signedRemainder(a, b);
      case LSHR -> closed(a.unsignedMin().lshr(most(b)), a.unsignedMax().lshr(least(b)));
      case ASHR -> arithmeticShift(a, b);
      case AND -> bitwise(opcode, a, b).intersection(upTo(a.unsignedMax().umin(b.unsignedMax())));
      case OR -> binary(Opcode.AND, 0, a.not(), b.not()).not();
      case XOR -> b.first().isAllOnes() && b.single() != null ? a.not() : bitwise(opcode, a, b);
      default -> full(a);
    };
  }

  /** Whether an add, sub, mul or shl wraps for the values in two ranges. */
  public static Overflow overflow(Opcode opcode, boolean signed, IntRange a, IntRange b) {
    if (a.isFull() && b.isFull() && a.width() > 1) {
      return Overflow.MAYBE;
    }
    // The extreme results are at the corners.
    Overflow answer = null;
    for (int corner = 0; corner < 4; corner++) {
      Overflow here =
          overflow(
              opcode,
              signed,
              end(a, signed, corner < 2),
              end(b, signed && opcode != Opcode.SHL, corner % 2 == 0));
      if (answer != null && answer != here) {
        return Overflow.MAYBE;
      }
      answer = here;
    }
    return Objects.requireNonNull(answer);
  }

  private static Overflow overflow(Opcode opcode, boolean signed, ApInt a, ApInt b) {
    int amount = b.limitedValue(b.width() - 1);
    boolean wraps =
        switch (opcode) {
          case ADD -> signed ? a.saddOverflows(b) : a.uaddOverflows(b);
          case SUB -> signed ? a.ssubOverflows(b) : a.usubOverflows(b);
          case MUL -> signed ? a.smulOverflows(b) : a.umulOverflows(b);
          default -> signed ? a.sshlOverflows(amount) : a.ushlOverflows(amount);
        };
    boolean low =
        signed ? a.isNegative() != (opcode == Opcode.MUL && b.isNegative()) : opcode == Opcode.SUB;
    return !wraps ? Overflow.NEVER : low ? Overflow.ALWAYS_LOW : Overflow.ALWAYS_HIGH;
  }

  private static ApInt end(IntRange range, boolean signed, boolean least) {
    if (signed) {
      return least ? range.signedMin() : range.signedMax();
    }
    return least ? range.unsignedMin() : range.unsignedMax();
  }

  /** Holds the results of an add, sub, mul or shl that clamps rather than wraps. */
  static IntRange saturating(Opcode opcode, boolean signed, IntRange a, IntRange b) {
    if (signed) {
      ApInt[] bounds = signedCorners(opcode, a, b);
      return closed(bounds[0], bounds[1]);
    }
    ApInt low = a.unsignedMin();
    ApInt high = a.unsignedMax();
    return switch (opcode) {
      case ADD -> closed(low.uaddSat(b.unsignedMin()), high.uaddSat(b.unsignedMax()));
      case SUB -> closed(low.usubSat(b.unsignedMax()), high.usubSat(b.unsignedMin()));
      case MUL -> closed(low.umulSat(b.unsignedMin()), high.umulSat(b.unsignedMax()));
      default -> closed(low.ushlSat(least(b)), high.ushlSat(most(b)));
    };
  }

  /** Exactly the values {@code x} for which {@code x + c}, {@code x - c} or {@code x * c} fits. */
  public static IntRange noWrapRegion(Opcode opcode, boolean signed, ApInt c) {
    int width = c.width();
    ApInt min = signed ? ApInt.signedMin(width) : ApInt.zero(width);
    ApInt max = min.not();
    boolean negative = signed && c.isNegative();
    if (opcode == Opcode.ADD) {
      return negative ? closed(min.sub(c), max) : closed(min, max.sub(c));
    }
    if (opcode == Opcode.SUB) {
      return negative ? closed(min, max.add(c)) : closed(min.add(c), max);
    }
    if (c.isZero() || (negative && c.isAllOnes())) {
      return c.isZero() ? IntRange.full(width) : IntRange.of(min).inverse();
    }
    if (!signed) {
      return upTo(max.udiv(c));
    }
    return negative ? closed(max.sdiv(c), min.sdiv(c)) : closed(min.sdiv(c), max.sdiv(c));
  }

  static IntRange min(IntRange a, IntRange b, boolean signed) {
    IntRange bounds =
        signed
            ? closed(a.signedMin().smin(b.signedMin()), a.signedMax().smin(b.signedMax()))
            : closed(a.unsignedMin().umin(b.unsignedMin()), a.unsignedMax().umin(b.unsignedMax()));
    return bounds.intersection(a.union(b));
  }

  static IntRange max(IntRange a, IntRange b, boolean signed) {
    return min(a.not(), b.not(), signed).not();
  }

  /** The magnitudes, read as unsigned. */
  public static IntRange abs(IntRange a) {
    ApInt zero = ApInt.zero(a.width());
    ApInt low = a.contains(zero) ? zero : a.unsignedMin().abs().umin(a.unsignedMax().abs());
    return closed(low, a.signedMin().abs().umax(a.signedMax().abs()));
  }

  private static IntRange add(IntRange a, IntRange b) {
    return a.span().uaddOverflows(b.span())
        ? full(a)
        : closed(a.first().add(b.first()), a.last().add(b.last()));
  }

  private static int provenFlags(Opcode opcode, IntRange a, IntRange b) {
    if (a.isFull() || b.isFull()) {
      return 0;
    }
    return (overflow(opcode, false, a, b) == Overflow.NEVER ? Flags.NUW : 0)
        | (overflow(opcode, true, a, b) == Overflow.NEVER ? Flags.NSW : 0);
  }

  private static IntRange withoutWrap(
      Opcode opcode, int flags, IntRange a, IntRange b, IntRange wrapping) {
    IntRange result = wrapping;
    if ((flags & Flags.NUW) != 0) {
      result = result.intersection(saturating(opcode, false, a, b));
    }
    if ((flags & Flags.NSW) != 0) {
      result = result.intersection(saturating(opcode, true, a, b));
    }
    return result;
  }

  private static ApInt[] signedCorners(Opcode opcode, IntRange a, IntRange b) {
    ApInt low = a.signedMin();
    ApInt high = a.signedMax();
    return switch (opcode) {
      case ADD -> new ApInt[] {low.saddSat(b.signedMin()), high.saddSat(b.signedMax())};
      case SUB -> new ApInt[] {low.ssubSat(b.signedMax()), high.ssubSat(b.signedMin())};
      case MUL ->
          extremes(
              low.smulSat(b.signedMin()),
              low.smulSat(b.signedMax()),
              high.smulSat(b.signedMin()),
              high.smulSat(b.signedMax()));
      default ->
          extremes(
              low.sshlSat(least(b)),
              low.sshlSat(most(b)),
              high.sshlSat(least(b)),
              high.sshlSat(most(b)));
    };
  }

  private static ApInt[] extremes(ApInt a, ApInt b, ApInt c, ApInt d) {
    return new ApInt[] {a.smin(b).smin(c.smin(d)), a.smax(b).smax(c.smax(d))};
  }

  private static IntRange unsignedQuotient(IntRange a, IntRange b) {
    ApInt one = ApInt.one(a.width());
    return closed(
        a.unsignedMin().udiv(b.unsignedMax().umax(one)),
        a.unsignedMax().udiv(b.unsignedMin().umax(one)));
  }

  private static IntRange signedQuotient(IntRange a, IntRange b) {
    int width = a.width();
    IntRange result = IntRange.empty(width);
    if (b.signedMax().isPositive()) {
      result = quotientOfOneSign(a, b.signedMin().smax(ApInt.one(width)), b.signedMax());
    }
    if (b.signedMin().isNegative()) {
      ApInt nearZero = b.signedMax().smin(ApInt.allOnes(width));
      result = result.union(quotientOfOneSign(a, b.signedMin(), nearZero));
    }
    return result;
  }

  private static IntRange quotientOfOneSign(IntRange a, ApInt low, ApInt high) {
    ApInt[] bounds =
        extremes(
            clampedQuotient(a.signedMin(), low),
            clampedQuotient(a.signedMin(), high),
            clampedQuotient(a.signedMax(), low),
            clampedQuotient(a.signedMax(), high));
    return closed(bounds[0], bounds[1]);
  }

  private static ApInt clampedQuotient(ApInt a, ApInt b) {
    return a.sdivOverflows(b) ? a.not() : a.sdiv(b);
  }

  private static IntRange unsignedRemainder(IntRange a, IntRange b) {
    return a.unsignedMax().ult(b.unsignedMin())
        ? a
        : upTo(a.unsignedMax().umin(b.unsignedMax().add(-1)));
  }

  private static IntRange signedRemainder(IntRange a, IntRange b) {
    ApInt zero = ApInt.zero(a.width());
    IntRange divisors = abs(b);
    if (abs(a).unsignedMax().ult(divisors.unsignedMin())) {
      return a;
    }
    ApInt largest = divisors.unsignedMax().usubSat(ApInt.one(a.width()));
    return closed(
        a.signedMin().smax(largest.negate()).smin(zero), a.signedMax().smin(largest).smax(zero));
  }

  private static IntRange arithmeticShift(IntRange a, IntRange b) {
    ApInt low = a.signedMin();
    ApInt high = a.signedMax();
    return closed(
        low.ashr(low.isNegative() ? least(b) : most(b)),
        high.ashr(high.isNegative() ? most(b) : least(b)));
  }

  private static IntRange bitwise(Opcode opcode, IntRange a, IntRange b) {
    return IntRange.of(BitArithmetic.binary(opcode, 0, a.knownBits(), b.knownBits()), false);
  }

  private static int least(IntRange amounts) {
    return amounts.unsignedMin().limitedValue(amounts.width() - 1);
  }

  private static int most(IntRange amounts) {
    return amounts.unsignedMax().limitedValue(amounts.width() - 1);
  }

  private static IntRange upTo(ApInt last) {
    return closed(ApInt.zero(last.width()), last);
  }

  private static IntRange full(IntRange like) {
    return IntRange.full(like.width());
  }
}
