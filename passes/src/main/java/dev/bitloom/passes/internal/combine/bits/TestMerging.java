package dev.bitloom.passes.internal.combine.bits;

import dev.bitloom.analysis.internal.value.Immediates;
import dev.bitloom.analysis.internal.value.IntRange;
import dev.bitloom.analysis.internal.value.Logic;
import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.number.FloatClass;
import dev.bitloom.passes.internal.combine.Combiner;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Merges two tests of one value, joined by and, or or xor, into one. The new test is built from
 * that value without flags, so it is poison only where both old ones were, and a short circuit can
 * go.
 */
public final class TestMerging {
  private final Combiner combiner;

  /** An or is handled as the opposite of the and of the opposites. */
  private final boolean and;

  private TestMerging(Combiner combiner, boolean and) {
    this.combiner = combiner;
    this.and = and;
  }

  public static @Nullable Value mergeLogic(Combiner combiner, Instruction logic) {
    boolean and = Logic.isAnd(logic);
    if (!and && !Logic.isOr(logic)) {
      return null;
    }
    TestMerging merging = new TestMerging(combiner, and);
    Value first = logic.operand(0);
    Value second = Logic.second(logic);
    Value merged = merging.merge(first, second);
    merged = merged != null ? merged : merging.mergeInto(logic, first, second);
    return merged != null ? merged : merging.mergeInto(logic, second, first);
  }

  /** Merges a test with one side of a nested operation of the same kind. */
  private @Nullable Value mergeInto(Instruction outer, Value nested, Value test) {
    if (!nested.hasOneUse() || !(and ? Logic.isAnd(nested) : Logic.isOr(nested))) {
      return null;
    }
    for (int i = 0; i < 2; i++) {
      Value partner = i == 0 ? nested.operand(0) : Logic.second(nested);
      Value other = i == 0 ? Logic.second(nested) : nested.operand(0);
      Value merged = merge(partner, test);
      if (merged == null) {
        continue;
      }
      if (outer.opcode() != Opcode.SELECT && nested.opcode() != Opcode.SELECT) {
        return combiner.build().binary(outer.opcode(), other, merged);
      }
      // The merged test takes the place of the earlier of the two, and all of it short-circuits.
      return i == 1 && nested == outer.operand(0)
          ? shortCircuit(other, merged)
          : shortCircuit(merged, other);
    }
    return null;
  }

  private Value shortCircuit(Value first, Value second) {
    Constant settled = Constants.bool(first.type(), !and);
    return combiner.build().select(first, and ? second : settled, and ? settled : second);
  }

  private @Nullable Value merge(Value a, Value b) {
    if (a.opcode() == Opcode.NONE || b.opcode() == Opcode.NONE) {
      return null;
    }
    int budget = 1 + dying(a, 0) + dying(b, 0);
    Value merged = mergeRanges(a, b, budget);
    merged = merged != null ? merged : mergeMasks(a, b, budget);
    merged = merged != null ? merged : mergeRangeAndMask(a, b, budget);
    merged = merged != null ? merged : mergeRangeAndMask(b, a, budget);
    merged = merged != null ? merged : mergeParts(a, b);
    return merged != null ? merged : mergeClasses(a, b);
  }

  /** How many of the instructions that lead from the tested value to a test go when it does. */
  private static int dying(Value test, int depth) {
    boolean ofOneValue =
        test.operandCount() == 1
            || (test.operandCount() == 2 && test.operand(1) instanceof Constant);
    return depth < 2 && test.hasOneUse() && ofOneValue ? 1 + dying(test.operand(0), depth + 1) : 0;
  }

  private @Nullable Value mergeRanges(Value a, Value b, int budget) {
    List<RangeTest> lefts = RangeTest.readings(a, and);
    List<RangeTest> rights = RangeTest.readings(b, and);
    for (int i = lefts.size() - 1; i >= 0; i--) {
      for (RangeTest right : rights) {
        if (lefts.get(i).value() == right.value()) {
          return mergeRanges(right.value(), lefts.get(i).range(), right.range(), budget);
        }
      }
    }
    return null;
  }

