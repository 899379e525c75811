package dev.bitloom.passes.internal.combine.bits;

import dev.bitloom.analysis.internal.value.Immediates;
import dev.bitloom.analysis.internal.value.IntRange;
import dev.bitloom.analysis.internal.value.IntrinsicBits;
import dev.bitloom.analysis.internal.value.RangeArithmetic;
import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * An operation with one variable operand, seen as a function that never turns back: as that operand
 * counts through its domain, the result counts up, or else down, and less than once around.
 *
 * @param domain holds every operand for which the result is not poison
 */
record Monotone(Value operand, Run domain, boolean rising, UnaryOperator<ApInt> function) {
  /** Reads an operation, in the signed order if there is a choice; null if it is not monotone. */
  static @Nullable Monotone of(Value step, boolean signed) {
    Opcode opcode = step.opcode();
    if (opcode == Opcode.ZEXT || opcode == Opcode.SEXT || opcode == Opcode.TRUNC) {
      return ofCast(step, signed);
    }
    if (opcode == Opcode.CALL && IntrinsicBits.covers(Intrinsic.of(step))) {
      return ofCall((Call) step);
    }
    if (!opcode.isIntegerBinary()) {
      return null;
    }
    ApInt right = Immediates.splatInt(step.operand(1));
    ApInt left = Immediates.splatInt(step.operand(0));
    return right != null
        ? withRight(step, right, signed)
        : left != null ? withLeft(step, left, signed) : null;
  }

  private static @Nullable Monotone ofCast(Value cast, boolean signed) {
    Value x = cast.operand(0);
    int from = x.type().scalarBits();
    int to = cast.type().scalarBits();
    if (cast.opcode() == Opcode.TRUNC) {
      IntRange all = IntRange.full(to);
      Run domain = Run.of(readsSigned(cast, signed) ? all.sext(from) : all.zext(from));
      return cast.flags() == Flags.NONE ? null : new Monotone(x, domain, true, v -> v.trunc(to));
    }
    return cast.opcode() == Opcode.ZEXT
        ? new Monotone(x, Run.whole(from, false), true, v -> v.zext(to))
        : new Monotone(x, Run.whole(from, true), true, v -> v.sext(to));
  }

  private static @Nullable Monotone withRight(Value step, ApInt c, boolean signed) {
    Value x = step.operand(0);
    Opcode opcode = step.opcode();
    int width = c.width();
    int amount = Demands.amount(step);
    if ((opcode.isShift() && amount < 0) || c.isZero()) {
      return null;
    }
    boolean nsw = readsSigned(step, signed);
    boolean bounded = (step.flags() & (Flags.NUW | Flags.NSW)) != 0;
    Run unsigned = Run.whole(width, false);
    return switch (opcode) {
      case ADD ->
          bounded
              ? new Monotone(
                  x, Run.of(RangeArithmetic.noWrapRegion(opcode, nsw, c)), true, v -> v.add(c))
              : null;
      case MUL ->
          bounded && !c.isOne()
              ? new Monotone(
                  x,
                  Run.of(RangeArithmetic.noWrapRegion(opcode, nsw, c)),
                  !nsw || !c.isNegative(),
                  v -> v.mul(c))
              : null;
      case SHL -> {
        IntRange kept = IntRange.full(width - amount);
        yield bounded
            ? new Monotone(
                x, Run.of(nsw ? kept.sext(width) : kept.zext(width)), true, v -> v.shl(amount))
            : null;
      }
      case LSHR -> new Monotone(x, unsigned, true, v -> v.lshr(amount));
      case ASHR -> new Monotone(x, Run.whole(width, true), true, v -> v.ashr(amount));
      case UDIV -> new Monotone(x, unsigned, true, v -> v.udiv(c));
      case SDIV -> new Monotone(x, Run.whole(width, true), !c.isNegative(), v -> v.sdiv(c));
      case AND -> c.not().isMask() ? new Monotone(x, unsigned, true, v -> v.and(c)) : null;
      case OR -> c.isMask() ? new Monotone(x, unsigned, true, v -> v.or(c)) : null;
      default -> null;
    };
  }

