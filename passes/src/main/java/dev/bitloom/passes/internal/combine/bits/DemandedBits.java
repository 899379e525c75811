package dev.bitloom.passes.internal.combine.bits;

import dev.bitloom.analysis.internal.value.BitArithmetic;
import dev.bitloom.analysis.internal.value.Immediates;
import dev.bitloom.analysis.internal.value.IntRange;
import dev.bitloom.analysis.internal.value.KnownBits;
import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.passes.internal.combine.Combiner;
import dev.bitloom.passes.internal.edit.Merging;
import dev.bitloom.passes.internal.fold.FoldingBuilder;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Simplifies an expression by which of its bits matter. A step whose value changes is built anew,
 * not edited, so that debug records keep describing the old value.
 */
public final class DemandedBits {
  private static final int MAX_DEPTH = 6;

  private final Combiner combiner;
  private final Instruction root;

  /** The known bits of the value that {@link #simplify} last left as it was. */
  private KnownBits known = KnownBits.unknown(1);

  private DemandedBits(Combiner combiner, Instruction root) {
    this.combiner = combiner;
    this.root = root;
  }

  public static @Nullable Value ofResult(Combiner combiner, Instruction root) {
    return root.type().isIntOrIntVector()
        ? new DemandedBits(combiner, root)
            .simplify(root, ApInt.allOnes(root.type().scalarBits()), 0)
        : null;
  }

  /** An ordering cannot see the low bits in which its whole boundary lies. */
  public static @Nullable Value ofCompare(Combiner combiner, Instruction compare) {
    ApInt bound = Immediates.splatInt(compare.operand(1));
    if (bound == null || !compare.predicate().isOrdering()) {
      return null;
    }
    IntRange passing = IntRange.satisfying(compare.predicate(), bound);
    int ignored =
        Math.min(passing.first().countTrailingZeros(), passing.last().countTrailingOnes());
    ApInt demanded = ApInt.highBits(bound.width(), bound.width() - ignored);
    Value simpler =
        ignored == 0
            ? null
            : new DemandedBits(combiner, compare).simplify(compare.operand(0), demanded, 1);
    return simpler == null ? null : combiner.setOperand(compare, 0, simpler);
  }

  /** Returns a simpler value with the same demanded bits, or else null and sets {@link #known}. */
  private @Nullable Value simplify(Value value, ApInt demanded, int depth) {
    if (demanded.isZero() && !(value instanceof Constant)) {
      return value.type().zero();
    }
    Value simpler;
    if (value instanceof Instruction step && mayChange(step, depth) && !wasRoot(step, demanded)) {
      simpler = simplifyOwned(step, demanded, depth);
    } else {
      known = combiner.facts().knownBits(value, root, depth);
      simpler = depth < MAX_DEPTH && depth > 0 ? bypassShared(value, demanded, depth) : null;
    }
    boolean isConstant =
        simpler == null && !(value instanceof Constant) && demanded.isSubsetOf(known.mask());
    return isConstant ? Constants.integer(value.type(), known.ones()) : simpler;
  }

  /** With every bit demanded and the same conditions, an operand's own visit has tried it all. */
  private boolean wasRoot(Instruction step, ApInt demanded) {
    return step != root && demanded.isAllOnes() && step.block() == root.block();
  }

  /** What is known at the root may not hold at an earlier division, which could then trap. */
  private static boolean mayChange(Instruction step, int depth) {
    return Demands.covers(step)
        && (depth == 0 || (depth < MAX_DEPTH && step.hasOneUse() && !step.opcode().isDivision()));
  }

  /** A step that others use as well cannot change, but this user may do without it. */
  private @Nullable Value bypassShared(Value step, ApInt demanded, int depth) {
    Opcode opcode = step.opcode();
    if (demanded.isAllOnes() || demanded.isSubsetOf(known.mask()) || !opcode.isIntegerBinary()) {
      return null;
    }
    if (opcode.isShift()) {
      return shiftOfShift(step, demanded, /* mayBuild= */ false);
    }
    KnownBits left = combiner.facts().knownBits(step.operand(0), root, depth + 1);
    return sufficientOperand(
        step, demanded, left, combiner.facts().knownBits(step.operand(1), root, depth + 1));
  }

