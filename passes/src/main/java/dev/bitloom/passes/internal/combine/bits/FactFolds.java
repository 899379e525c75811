package dev.bitloom.passes.internal.combine.bits;

import dev.bitloom.analysis.internal.value.BitArithmetic;
import dev.bitloom.analysis.internal.value.Immediates;
import dev.bitloom.analysis.internal.value.IntRange;
import dev.bitloom.analysis.internal.value.IntrinsicBits;
import dev.bitloom.analysis.internal.value.KnownBits;
import dev.bitloom.analysis.internal.value.Logic;
import dev.bitloom.analysis.internal.value.Poison;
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
import dev.bitloom.passes.internal.combine.Match;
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

  /** Of the values that are possible, just one may pass the compare, or just one fail it. */
  public static @Nullable Value toEquality(Combiner combiner, Instruction compare) {
    Value value = compare.operand(0);
    ApInt bound = Immediates.splatInt(compare.operand(1));
    if (bound == null || compare.predicate().isEquality() || Match.choosesItsOperand(compare)) {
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
}