  private static @Nullable Monotone withLeft(Value step, ApInt c, boolean signed) {
    Value x = step.operand(1);
    int width = c.width();
    ApInt zero = ApInt.zero(width);
    Run amounts =
        upTo(
            width,
            Math.min(width - 1, step.hasFlags(Flags.EXACT) ? c.countTrailingZeros() : width));
    boolean nsw = readsSigned(step, signed);
    return switch (step.opcode()) {
      case SUB -> {
        // c - x fits just when ~c + x, which is its complement, does.
        Run domain =
            step.flags() == Flags.NONE
                ? Run.whole(width, false)
                : Run.of(RangeArithmetic.noWrapRegion(Opcode.ADD, nsw, c.not()));
        yield new Monotone(x, domain, false, c::sub);
      }
      case UDIV -> new Monotone(x, Run.of(IntRange.of(zero).inverse()), false, c::udiv);
      case LSHR -> new Monotone(x, amounts, false, v -> c.lshr(v.limitedValue(width)));
      case ASHR -> new Monotone(x, amounts, c.isNegative(), v -> c.ashr(v.limitedValue(width)));
      case SHL -> {
        int most =
            nsw ? c.signBits() - 1 : step.hasFlags(Flags.NUW) ? c.countLeadingZeros() : width - 1;
        boolean falls = c.isNegative() && (nsw || c.not().isMask() || c.isAllOnes());
        boolean rises = step.flags() != Flags.NONE || c.isOne();
        yield falls || rises
            ? new Monotone(
                x,
                upTo(width, Math.min(most, width - 1)),
                !falls,
                v -> c.shl(v.limitedValue(width)))
            : null;
      }
      default -> null;
    };
  }

  private static @Nullable Monotone ofCall(Call call) {
    Value x = call.argument(0);
    int width = call.type().scalarBits();
    ApInt c = call.argumentCount() == 2 ? Immediates.splatInt(call.argument(1)) : null;
    if (c == null) {
      return null;
    }
    Run domain = Run.whole(x.type().scalarBits(), IntrinsicBits.isSigned(Intrinsic.of(call)));
    UnaryOperator<ApInt> function =
        switch (Intrinsic.of(call)) {
          case UMIN -> c::umin;
          case UMAX -> c::umax;
          case SMIN -> c::smin;
          case SMAX -> c::smax;
          case UADD_SAT -> c::uaddSat;
          case SADD_SAT -> c::saddSat;
          case USUB_SAT -> v -> v.usubSat(c);
          case SSUB_SAT -> v -> v.ssubSat(c);
          case UCMP -> v -> ApInt.of(width, Integer.signum(v.compareUnsigned(c)));
          case SCMP -> v -> ApInt.of(width, Integer.signum(v.compareSigned(c)));
          case CTLZ -> v -> ApInt.of(width, v.countLeadingZeros());
          default -> null;
        };
    return function == null
        ? null
        : new Monotone(x, domain, Intrinsic.of(call) != Intrinsic.CTLZ, function);
  }

  private static boolean readsSigned(Value step, boolean preferSigned) {
    return step.hasFlags(Flags.NSW) && (preferSigned || !step.hasFlags(Flags.NUW));
  }

  private static Run upTo(int width, int last) {
    return new Run(ApInt.zero(width), ApInt.of(width, last));
  }

  /** Exactly the operands in the domain whose result lies in a range; null if they are no range. */
  @Nullable IntRange preimage(IntRange results) {
    ApInt start = function.apply(domain.first());
    ApInt end = function.apply(domain.last());
    ApInt length = rising ? end.sub(start) : start.sub(end);
    // Measured as distances from the first result, the wanted results or the others do not wrap.
    IntRange wanted = rising ? results.plus(start.negate()) : results.negate().plus(start);
    boolean wraps = !wanted.isEmpty() && wanted.first().ugt(wanted.last());
    IntRange piece = wraps ? wanted.inverse() : wanted;
    UnaryOperator<ApInt> distance =
        v -> rising ? function.apply(v).sub(start) : start.sub(function.apply(v));
    IntRange found = IntRange.empty(domain.width());
    if (!piece.isEmpty() && piece.first().ule(length)) {
      IntRange reached = domain.tail(v -> distance.apply(v).uge(piece.first()));
      IntRange passed = domain.tail(v -> distance.apply(v).ugt(piece.last()));
      found = reached.exactIntersection(passed.inverse());
    }
    return found != null && wraps ? found.inverse() : found;
  }
}
