package dev.bitloom.passes.internal.combine.bits;

import dev.bitloom.analysis.internal.value.Immediates;
import dev.bitloom.analysis.internal.value.IntRange;
import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Predicate;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.number.FloatClass;
import dev.bitloom.ir.internal.number.FloatMath;
import dev.bitloom.ir.internal.number.SoftFloat;
import dev.bitloom.passes.internal.combine.Combiner;
import dev.bitloom.passes.internal.combine.LegalIntegers;
import dev.bitloom.passes.internal.combine.Match;
import dev.bitloom.passes.internal.fold.ConstantFold;
import dev.bitloom.passes.internal.fold.Floats;
import org.jspecify.annotations.Nullable;

/** Moves a compare with a constant from an operation's result to its operand. */
public final class ComparePreimages {
  /** The search takes a step for each bit. */
  private static final int MAX_WIDTH = 256;

  private ComparePreimages() {}

  public static @Nullable Value ofInteger(Combiner combiner, Instruction compare) {
    Value step = compare.operand(0);
    ApInt bound = Immediates.splatInt(compare.operand(1));
    if (bound == null
        || !(step instanceof Instruction)
        || bound.width() > MAX_WIDTH
        || Match.choosesItsOperand(compare)) {
      return null;
    }
    boolean signed = compare.predicate().isSigned();
    Monotone function = Monotone.of(step, signed);
    if (function == null
        || function.domain().width() > MAX_WIDTH
        || !isWorthLookingThrough(combiner, step)) {
      return null;
    }
    IntRange passing = function.preimage(IntRange.satisfying(compare.predicate(), bound));
    if (passing == null) {
      return null;
    }
    IntRange only = exactDividend(compare, bound);
    if (only != null && function.function().apply(only.first()).equals(bound)) {
      passing = compare.predicate() == Predicate.EQ ? only : only.inverse();
    }
    RangeTest test = cheapest(function.operand(), passing, function.domain().range(), signed);
    boolean replacesSlowStep =
        step.hasOneUse() && (step.opcode().isDivision() || step.opcode() == Opcode.ASHR);
    return test.cost() <= (replacesSlowStep ? 2 : 1) ? test.build(combiner.build()) : null;
  }

  private static boolean isWorthLookingThrough(Combiner combiner, Value step) {
    return step.opcode() != Opcode.TRUNC
        || step.hasOneUse()
        || LegalIntegers.isNoWorse(combiner.layout(), step.type(), step.operand(0).type());
  }

  /** An exact quotient has just one dividend. */
  private static @Nullable IntRange exactDividend(Instruction compare, ApInt quotient) {
    Value step = compare.operand(0);
    ApInt right = step.hasFlags(Flags.EXACT) ? Immediates.splatInt(step.operand(1)) : null;
    if (right == null || !compare.predicate().isEquality()) {
      return null;
    }
    return IntRange.of(
        step.opcode().isShift() ? quotient.shl(Demands.amount(step)) : quotient.mul(right));
  }

  /** The simplest test that agrees with a range on the domain, outside of which nothing matters. */
  static RangeTest cheapest(Value x, IntRange passing, IntRange domain, boolean signed) {
    IntRange inside = domain.exactIntersection(passing);
    IntRange outside = domain.exactIntersection(passing.inverse());
    if (inside != null && (inside.isEmpty() || inside.single() != null)) {
      return new RangeTest(x, inside);
    }
    if (outside != null && (outside.isEmpty() || outside.single() != null)) {
      return new RangeTest(x, outside.inverse());
    }
    for (int i = 0; i < 4 && inside != null && outside != null; i++) {
      Run whole = Run.whole(domain.width(), signed == (i < 2));
      IntRange open =
          i % 2 == 0
              ? IntRange.closed(whole.first(), inside.last())
              : IntRange.closed(inside.first(), whole.last());
      if (open.contains(inside) && !open.intersects(outside)) {
        return new RangeTest(x, open);
      }
    }
    return new RangeTest(x, inside != null ? inside : passing);
  }

  /** A constant that loses bits as it is shifted is not monotone, but has few values to try. */
  public static @Nullable Value ofShiftedConstant(Combiner combiner, Instruction compare) {
    Value shift = compare.operand(0);
    ApInt start = shift.opcode() == Opcode.SHL ? Immediates.splatInt(shift.operand(0)) : null;
    ApInt bound = Immediates.splatInt(compare.operand(1));
    if (start == null || bound == null || start.width() > MAX_WIDTH) {
      return null;
    }
    int width = start.width();
    IntRange passing = IntRange.empty(width);
    IntRange failing = passing;
    for (int i = 0; i < width; i++) {
      IntRange amount = IntRange.of(ApInt.of(width, i));
      if (ConstantFold.holds(compare.predicate(), start.shl(i), bound)) {
        passing = passing.union(amount);
      } else {
        failing = failing.union(amount);
      }
    }
    if (passing.single() == null && failing.single() == null && passing.intersects(failing)) {
      return null;
    }
    IntRange amounts = IntRange.closed(ApInt.zero(width), ApInt.of(width, width - 1));
    RangeTest test =
        cheapest(
            shift.operand(1),
            failing.single() != null ? failing.inverse() : passing,
            amounts,
            false);
    return test.cost() <= 1 ? test.build(combiner.build()) : null;
  }

  /** Rounding never reorders integers, so those below, at and above a float form three runs. */
  public static @Nullable Value ofConversion(Combiner combiner, Instruction compare) {
    Value conversion = compare.operand(0);
    SoftFloat bound = Floats.of(compare.operand(1));
    boolean signed = conversion.opcode() == Opcode.SITOFP;
    if ((!signed && conversion.opcode() != Opcode.UITOFP)
        || bound == null
        || bound.is(FloatClass.NAN | FloatClass.SUBNORMAL)) {
      return null;
    }
    Value x = conversion.operand(0);
    if (x.type().scalarBits() > (FloatMath.supports(bound.format()) ? MAX_WIDTH : Long.SIZE)) {
      return null;
    }
    Run all = Run.whole(x.type().scalarBits(), signed);
    IntRange atLeast =
        all.tail(
            v -> SoftFloat.ofInteger(bound.format(), v, signed).compare(bound) != Predicate.LESS);
    IntRange above =
        all.tail(
            v ->
                SoftFloat.ofInteger(bound.format(), v, signed).compare(bound) == Predicate.GREATER);
    int outcomes = compare.predicate().outcomes();
    boolean less = (outcomes & Predicate.LESS) != 0;
    IntRange differing =
        switch ((less ? ~outcomes : outcomes) & (Predicate.EQUAL | Predicate.GREATER)) {
          case 0 -> IntRange.empty(all.width());
          case Predicate.EQUAL -> atLeast.exactIntersection(above.inverse());
          case Predicate.GREATER -> above;
          default -> atLeast;
        };
    RangeTest test =
        differing == null ? null : new RangeTest(x, less ? differing.inverse() : differing);
    return test != null && test.cost() <= 1 ? test.build(combiner.build()) : null;
  }
}
