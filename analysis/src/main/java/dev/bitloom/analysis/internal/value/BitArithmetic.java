package dev.bitloom.analysis.internal.value;

import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.Opcode;

/** The known bits of an integer operation's result, from those of its operands. */
public final class BitArithmetic {
  private BitArithmetic() {}

  /** Describes the results of a binary operator that are neither poison nor undefined. */
  public static KnownBits binary(Opcode opcode, int flags, KnownBits a, KnownBits b) {
    return switch (opcode) {
      case AND -> a.and(b);
      case OR -> a.or(b);
      case XOR -> a.xor(b);
      case ADD -> withoutWrap(opcode, flags, a, b, add(a, b));
      case SUB -> withoutWrap(opcode, flags, a, b, addWithCarry(a, b.not(), 1));
      case MUL -> withoutWrap(opcode, flags, a, b, multiply(a, b));
      case SHL, LSHR, ASHR -> shift(opcode, flags, a, b);
      case UDIV, SDIV -> divide(opcode, flags, a, b);
      case UREM, SREM -> remainder(opcode, a, b);
      default -> KnownBits.unknown(a.width());
    };
  }

  /** Whether nothing is known of the result if nothing is known of one operand. */
  static boolean needsBoth(Opcode opcode, int flags) {
    return opcode == Opcode.XOR
        || ((opcode == Opcode.ADD || opcode == Opcode.SUB) && (flags & Flags.NUW) == 0);
  }

  static KnownBits add(KnownBits a, KnownBits b) {
    return addWithCarry(a, b, 0);
  }

  /**
   * Carries only grow with the operands, so one that the least and greatest sums share is known.
   */
  private static KnownBits addWithCarry(KnownBits a, KnownBits b, int carry) {
    if (a.isUnknown() || b.isUnknown()) {
      return KnownBits.unknown(a.width());
    }
    ApInt least = a.ones().add(b.ones()).add(carry);
    ApInt greatest = a.unsignedMax().add(b.unsignedMax()).add(carry);
    ApInt known = a.mask().and(b.mask()).andNot(least.xor(greatest));
    return KnownBits.of(known.andNot(least), known.and(least));
  }

  /** A product's low bits depend on the operands' low bits alone; its high ones on their size. */
  static KnownBits multiply(KnownBits a, KnownBits b) {
    if (a.isUnknown() && b.isUnknown()) {
      return a;
    }
    int lowA = a.mask().countTrailingOnes() + b.minTrailingZeros();
    int lowB = b.mask().countTrailingOnes() + a.minTrailingZeros();
    KnownBits product =
        KnownBits.constant(a.ones().mul(b.ones()))
            .only(ApInt.lowBits(a.width(), Math.min(lowA, lowB)));
    ApInt maxA = a.unsignedMax();
    ApInt maxB = b.unsignedMax();
    return maxA.umulOverflows(maxB)
        ? product
        : product.withLeadingZeros(maxA.mul(maxB).countLeadingZeros());
  }

  private static KnownBits withoutWrap(
      Opcode opcode, int flags, KnownBits a, KnownBits b, KnownBits wrapping) {
    // The bounds are costly, and seldom add anything unless the highest bits are known.
    KnownBits result = wrapping;
    if ((flags & Flags.NUW) != 0
        && (b.isNegative() || (opcode == Opcode.SUB ? a.isNonNegative() : a.isNegative()))) {
      result = result.both(bounded(opcode, Flags.NUW, a, b, false));
    }
    if ((flags & Flags.NSW) != 0
        && a.hasKnownSign()
        && b.hasKnownSign()
        && !result.hasKnownSign()) {
      result = result.both(bounded(opcode, Flags.NSW, a, b, true));
    }
    return result;
  }

  private static KnownBits bounded(
      Opcode opcode, int flags, KnownBits a, KnownBits b, boolean signed) {
    return RangeArithmetic.binary(opcode, flags, IntRange.of(a, signed), IntRange.of(b, signed))
        .knownBits();
  }

