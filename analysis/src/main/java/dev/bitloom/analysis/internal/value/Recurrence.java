package dev.bitloom.analysis.internal.value;

import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.Phi;
import dev.bitloom.ir.Value;
import org.jspecify.annotations.Nullable;

/** A phi that is {@code start} at first, and then {@code update}, which is {@code phi op step}. */
record Recurrence(Value start, Value update, Value step) {
  static @Nullable Recurrence of(Phi phi) {
    for (int i = 0; phi.operandCount() == 2 && i < 2; i++) {
      Value update = phi.operand(i);
      if (update.opcode().isIntegerBinary()) {
        if (update.operand(0) == phi) {
          return new Recurrence(phi.operand(1 - i), update, update.operand(1));
        }
        if (update.operand(1) == phi && update.opcode().isCommutative()) {
          return new Recurrence(phi.operand(1 - i), update, update.operand(0));
        }
      }
    }
    return null;
  }

  /** The bits of the start that no number of updates changes. */
  KnownBits invariant(KnownBits first, KnownBits steps) {
    int width = first.width();
    KnownBits known = first;
    // Left alone, a carry or a shift would forget one bit a round, so guesses speed it up.
    for (int round = 0; round < 4 && !known.isUnknown(); round++) {
      KnownBits next =
          known.either(BitArithmetic.binary(update.opcode(), update.flags(), known, steps));
      if (next.equals(known)) {
        return known;
      }
      known =
          round == 1
              ? next
              : next.only(round == 0 ? likelyToLast(next, steps) : ApInt.signedMin(width));
    }
    return KnownBits.unknown(width);
  }

  private ApInt likelyToLast(KnownBits known, KnownBits steps) {
    int width = known.width();
    ApInt sign = update.hasFlags(Flags.NSW) ? ApInt.signedMin(width) : ApInt.zero(width);
    return switch (update.opcode()) {
      case ADD, SUB -> ApInt.lowBits(width, steps.minTrailingZeros()).or(sign);
      case MUL, SHL -> ApInt.lowBits(width, known.minTrailingZeros()).or(sign);
      case LSHR, ASHR, UDIV, UREM -> ApInt.highBits(width, known.minSignBits());
      default -> ApInt.allOnes(width);
    };
  }

  /** Whether a start that is not zero means that no later value is. */
  boolean keepsNonZero(boolean stepIsNonZero) {
    boolean noWrap = (update.flags() & (Flags.NUW | Flags.NSW)) != 0;
    return switch (update.opcode()) {
      case OR -> true;
      case ADD -> update.hasFlags(Flags.NUW) || (noWrap && movesAwayFromZero());
      case MUL -> noWrap && stepIsNonZero;
      case SHL -> noWrap;
      case LSHR, ASHR, UDIV, SDIV -> update.hasFlags(Flags.EXACT);
      default -> false;
    };
  }

  private boolean movesAwayFromZero() {
    ApInt first = Constants.intValue(start);
    ApInt stride = Constants.intValue(step);
    return first != null && stride != null && first.isNegative() == stride.isNegative();
  }
}
