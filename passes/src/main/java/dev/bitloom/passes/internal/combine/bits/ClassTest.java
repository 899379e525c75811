package dev.bitloom.passes.internal.combine.bits;

import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.FloatFormat;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Predicate;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.ir.internal.number.FloatClass;
import dev.bitloom.ir.internal.number.SoftFloat;
import dev.bitloom.passes.internal.analysis.Denormals;
import dev.bitloom.passes.internal.analysis.FloatCompares;
import dev.bitloom.passes.internal.analysis.Logic;
import dev.bitloom.passes.internal.analysis.Relation;
import dev.bitloom.passes.internal.analysis.ValueFacts;
import dev.bitloom.passes.internal.combine.Combiner;
import dev.bitloom.passes.internal.fold.Floats;
import org.jspecify.annotations.Nullable;

/** A boolean seen as the test whether a float is in some classes. */
record ClassTest(Value value, int classes) {
  private static final int MAX_STEPS = 3;

  /** Reads a condition with the given truth; null if it is no such test. */
  static @Nullable ClassTest of(Value condition, boolean truth, ValueFacts facts) {
    int classes;
    if (Logic.intrinsic(condition) == Intrinsic.IS_FPCLASS
        && condition.operand(1) instanceof IntConstant mask) {
      classes = (int) mask.longValue() & FloatClass.ALL;
    } else if (condition.opcode() == Opcode.FCMP && condition.operand(1) instanceof Constant) {
      Relation relation =
          new Relation(condition.predicate(), condition.operand(0), condition.operand(1));
      Denormals inputs = facts.denormalInputs(relation.left().type());
      int possible =
          Logic.intrinsic(relation.left()) == Intrinsic.FABS
              ? ~FloatClass.NEGATIVE
              : FloatClass.ALL;
      classes = FloatCompares.classesWhere(relation, inputs) & possible;
      if ((classes & FloatCompares.classesWhere(relation.inverse(), inputs)) != 0) {
        return null;
      }
    } else {
      return null;
    }
    Value value = condition.operand(0);
    for (int i = 0;
        i < MAX_STEPS
            && (value.opcode() == Opcode.FNEG || Logic.intrinsic(value) == Intrinsic.FABS);
        i++) {
      classes =
          value.opcode() == Opcode.FNEG
              ? FloatClass.negate(classes)
              : FloatClass.eitherSign(classes & ~FloatClass.NEGATIVE);
      value = value.operand(0);
    }
    return new ClassTest(value, truth ? classes : classes ^ FloatClass.ALL);
  }

  /** The one fcmp against zero or an infinity that is this test, given the possible classes. */
  @Nullable Relation asCompare(int possible, ValueFacts facts) {
    FloatFormat format = Floats.format(value.type());
    Denormals inputs = facts.denormalInputs(value.type());
    SoftFloat[] bounds = {
      SoftFloat.zero(format, false),
      SoftFloat.infinity(format, false),
      SoftFloat.infinity(format, true)
    };
    for (SoftFloat bound : bounds) {
      Constant right = Floats.constant(value.type(), bound);
      for (int outcomes = 1; outcomes < Predicate.F_TRUE.outcomes(); outcomes++) {
        Relation relation = new Relation(Predicate.ofFloat(outcomes), value, right);
        if ((FloatCompares.classesWhere(relation, inputs) & possible & ~classes) == 0
            && (FloatCompares.classesWhere(relation.inverse(), inputs) & possible & classes) == 0) {
          return relation;
        }
      }
    }
    return null;
  }

  /** Builds the test as at most one instruction, or gives null if the release has none for it. */
  @Nullable Value build(Combiner combiner) {
    Type type = value.type();
    if (classes == 0 || classes == FloatClass.ALL) {
      return Constants.bool(type.withScalarType(type.context().boolType()), classes != 0);
    }
    Relation compare = asCompare(FloatClass.ALL, combiner.facts());
    if (compare != null) {
      return combiner.build().compare(compare.predicate(), value, compare.right());
    }
    return Intrinsic.IS_FPCLASS.existsIn(combiner.release())
        ? combiner
            .build()
            .intrinsic(
                Intrinsic.IS_FPCLASS,
                Flags.NONE,
                value,
                IntConstant.of(type.context().intType(32), classes))
        : null;
  }
}