  private static KnownBits shift(Opcode opcode, int flags, KnownBits value, KnownBits amount) {
    int width = value.width();
    int least = amount.ones().limitedValue(width);
    int most = Math.min(amount.unsignedMax().limitedValue(width - 1), limit(opcode, flags, value));
    if (least > most) {
      return KnownBits.constant(ApInt.zero(width));
    }
    KnownBits result = shiftBy(opcode, value, least);
    if (least < most && value.isUnknown()) {
      result = result.only(filled(opcode, value, least));
    } else if (least < most) {
      // Each open bit of the amount may add a shift of its own.
      ApInt fixed = amount.mask();
      for (int bit = 0; 1 << bit <= most - least && !result.isUnknown(); bit++) {
        result = fixed.testBit(bit) ? result : result.either(shiftBy(opcode, result, 1 << bit));
      }
    }
    boolean keepsSign = opcode == Opcode.SHL && (flags & Flags.NSW) != 0;
    return keepsSign ? result.both(value.only(ApInt.signedMin(width))) : result;
  }

  /** The largest amount that the flags allow. */
  private static int limit(Opcode opcode, int flags, KnownBits value) {
    if (opcode == Opcode.SHL) {
      return (flags & Flags.NUW) != 0 ? value.maxLeadingZeros() : value.width();
    }
    return (flags & Flags.EXACT) != 0 ? value.maxTrailingZeros() : value.width();
  }

  /** The bits that stay the same for every amount from {@code least} on. */
  private static ApInt filled(Opcode opcode, KnownBits value, int least) {
    return switch (opcode) {
      case SHL -> ApInt.lowBits(value.width(), value.minTrailingZeros() + least);
      case LSHR -> ApInt.highBits(value.width(), value.minLeadingZeros() + least);
      default -> ApInt.highBits(value.width(), value.minSignBits() + least);
    };
  }

  private static KnownBits shiftBy(Opcode opcode, KnownBits value, int amount) {
    return switch (opcode) {
      case SHL -> value.shl(amount);
      case LSHR -> value.lshr(amount);
      default -> value.ashr(amount);
    };
  }

  private static KnownBits divide(Opcode opcode, int flags, KnownBits a, KnownBits b) {
    KnownBits result = bounded(opcode, 0, a, b, opcode == Opcode.SDIV);
    if ((flags & Flags.EXACT) == 0) {
      return result;
    }
    result = result.withTrailingZeros(Math.max(0, a.minTrailingZeros() - b.maxTrailingZeros()));
    boolean odd = a.maxTrailingZeros() <= b.minTrailingZeros() && a.isNonZero();
    return odd ? result.withOnes(ApInt.one(a.width())) : result;
  }

  private static KnownBits remainder(Opcode opcode, KnownBits a, KnownBits b) {
    ApInt kept = ApInt.lowBits(a.width(), b.minTrailingZeros());
    KnownBits result = a.only(kept);
    if (b.isConstant() && b.ones().isPowerOfTwo()) {
      if (opcode == Opcode.UREM || a.isNonNegative() || kept.isSubsetOf(a.zeros())) {
        return result.withZeros(kept.not());
      }
      return a.isNegative() && result.isNonZero() ? result.withOnes(kept.not()) : result;
    }
    return result.both(bounded(opcode, 0, a, b, opcode == Opcode.SREM));
  }

  /** The known bits of the absolute value, where the most negative one may count as poison. */
  static KnownBits abs(KnownBits a, boolean minIsPoison) {
    if (a.isNonNegative()) {
      return a;
    }
    KnownBits negated = addWithCarry(KnownBits.constant(ApInt.zero(a.width())), a.not(), 1);
    KnownBits result = a.isNegative() ? negated : negated.either(a);
    boolean notMin = minIsPoison || !a.allows(ApInt.signedMin(a.width()));
    return notMin ? result.withSign(false) : result;
  }
}
