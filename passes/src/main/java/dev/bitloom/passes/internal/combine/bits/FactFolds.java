package dev.bitloom.passes.internal.combine.bits;

import dev.bitloom.analysis.internal.value.BitArithmetic;
import dev.bitloom.analysis.internal.value.Immediates;
import dev.bitloom.analysis.internal.value.IntRange;
import dev.bitloom.analysis.internal.value.IntrinsicBits;
import dev.bitloom.analysis.internal.value.KnownBits;
import dev.bitloom.analysis.internal.value.Logic;
import dev.bitloom.analysis.internal.value.Poison;
import dev.bitloom.analysis.internal.value.Relation;
import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Phi;
import dev.bitloom.ir.Predicate;
import dev.bitloom.ir.Use;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.passes.internal.combine.Combiner;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Results and conditions that the analyses decide. */
public final class FactFolds {
  private static final int MAX_USES = 4;

  private FactFolds() {}

  public static @Nullable Value decideCompare(Combiner combiner, Instruction compare) {
    Boolean answer =
        combiner
            .facts()
            .compare(
                compare.predicate(),
                compare.flags(),
                compare.operand(0),
                compare.operand(1),
                compare);
    return answer == null ? null : Constants.bool(compare.type(), answer);
  }

  /**
   * In {@code a && b}, either side may settle the other; an or is the same with truths inverted.
   */
  public static @Nullable Value dropImplied(Combiner combiner, Instruction logic) {
    boolean and = Logic.isAnd(logic);
    if (!and && !Logic.isOr(logic)) {
      return null;
    }
    Value first = logic.operand(0);
    Value second = Logic.second(logic);
    Boolean secondIf = combiner.facts().implies(first, and, second);
    if (secondIf != null) {
      return secondIf == and ? first : Constants.bool(logic.type(), !and);
    }
    Boolean firstIf = combiner.facts().implies(second, and, first);
    if (firstIf == null) {
      return null;
    }
    if (firstIf != and) {
      return Constants.bool(logic.type(), !and);
    }
    return logic.opcode() != Opcode.SELECT || Poison.implies(second, first) ? second : null;
  }

  /** A library call that folds sets no errno, so nothing is left of it but its result. */
  public static @Nullable Value eraseConstantCall(Combiner combiner, Call call) {
    return !call.hasUses() && combiner.folder().fold(call) != null ? combiner.erase(call) : null;
  }

  public static @Nullable Value spreadPoison(Combiner combiner, Call call) {
    for (int i = 0; i < call.argumentCount(); i++) {
      if (Constants.isPoison(call.argument(i)) && Poison.propagates(call, i)) {
        return call.type().poison();
      }
    }
    return null;
  }

  public static @Nullable Value decideSelect(Combiner combiner, Instruction select) {
    Boolean truth = combiner.facts().truthAt(select.operand(0), select);
    return truth == null ? null : select.operand(truth ? 1 : 2);
  }

  /** The only user may lie behind a branch on the very operands that are compared. */
  public static @Nullable Value decideAtUse(Combiner combiner, Call call) {
    Use use = call.hasOneUse() ? call.firstUse() : null;
    if (use == null || use.user() instanceof Phi || use.user().block() == call.block()) {
      return null;
    }
    int[] outcomes = {Predicate.LESS, Predicate.EQUAL, Predicate.GREATER};
    for (int i = 0; i < outcomes.length; i++) {
      Predicate predicate =
          Predicate.ofInteger(outcomes[i], IntrinsicBits.isSigned(Intrinsic.of(call)));
      if (Objects.equals(
          combiner.facts().compare(predicate, call.argument(0), call.argument(1), use.user()),
          true)) {
        combiner.setOperand(use.user(), use.index(), Constants.integer(call.type(), i - 1));
        return call;
      }
    }
    return null;
  }

  /** A user may lie behind a branch that decides the select. */
  public static @Nullable Value decideSelectAtUse(Combiner combiner, Instruction select) {
    int count = 0;
    for (Use use = select.firstUse(); use != null && count++ < MAX_USES; use = use.next()) {
      Instruction user = use.user();
      Boolean truth =
          user instanceof Phi || user.block() == select.block()
              ? null
              : combiner.facts().truthAt(select.operand(0), user);
      if (truth != null) {
        combiner.setOperand(user, use.index(), select.operand(truth ? 1 : 2));
        combiner.revisit(user);
        return select;
      }
    }
    return null;
  }

  public static @Nullable Value knownScale(Combiner combiner, Call vscale) {
    ApInt only = combiner.facts().range(vscale, false, vscale).single();
    return only == null ? null : Constants.integer(vscale.type(), only);
  }

  public static @Nullable Value decideBranch(Combiner combiner, Instruction branch) {
    Value condition = branch.operand(0);
    if (!branch.isConditionalBranch()
        || (condition instanceof Instruction own && own.block() == branch.block())) {
      return null;
    }
    Boolean truth =
        condition instanceof Constant ? null : combiner.facts().truthAt(condition, branch);
    return truth == null
        ? null
        : combiner.setOperand(branch, 0, Constants.bool(condition.type(), truth));
  }