  private @Nullable Value simplifyOwned(Instruction step, ApInt demanded, int depth) {
    KnownBits last = null;
    KnownBits first = null;
    for (int i = Demands.operandCount(step) - 1;
        i >= (step.opcode() == Opcode.SELECT ? 1 : 0);
        i--) {
      ApInt needed = Demands.ofOperand(step, i, demanded, last);
      Value simpler = simplify(step.operand(i), needed, depth + 1);
      if (simpler != null) {
        return withOperand(step, i, simpler, needed.isAllOnes() || Demands.keepsFlags(step));
      }
      first = known;
      last = last == null ? known : last;
    }
    known = resultBits(step, Objects.requireNonNull(first), Objects.requireNonNull(last), depth);
    if (demanded.isSubsetOf(known.mask())) {
      return null;
    }
    Value operand =
        step.opcode().isIntegerBinary() ? sufficientOperand(step, demanded, first, last) : null;
    return operand != null ? operand : cheaperStep(step, demanded, first, last);
  }

  private KnownBits resultBits(Instruction step, KnownBits first, KnownBits last, int depth) {
    if (step == root) {
      // The root's users will ask for this, and find it remembered.
      return combiner.facts().knownBits(step, root, depth);
    }
    int width = step.type().scalarBits();
    return switch (step.opcode()) {
      case TRUNC, ZEXT -> first.zext(width);
      case SEXT -> first.sext(width);
      case SELECT, CALL -> combiner.facts().knownBits(step, root, depth);
      default -> BitArithmetic.binary(step.opcode(), step.flags(), first, last);
    };
  }

  /** The operand of a binary operator that has the result's demanded bits already, else null. */
  static @Nullable Value sufficientOperand(
      Value step, ApInt demanded, KnownBits left, KnownBits right) {
    if (isNeutral(step.opcode(), demanded, right, left)) {
      return step.operand(0);
    }
    boolean either =
        step.opcode().isCommutative() || (step.opcode() == Opcode.SUB && demanded.isOne());
    return either && isNeutral(step.opcode(), demanded, left, right) ? step.operand(1) : null;
  }

  private static boolean isNeutral(
      Opcode opcode, ApInt demanded, KnownBits operand, KnownBits other) {
    if (operand.isUnknown() && other.isUnknown()) {
      return false;
    }
    ApInt reach = Demands.upToHighest(demanded);
    return switch (opcode) {
      case AND -> demanded.isSubsetOf(operand.ones().or(other.zeros()));
      case OR -> demanded.isSubsetOf(operand.zeros().or(other.ones()));
      case XOR -> demanded.isSubsetOf(operand.zeros());
      case ADD ->
          reach.isSubsetOf(operand.zeros())
              || (demanded.isSubsetOf(operand.zeros())
                  && reach.isSubsetOf(operand.zeros().or(other.zeros())));
      case SUB -> reach.isSubsetOf(operand.zeros());
      case MUL -> operand.ones().testBit(0) && reach.lshr(1).isSubsetOf(operand.zeros().lshr(1));
      case UREM, SREM -> reach.isSubsetOf(operand.zeros());
      default -> false;
    };
  }

  private @Nullable Value cheaperStep(
      Instruction step, ApInt demanded, KnownBits first, KnownBits last) {
    Value x = step.operand(0);
    return switch (step.opcode()) {
      case AND, OR, XOR -> cheaperBitwise(step, demanded, first, last);
      case SHL, LSHR, ASHR -> cheaperShift(step, demanded, first);
      case SEXT ->
          demanded.activeBits() <= first.width()
              ? builderAt(step).cast(Opcode.ZEXT, x, step.type())
              : null;
      case MUL -> {
        // Of a product with an odd multiple of 2^n, bit n is the other factor's lowest.
        int n = last.minTrailingZeros();
        yield last.ones().testBit(n) && demanded.activeBits() == n + 1 && n > 0
            ? builderAt(step).binary(Opcode.SHL, x, n)
            : null;
      }
      case CALL -> cheaperCall((Call) step, demanded);
      default -> null;
    };
  }

  private @Nullable Value cheaperBitwise(
      Instruction step, ApInt demanded, KnownBits left, KnownBits right) {
    Opcode opcode = step.opcode();
    Value x = step.operand(0);
    ApInt constant = Immediates.splatInt(step.operand(1));
    if (opcode == Opcode.XOR && (constant == null || !constant.isAllOnes())) {
      if (demanded.isSubsetOf(left.zeros().or(right.zeros()))) {
        return builderAt(step).binary(Opcode.OR, x, step.operand(1));
      }
      if (constant != null && constant.and(demanded).isSubsetOf(left.ones())) {
        return builderAt(step)
            .binary(Opcode.AND, x, Constants.integer(x.type(), demanded.andNot(constant)));
      }
      if (constant != null && demanded.isSubsetOf(constant)) {
        return builderAt(step).not(x);
      }
    }
    ApInt useful = opcode == Opcode.AND ? demanded.andNot(left.zeros()) : demanded;
    if (constant == null
        || constant.isSubsetOf(useful)
        || (opcode == Opcode.XOR && constant.isAllOnes())) {
      return null;
    }
    return withOperand(
        step, 1, Constants.integer(x.type(), constant.and(useful)), /* keepsFlags= */ true);
  }

