package dev.bitloom.analysis.internal.value;

import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Predicate;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import org.jspecify.annotations.Nullable;

/** Decides comparisons, and whether arithmetic wraps. */
final class OrderFacts {
  private static final int MAX_STEPS = 2;

  private final ValueFacts facts;

  OrderFacts(ValueFacts facts) {
    this.facts = facts;
  }

  @Nullable Boolean decide(Relation asked, int flags, @Nullable Instruction context) {
    Predicate predicate = asked.predicate();
    Value a = asked.left();
    Value b = asked.right();
    Boolean answer;
    if (predicate.isFloat()) {
      answer = Implications.decide(predicate, facts.floats.outcomes(a, b, flags, context));
    } else if (a == b) {
      answer = predicate.holdsWhenEqual();
    } else {
      answer = byValues(predicate, a, b, context);
    }
    return answer != null ? answer : byConditions(asked, context);
  }

  private @Nullable Boolean byValues(
      Predicate predicate, Value a, Value b, @Nullable Instruction context) {
    boolean signed = predicate.isSigned();
    int possible = Predicate.LESS | Predicate.EQUAL | Predicate.GREATER;
    if (a.type().isIntOrIntVector()) {
      KnownBits left = facts.bits.of(a, context, 0);
      KnownBits right = facts.bits.of(b, context, 0);
      possible = outcomes(a, left, b, right, signed, context);
      if (!(b instanceof Constant) && !predicate.isEquality()) {
        possible &= isAtMost(a, b, signed) ? ~Predicate.GREATER : -1;
        possible &= isAtMost(b, a, signed) ? ~Predicate.LESS : -1;
      }
    } else if (Constants.isZero(b) && !signed) {
      possible &= ~Predicate.LESS;
    }
    Boolean answer = Implications.decide(predicate, possible);
    Boolean ifUnequal = Implications.decide(predicate, possible & ~Predicate.EQUAL);
    if (answer != null || ifUnequal == null) {
      return answer;
    }
    boolean unequal =
        a.type().isIntOrIntVector()
            ? facts.nonZero.differByStructure(a, b, context, 0)
            : facts.nonZero.areUnequal(a, b, context, 0);
    return unequal ? ifUnequal : null;
  }

  private int outcomes(
      Value a,
      KnownBits left,
      Value b,
      KnownBits right,
      boolean signed,
      @Nullable Instruction context) {
    IntRange ownX = facts.ranges.of(a, context, 0);
    IntRange ownY = facts.ranges.of(b, context, 0);
    IntRange x = RangeFacts.within(ownX, left, signed);
    IntRange y = RangeFacts.within(ownY, right, signed);
    boolean mayEqual = x.intersects(y) && ownX.intersects(ownY) && !left.differsFrom(right);
    boolean mayBeLess =
        signed ? x.signedMin().slt(y.signedMax()) : x.unsignedMin().ult(y.unsignedMax());
    boolean mayBeGreater =
        signed ? x.signedMax().sgt(y.signedMin()) : x.unsignedMax().ugt(y.unsignedMin());
    return (mayEqual ? Predicate.EQUAL : 0)
        | (mayBeLess ? Predicate.LESS : 0)
        | (mayBeGreater ? Predicate.GREATER : 0);
  }

  @Nullable Boolean byConditions(Relation asked, @Nullable Instruction context) {
    Value left = asked.left();
    Boolean answer = byConditionsOn(left, asked, context);
    if (answer == null && (left.opcode().isIntegerBinary() || left.opcode().isCast())) {
      answer = byConditionsOn(left.operand(0), asked, context);
    }
    return answer != null ? answer : byConditionsOn(asked.right(), asked, context);
  }

  private @Nullable Boolean byConditionsOn(
      Value value, Relation asked, @Nullable Instruction context) {
    for (Relation known : facts.conditions.about(value, context)) {
      Boolean answer = Implications.of(known, asked, facts);
      if (answer != null) {
        return answer;
      }
    }
    return null;
  }

  /** Whether {@code a <= b} follows from how the two integers are computed. */
  boolean isAtMost(Value a, Value b, boolean signed) {
    return isAtMost(a, b, signed, 0);
  }

