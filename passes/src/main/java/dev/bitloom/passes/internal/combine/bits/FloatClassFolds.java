package dev.bitloom.passes.internal.combine.bits;

import dev.bitloom.analysis.internal.value.Relation;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.AttributeSet;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.FloatFormat;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.ir.internal.number.FloatClass;
import dev.bitloom.ir.internal.number.SoftFloat;
import dev.bitloom.passes.internal.combine.Combiner;
import dev.bitloom.passes.internal.edit.Calls;
import dev.bitloom.passes.internal.edit.Merging;
import dev.bitloom.passes.internal.fold.Floats;
import org.jspecify.annotations.Nullable;

/** Folds by the classes that a float can be in, and by those that its user tells apart. */
public final class FloatClassFolds {
  private static final int MAX_DEPTH = 6;

  private final Combiner combiner;
  private final Instruction root;

  private FloatClassFolds(Combiner combiner, Instruction root) {
    this.combiner = combiner;
    this.root = root;
  }

  public static @Nullable Value decideTest(Combiner combiner, Call call) {
    ClassTest test = ClassTest.of(call, true, combiner.facts());
    if (test == null) {
      return null;
    }
    int possible = combiner.facts().floatClasses(test.value(), call);
    int passing = possible & test.classes();
    return passing == 0 || passing == possible ? Constants.bool(call.type(), passing != 0) : null;
  }

  /** Looks through fneg and fabs where one compare does; a class test also becomes a compare. */
  public static @Nullable Value simplifyTest(Combiner combiner, Instruction condition) {
    ClassTest test = ClassTest.of(condition, true, combiner.facts());
    if (test == null
        || (condition.opcode() == Opcode.FCMP && test.value() == condition.operand(0))) {
      return null;
    }
    boolean strict =
        condition instanceof Call call && call.hasFunctionAttribute(AttributeKind.STRICT_FP);
    Relation compare =
        strict
            ? null
            : test.asCompare(
                combiner.facts().floatClasses(test.value(), condition), combiner.facts());
    if (compare != null) {
      return combiner.build().compare(compare.predicate(), test.value(), compare.right());
    }
    if (condition.opcode() == Opcode.FCMP || test.value() == condition.operand(0)) {
      return null;
    }
    ((Call) condition)
        .setAttributes(((Call) condition).attributes().withParameter(0, AttributeSet.EMPTY));
    combiner.setOperand(
        condition, 1, Constants.integer(condition.operand(1).type(), test.classes()));
    return combiner.setOperand(condition, 0, test.value());
  }

  public static @Nullable Value ofBits(Combiner combiner, Instruction compare) {
    ClassTest test =
        compare.operand(0).hasOneUse() ? ClassTest.of(compare, true, combiner.facts()) : null;
    return test == null ? null : test.build(combiner);
  }

  /** A returned value or an argument that is {@code nofpclass} may be anything in those classes. */
  public static @Nullable Value ofPromise(Combiner combiner, Instruction user) {
    int count =
        user instanceof Call call
            ? Math.min(call.argumentCount(), call.attributes().parameterCount())
            : user.operandCount();
    for (int i = 0; i < count; i++) {
      if (!user.operand(i).type().isFloatOrFloatVector() || Calls.isTiedToReturn(user.operand(i))) {
        continue;
      }
      AttributeSet promises =
          user instanceof Call call
              ? call.attributes().parameter(i)
              : user.function().attributes().result();
      int demanded = FloatClass.ALL & ~(int) promises.number(AttributeKind.NO_FP_CLASS);
      Value simpler =
          demanded == FloatClass.ALL
              ? null
              : new FloatClassFolds(combiner, user).simplify(user.operand(i), demanded, 0);
      if (simpler != null) {
        return combiner.setOperand(user, i, simpler);
      }
    }
    return null;
  }

  /** A simpler value that is the same whenever the old one is in a demanded class, else null. */
  private @Nullable Value simplify(Value value, int demanded, int depth) {
    Constant only = onlyValue(value.type(), classes(value) & demanded);
    if (only != null) {
      return only == value ? null : only;
    }
    if (!(value instanceof Instruction step) || depth == MAX_DEPTH) {
      return null;
    }
    Value bypass = bypass(step, demanded);
    if (bypass != null || !step.hasOneUse()) {
      return bypass;
    }
    for (int i = 0; i < step.operandCount(); i++) {
      int needed = ofOperand(step, i, demanded);
      Value simpler =
          needed == FloatClass.ALL ? null : simplify(step.operand(i), needed, depth + 1);
      if (simpler != null) {
        Instruction changed = step.copy();
        changed.takeName(step);
        changed.setOperand(i, simpler);
        Merging.dropPromises(changed);
        return combiner.build().before(step).insert(changed);
      }
    }
    return null;
  }

  private int classes(Value value) {
    return combiner.facts().floatClasses(value, root);
  }

  private static @Nullable Constant onlyValue(Type type, int classes) {
    FloatFormat format = type.floatFormat();
    return switch (classes) {
      case 0 -> type.poison();
      case FloatClass.POS_ZERO, FloatClass.NEG_ZERO ->
          Floats.constant(type, SoftFloat.zero(format, classes == FloatClass.NEG_ZERO));
      case FloatClass.POS_INF, FloatClass.NEG_INF ->
          Floats.constant(type, SoftFloat.infinity(format, classes == FloatClass.NEG_INF));
      default -> null;
    };
  }

  /** The operand that the step equals wherever its result is demanded, else null. */
  private @Nullable Value bypass(Instruction step, int demanded) {
    if (step.opcode() == Opcode.SELECT) {
      return (classes(step.operand(1)) & demanded) == 0
          ? step.operand(2)
          : (classes(step.operand(2)) & demanded) == 0 ? step.operand(1) : null;
    }
    int unchanged =
        switch (Intrinsic.of(step)) {
          case FABS -> FloatClass.POSITIVE;
          case FLOOR, CEIL, TRUNC, RINT, NEARBYINT, ROUND, ROUNDEVEN ->
              FloatClass.ZERO | FloatClass.INF;
          case SQRT -> FloatClass.ZERO | FloatClass.POS_INF;
          case CANONICALIZE -> FloatClass.ZERO | FloatClass.INF | FloatClass.NORMAL;
          default -> 0;
        };
    return unchanged != 0
            && (classes(step.operand(0)) & ofOperand(step, 0, demanded) & ~unchanged) == 0
        ? step.operand(0)
        : null;
  }

  /** The classes of an operand that can lead to a demanded result. */
  private int ofOperand(Instruction step, int index, int demanded) {
    Value operand = step.operand(index);
    if (!operand.type().isFloatOrFloatVector()) {
      return FloatClass.ALL;
    }
    return switch (step.opcode()) {
      case SELECT, EXTRACTELEMENT, INSERTELEMENT, SHUFFLEVECTOR -> demanded;
      case PHI -> FloatClass.ALL;
      default -> combiner.facts().classesLeadingTo(step, operand, demanded, root);
    };
  }
}