  private @Nullable Value cheaperShift(Instruction shift, ApInt demanded, KnownBits source) {
    Value x = shift.operand(0);
    int width = demanded.width();
    if (shift.opcode() == Opcode.ASHR && demanded.isSignedMin()) {
      return x;
    }
    int amount = Demands.amount(shift);
    if (amount < 0 || demanded.isAllOnes()) {
      return null;
    }
    Value merged = shiftOfShift(shift, demanded, /* mayBuild= */ true);
    if (merged != null) {
      return merged;
    }
    // Copies of the sign bit are the same wherever they are taken from.
    int signBits =
        switch (shift.opcode()) {
          case SHL -> width - demanded.countTrailingZeros() + amount;
          case LSHR ->
              demanded.countLeadingZeros() >= amount
                  ? width - demanded.countTrailingZeros()
                  : width + 1;
          default -> width - demanded.countTrailingZeros();
        };
    if (signBits < width
        && (source.minSignBits() >= signBits || combiner.facts().signBits(x, root) >= signBits)) {
      return x;
    }
    return shift.opcode() == Opcode.ASHR && demanded.countLeadingZeros() >= amount
        ? builderAt(shift).binary(Opcode.LSHR, x, shift.operand(1), shift.flags())
        : null;
  }

  /** Opposite shifts are one shift, or none, but for the bits that the outer one fills in. */
  private @Nullable Value shiftOfShift(Value outer, ApInt demanded, boolean mayBuild) {
    Value inner = outer.operand(0);
    boolean left = outer.opcode() == Opcode.SHL;
    if (!inner.opcode().isShift() || left == (inner.opcode() == Opcode.SHL)) {
      return null;
    }
    int first = Demands.amount(inner);
    int second = Demands.amount(outer);
    if (first < 0
        || second < 0
        || (left ? demanded.countTrailingZeros() : demanded.countLeadingZeros()) < second) {
      return null;
    }
    if (first == second || !mayBuild || !inner.hasOneUse()) {
      return first == second ? inner.operand(0) : null;
    }
    Opcode opcode = first > second ? inner.opcode() : outer.opcode();
    return builderAt((Instruction) outer)
        .binary(opcode, inner.operand(0), Math.abs(first - second));
  }

  private @Nullable Value cheaperCall(Call call, ApInt demanded) {
    int width = demanded.width();
    Value x = call.argument(0);
    int low = demanded.countTrailingZeros();
    return switch (Intrinsic.of(call)) {
      case ABS -> demanded.isOne() ? x : null;
      case BSWAP ->
          low / 8 == demanded.log2() / 8 ? moved(call, x, 2 * (low & -8) + 8 - width) : null;
      case BITREVERSE -> demanded.isPowerOfTwo() ? moved(call, x, 2 * low + 1 - width) : null;
      case FSHL, FSHR -> {
        int up = Demands.funnelAmount(call);
        if (up <= 0 || up == width) {
          yield null;
        }
        yield low >= up
            ? moved(call, x, up)
            : demanded.activeBits() <= up ? moved(call, call.argument(1), up - width) : null;
      }
      case UMAX, UMIN -> {
        // The choice is made by the high bits alone, unless they are the constant's either way.
        ApInt limit = Immediates.splatInt(call.argument(1));
        yield limit != null
                && (Intrinsic.of(call) == Intrinsic.UMAX ? limit : limit.not()).activeBits() <= low
            ? x
            : null;
      }
      default -> null;
    };
  }

  private Value moved(Instruction step, Value value, int up) {
    return builderAt(step).binary(up > 0 ? Opcode.SHL : Opcode.LSHR, value, Math.abs(up));
  }

  /** If bits that were not demanded have changed, flags that spoke of them must go. */
  private Value withOperand(Instruction step, int index, Value operand, boolean keepsFlags) {
    Instruction changed = step;
    if (step == root) {
      combiner.setOperand(step, index, operand);
    } else {
      changed = step.copy();
      changed.takeName(step);
      changed.setOperand(index, operand);
      builderAt(step).insert(changed);
    }
    if (!keepsFlags) {
      changed.setFlags(Flags.NONE);
    }
    Merging.dropPromises(changed);
    return changed;
  }

  private FoldingBuilder builderAt(Instruction step) {
    return combiner.build().before(step);
  }
}
