package dev.bitloom.passes.internal.combine.bits;

import dev.bitloom.analysis.internal.value.Denormals;
import dev.bitloom.analysis.internal.value.FloatCompares;
import dev.bitloom.analysis.internal.value.IntRange;
import dev.bitloom.analysis.internal.value.Permissions;
import dev.bitloom.analysis.internal.value.Relation;
import dev.bitloom.analysis.internal.value.ValueFacts;
import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.Attribute;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.AttributeList;
import dev.bitloom.ir.AttributeSet;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.FloatFormat;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Predicate;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.ir.internal.number.FloatClass;
import dev.bitloom.ir.internal.number.FloatMath;
import dev.bitloom.ir.internal.number.SoftFloat;
import dev.bitloom.passes.internal.combine.Combiner;
import dev.bitloom.passes.internal.fold.Floats;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A boolean seen as the test whether a float is in some classes. */
record ClassTest(Value value, int classes) {
  private static final int MAX_STEPS = 3;

  /** Reads a condition with the given truth; null if it is no such test. */
  static @Nullable ClassTest of(Value condition, boolean truth, ValueFacts facts) {
    int classes;
    Value value = condition.operandCount() > 0 ? condition.operand(0) : condition;
    if (condition.opcode() == Opcode.ICMP) {
      Value bits = value.opcode() == Opcode.AND ? value.operand(0) : value;
      boolean allowed =
          condition instanceof Instruction test && Permissions.mayAddClassTests(test.function());
      classes =
          isBitsOfFloat(bits) && allowed
              ? classesPassing(condition, bits.operand(0).type().floatFormat())
              : -1;
      if (classes < 0) {
        return null;
      }
      value = bits.operand(0);
    } else if (Intrinsic.of(condition) == Intrinsic.IS_FPCLASS
        && condition.operand(1) instanceof IntConstant mask) {
      classes = (int) mask.longValue() & FloatClass.ALL;
    } else if (condition.opcode() == Opcode.FCMP
        && (condition.operand(1) instanceof Constant || condition.operand(1) == value)) {
      Relation relation =
          new Relation(condition.predicate(), condition.operand(0), condition.operand(1));
      Denormals inputs = facts.denormalInputs(relation.left().type());
      int possible =
          Intrinsic.of(relation.left()) == Intrinsic.FABS ? ~FloatClass.NEGATIVE : FloatClass.ALL;
      classes = FloatCompares.classesWhere(relation, inputs) & possible;
      if ((classes & FloatCompares.classesWhere(relation.inverse(), inputs)) != 0) {
        return null;
      }
    } else {
      return null;
    }
    for (int i = 0;
        i < MAX_STEPS && (value.opcode() == Opcode.FNEG || Intrinsic.of(value) == Intrinsic.FABS);
        i++) {
      classes =
          value.opcode() == Opcode.FNEG
              ? FloatClass.negate(classes)
              : FloatClass.eitherSign(classes & ~FloatClass.NEGATIVE);
      value = value.operand(0);
    }
    return new ClassTest(value, truth ? classes : classes ^ FloatClass.ALL);
  }

  private static boolean isBitsOfFloat(Value bits) {
    Type source = bits.opcode() == Opcode.BITCAST ? bits.operand(0).type() : null;
    return source != null
        && source.isFloatOrFloatVector()
        && source.hasShapeOf(bits.type())
        && source.floatFormat() != FloatFormat.X86_FP80
        && FloatMath.supports(source.floatFormat());
  }

  /** The classes whose bit patterns pass an integer test, or -1 if it splits one. */
  private static int classesPassing(Value compare, FloatFormat format) {
    int width = format.bits();
    Value left = compare.operand(0);
    ApInt mask =
        left.opcode() == Opcode.AND ? Constants.intValue(left.operand(1)) : ApInt.allOnes(width);
    ApInt bound = Constants.intValue(compare.operand(1));
    ApInt sign = ApInt.signedMin(width);
    // Only a mask that drops low bits, and perhaps the sign, keeps magnitudes in order.
    if (mask == null || bound == null || !mask.or(sign).negate().isPowerOfTwo()) {
      return -1;
    }
    ApInt infinity = SoftFloat.infinity(format, false).bits();
    ApInt[] starts = {
      ApInt.zero(width),
      ApInt.one(width),
      SoftFloat.smallestNormal(format).bits(),
      infinity,
      infinity.add(1),
      SoftFloat.nan(format).bits(),
      sign
    };
    int passing = 0;
    int failing = 0;
    for (int i = 0; i < 2 * (starts.length - 1); i++) {
      ApInt signed = i % 2 == 0 ? ApInt.zero(width) : sign;
      ApInt first = starts[i / 2].or(signed);
      IntRange seen =
          IntRange.closed(first.and(mask), starts[i / 2 + 1].add(-1).or(signed).and(mask));
      Boolean passes = seen.compare(compare.predicate(), IntRange.of(bound));
      int one = SoftFloat.ofBits(format, first).floatClass();
      passing |= passes == null || passes ? one : 0;
      failing |= passes == null || !passes ? one : 0;
    }
    return (passing & failing) == 0 ? passing : -1;
  }

  /** The one fcmp against zero or an infinity that is this test, given the possible classes. */
  @Nullable Relation asCompare(int possible, ValueFacts facts) {
    FloatFormat format = value.type().floatFormat();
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
    boolean strict = combiner.context().function().hasAttribute(AttributeKind.STRICT_FP);
    Relation compare = strict ? null : asCompare(FloatClass.ALL, combiner.facts());
    if (compare != null) {
      return combiner.build().compare(compare.predicate(), value, compare.right());
    }
    if (!Intrinsic.IS_FPCLASS.existsIn(combiner.release())) {
      return null;
    }
    Value mask = IntConstant.of(type.context().intType(32), classes);
    Value test = combiner.build().intrinsic(Intrinsic.IS_FPCLASS, Flags.NONE, value, mask);
    if (strict && test instanceof Call call) {
      call.setAttributes(
          AttributeList.EMPTY.withFunction(
              AttributeSet.EMPTY.with(Attribute.of(AttributeKind.STRICT_FP))));
    }
    return test;
  }

  /**
   * This test and one of whether the fraction's bits are zero, or null. That splits only the normal
   * numbers, so this test must rule those out.
   */
  @Nullable ClassTest andFraction(Value condition, boolean truth) {
    if ((classes & FloatClass.NORMAL) != 0
        || condition.opcode() != Opcode.ICMP
        || !condition.predicate().isEquality()
        || !Constants.isZero(condition.operand(1))
        || condition.operand(0).opcode() != Opcode.AND) {
      return null;
    }
    Value bits = condition.operand(0).operand(0);
    if (!isBitsOfFloat(bits) || bits.operand(0) != value) {
      return null;
    }
    ApInt fraction = SoftFloat.smallestNormal(value.type().floatFormat()).bits().add(-1);
    int without = FloatClass.ZERO | FloatClass.INF;
    boolean isZero = (condition.predicate() == Predicate.EQ) == truth;
    return Objects.equals(fraction, Constants.intValue(condition.operand(0).operand(1)))
        ? new ClassTest(value, classes & (isZero ? without : ~without))
        : null;
  }
}