  private boolean isAtMost(Value a, Value b, boolean signed, int step) {
    if (a == b) {
      return true;
    }
    ApInt x = Constants.intValue(a);
    ApInt y = Constants.intValue(b);
    if (x != null && y != null) {
      return signed ? x.sle(y) : x.ule(y);
    }
    if (isOffset(a, signed) && isOffset(b, signed) && a.operand(0) == b.operand(0)) {
      return step <= MAX_STEPS && isAtMost(a.operand(1), b.operand(1), signed, step + 1);
    }
    for (int i = 0; i < 2 && step < MAX_STEPS; i++) {
      if ((isBoundedBy(a, i, signed, false) && isAtMost(a.operand(i), b, signed, step + 1))
          || (isBoundedBy(b, i, signed, true) && isAtMost(a, b.operand(i), signed, step + 1))) {
        return true;
      }
    }
    return false;
  }

  private static boolean isOffset(Value value, boolean signed) {
    return (value.opcode() == Opcode.ADD && value.hasFlags(signed ? Flags.NSW : Flags.NUW))
        || (value.opcode() == Opcode.OR && value.hasFlags(Flags.DISJOINT));
  }

  /** Whether a result is at least, or else at most, its operand at this position. */
  private boolean isBoundedBy(Value result, int operand, boolean signed, boolean atLeast) {
    Opcode opcode = result.opcode();
    if (opcode == Opcode.CALL) {
      return switch (Intrinsic.of(result)) {
        case UMAX, UADD_SAT -> !signed && atLeast;
        case UMIN -> !signed && !atLeast;
        case USUB_SAT -> !signed && !atLeast && operand == 0;
        case SMAX -> signed && atLeast;
        case SMIN -> signed && !atLeast;
        default -> false;
      };
    }
    if (!opcode.isIntegerBinary()
        || (operand == 1 && !opcode.isCommutative() && opcode != Opcode.UREM)) {
      return false;
    }
    if (signed) {
      return isSignedBound(result, result.operand(1 - operand), atLeast);
    }
    return switch (opcode) {
      case OR -> atLeast;
      case ADD, SHL -> atLeast && result.hasFlags(Flags.NUW);
      case MUL ->
          atLeast
              && result.hasFlags(Flags.NUW)
              && facts.nonZero.of(result.operand(1 - operand), null, ValueFacts.MAX_DEPTH - 1);
      case AND, LSHR, UDIV, UREM -> !atLeast;
      case SUB -> !atLeast && result.hasFlags(Flags.NUW);
      default -> false;
    };
  }

  private boolean isSignedBound(Value result, Value other, boolean atLeast) {
    Opcode opcode = result.opcode();
    boolean additive = (opcode == Opcode.ADD || opcode == Opcode.SUB) && result.hasFlags(Flags.NSW);
    if (!additive && opcode != (atLeast ? Opcode.OR : Opcode.AND)) {
      return false;
    }
    KnownBits known = facts.bits.of(other, null, ValueFacts.MAX_DEPTH - 2);
    return atLeast == (opcode != Opcode.SUB) ? known.isNonNegative() : known.isNegative();
  }

  Overflow overflow(
      Opcode opcode, boolean signed, Value a, Value b, @Nullable Instruction context) {
    IntRange first = facts.range(a, signed, context);
    // Adding anything but zero to any value at all may wrap.
    Overflow answer =
        opcode == Opcode.ADD && first.isFull() && !(b instanceof Constant)
            ? Overflow.MAYBE
            : RangeArithmetic.overflow(opcode, signed, first, facts.range(b, signed, context));
    if (answer != Overflow.MAYBE) {
      return answer;
    }
    if (signed) {
      int needed = opcode == Opcode.MUL ? a.type().scalarBits() + 2 : 4;
      // The range has told all that is known of a value that is not computed here.
      boolean opaque = a.opcode() == Opcode.NONE || a.opcode() == Opcode.LOAD;
      int right = opcode == Opcode.SHL || opaque ? 1 : facts.signBits(b, context);
      int left = right == 1 ? 1 : facts.signBits(a, context);
      return left > 1 && left + right >= needed ? Overflow.NEVER : answer;
    }
    if (opcode != Opcode.SUB) {
      return answer;
    }
    if (isAtMost(b, a, false) && facts.isNotUndef(a, context) && facts.isNotUndef(b, context)) {
      return Overflow.NEVER;
    }
    Boolean ordered = byConditions(new Relation(Predicate.UGE, a, b), context);
    return ordered == null ? answer : ordered ? Overflow.NEVER : Overflow.ALWAYS_LOW;
  }
}