  /** An operand that matters only under some condition is a select which that condition decides. */
  public static @Nullable Value decideInnerSelect(Combiner combiner, Instruction outer) {
    boolean isSelect = outer.opcode() == Opcode.SELECT;
    if (!isSelect && !outer.type().isBoolOrBoolVector()) {
      return null;
    }
    for (int i = isSelect ? 1 : 0; i < outer.operandCount(); i++) {
      Value inner = outer.operand(i);
      if (inner.opcode() != Opcode.SELECT || inner == outer) {
        continue;
      }
      Value guard = outer.operand(isSelect ? 0 : 1 - i);
      boolean truth = isSelect ? i == 1 : outer.opcode() == Opcode.AND;
      Boolean taken = combiner.facts().implies(guard, truth, inner.operand(0));
      if (taken != null) {
        Value arm = inner.operand(taken ? 1 : 2);
        // The inner select may have hidden poison, so a bitwise operation must now short-circuit.
        Constant otherwise = isSelect ? null : Constants.bool(outer.type(), !truth);
        return otherwise == null
            ? combiner.setOperand(outer, i, arm)
            : combiner.build().select(guard, truth ? arm : otherwise, truth ? otherwise : arm);
      }
    }
    return null;
  }

  public static @Nullable Value dropMask(Combiner combiner, Instruction mask) {
    KnownBits left = combiner.facts().knownBits(mask.operand(0), mask, 1);
    KnownBits right = combiner.facts().knownBits(mask.operand(1), mask, 1);
    KnownBits result = BitArithmetic.binary(mask.opcode(), Flags.NONE, left, right);
    return result.isConstant()
        ? Constants.integer(mask.type(), result.ones())
        : DemandedBits.sufficientOperand(mask, ApInt.allOnes(left.width()), left, right);
  }

  public static @Nullable Value onEqualOperands(Combiner combiner, Instruction operation) {
    Value right = operation.operand(1);
    Relation equal = new Relation(Predicate.EQ, operation.operand(0), right);
    if (right instanceof Constant
        || !Objects.equals(combiner.facts().truthAt(equal, operation), true)) {
      return null;
    }
    return switch (operation.opcode()) {
      case AND, OR -> right;
      case UDIV, SDIV -> Constants.integer(right.type(), 1);
      default -> right.type().zero();
    };
  }

  public static @Nullable Value decideMinMax(Combiner combiner, Call call) {
    Intrinsic intrinsic = Intrinsic.of(call);
    boolean least = intrinsic == Intrinsic.UMIN || intrinsic == Intrinsic.SMIN;
    Predicate wins =
        (least ? Predicate.ULE : Predicate.UGE).withSignedness(IntrinsicBits.isSigned(intrinsic));
    for (int i = 0; i < 2; i++) {
      if (Objects.equals(
          combiner.facts().compare(wins, call.argument(i), call.argument(1 - i), call), true)) {
        return call.argument(i);
      }
    }
    return null;
  }

  /** Of the values that are possible, just one may pass the compare, or just one fail it. */
  public static @Nullable Value toEquality(Combiner combiner, Instruction compare) {
    Value value = compare.operand(0);
    ApInt bound = Immediates.splatInt(compare.operand(1));
    if (bound == null || compare.predicate().isEquality() || choosesItsOperand(compare)) {
      return null;
    }
    IntRange passing = IntRange.satisfying(compare.predicate(), bound);
    KnownBits known = combiner.facts().knownBits(value, compare);
    IntRange possible =
        combiner.facts().range(value, known, compare.predicate().isSigned(), compare);
    for (int i = 0; i < 2 && !possible.isFull(); i++) {
      IntRange side = possible.exactIntersection(i == 0 ? passing : passing.inverse());
      ApInt only = side == null ? null : onlyValue(side, known);
      if (only != null && (only.isZero() || !isSignTest(passing))) {
        return combiner
            .build()
            .compare(
                i == 0 ? Predicate.EQ : Predicate.NE, value, Constants.integer(value.type(), only));
      }
    }
    return null;
  }

  private static @Nullable ApInt onlyValue(IntRange range, KnownBits known) {
    if (range.isEmpty() || range.span().activeBits() > known.minTrailingZeros()) {
      return null;
    }
    // The range is no longer than the distance between two possible values.
    ApInt candidate = range.last().andNot(ApInt.lowBits(known.width(), known.minTrailingZeros()));
    return range.contains(candidate) ? candidate : null;
  }

  private static boolean isSignTest(IntRange passing) {
    return passing.span().isSignedMax()
        && (passing.first().isZero() || passing.first().isSignedMin());
  }

  /** Whether the compare is part of a minimum or maximum, whose shape is worth more. */
  static boolean choosesItsOperand(Instruction compare) {
    Use use = compare.firstUse();
    Instruction user = use == null ? null : use.user();
    return user != null
        && user.opcode() == Opcode.SELECT
        && (user.operand(1) == compare.operand(0) || user.operand(2) == compare.operand(0));
  }

  public static @Nullable Value toUnsigned(Combiner combiner, Instruction compare) {
    if (!compare.predicate().isSigned()
        || !compare.operand(0).type().isIntOrIntVector()
        || choosesItsOperand(compare)) {
      return null;
    }
    KnownBits right = combiner.facts().knownBits(compare.operand(1), compare);
    if (!right.isNegative() && !right.isNonNegative()) {
      return null;
    }
    KnownBits left = combiner.facts().knownBits(compare.operand(0), compare);
    if (!(right.isNegative() ? left.isNegative() : left.isNonNegative())) {
      return null;
    }
    compare.setPredicate(compare.predicate().withSignedness(false));
    compare.setFlags(Flags.restrict(Opcode.ICMP, compare.type(), Flags.SAMESIGN));
    return compare;
  }
}