  private @Nullable Value mergeRanges(Value value, IntRange left, IntRange right, int budget) {
    IntRange both = left.exactIntersection(right);
    if (both != null) {
      RangeTest test = new RangeTest(value, and ? both : both.inverse());
      return test.cost() <= budget ? test.build(combiner.build()) : null;
    }
    // Two excluded ranges that are alike but for one bit are one range with that bit cleared.
    IntRange a = left.inverse();
    IntRange b = right.inverse();
    ApInt bit = a.first().xor(b.first());
    IntRange lower = a.first().ult(b.first()) ? a : b;
    if (!bit.isPowerOfTwo()
        || !a.span().equals(b.span())
        || !lower.knownBits().zeros().intersects(bit)) {
      return null;
    }
    IntRange passing = and ? lower.inverse() : lower;
    if (1 + new RangeTest(value, passing).cost() > budget) {
      return null;
    }
    Value cleared =
        combiner.build().binary(Opcode.AND, value, Constants.integer(value.type(), bit.not()));
    return new RangeTest(cleared, passing).build(combiner.build());
  }

  private @Nullable Value mergeMasks(Value a, Value b, int budget) {
    MaskTest left = MaskTest.of(a, and);
    MaskTest right = left == null ? null : MaskTest.of(b, and);
    MaskTest both =
        left != null && right != null && left.value() == right.value() ? left.and(right) : null;
    return both == null || both.cost() > budget
        ? null
        : (and ? both : both.inverse()).build(combiner.build());
  }

  private @Nullable Value mergeRangeAndMask(Value a, Value b, int budget) {
    MaskTest masked = MaskTest.of(b, and);
    for (RangeTest bounded : masked == null ? List.<RangeTest>of() : RangeTest.readings(a, and)) {
      IntRange both =
          masked != null && masked.value() == bounded.value()
              ? masked.within(bounded.range())
              : null;
      RangeTest test =
          both == null ? null : new RangeTest(bounded.value(), and ? both : both.inverse());
      if (test != null && test.cost() <= budget) {
        return test.build(combiner.build());
      }
    }
    return null;
  }

  private @Nullable Value mergeParts(Value a, Value b) {
    PartTest left = PartTest.of(a, and);
    PartTest right = left == null ? null : PartTest.of(b, and);
    PartTest both = left == null || right == null ? null : left.and(right);
    return both == null || (both.cost() > 1 && !(a.hasOneUse() && b.hasOneUse()))
        ? null
        : both.build(combiner.build(), and);
  }

  private @Nullable Value mergeClasses(Value a, Value b) {
    ClassTest left = ClassTest.of(a, and, combiner.facts());
    ClassTest right =
        left == null && b.opcode() == Opcode.ICMP ? null : ClassTest.of(b, and, combiner.facts());
    ClassTest both;
    if (left != null && right != null) {
      both =
          left.value() == right.value()
              ? new ClassTest(left.value(), left.classes() & right.classes())
              : null;
    } else {
      both =
          left != null
              ? left.andFraction(b, and)
              : right != null ? right.andFraction(a, and) : null;
    }
    return both == null
        ? null
        : new ClassTest(both.value(), and ? both.classes() : both.classes() ^ FloatClass.ALL)
            .build(combiner);
  }

  public static @Nullable Value mergeXor(Combiner combiner, Instruction xor) {
    if (!xor.type().isBoolOrBoolVector()) {
      return null;
    }
    Value a = xor.operand(0);
    Value b = xor.operand(1);
    ClassTest first = ClassTest.of(a, true, combiner.facts());
    if (first != null && Immediates.isAllOnes(b) && a.opcode() == Opcode.CALL && a.hasOneUse()) {
      return new ClassTest(first.value(), first.classes() ^ FloatClass.ALL).build(combiner);
    }
    ClassTest second = ClassTest.of(b, true, combiner.facts());
    if (first != null && second != null && first.value() == second.value()) {
      return new ClassTest(first.value(), first.classes() ^ second.classes()).build(combiner);
    }
    for (RangeTest left : RangeTest.readings(a, true)) {
      for (RangeTest right : RangeTest.readings(b, true)) {
        IntRange range =
            left.value() == right.value() ? inJustOne(left.range(), right.range()) : null;
        RangeTest test = range == null ? null : new RangeTest(left.value(), range);
        if (test != null && test.cost() <= 1 + dying(a, 0) + dying(b, 0)) {
          return test.build(combiner.build());
        }
      }
    }
    return null;
  }

  private static @Nullable IntRange inJustOne(IntRange a, IntRange b) {
    IntRange onlyA = a.exactIntersection(b.inverse());
    IntRange onlyB = b.exactIntersection(a.inverse());
    return onlyA == null || onlyB == null ? null : onlyA.exactUnion(onlyB);
  }
}
