package dev.bitloom.passes.internal.combine.call;

import dev.bitloom.analysis.internal.value.Denormals;
import dev.bitloom.analysis.internal.value.Immediates;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.AttributeSet;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Predicate;
import dev.bitloom.ir.Use;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.ir.internal.number.FloatClass;
import dev.bitloom.ir.internal.number.FloatMath;
import dev.bitloom.ir.internal.number.SoftFloat;
import dev.bitloom.passes.internal.combine.Combiner;
import dev.bitloom.passes.internal.combine.Match;
import dev.bitloom.passes.internal.fold.Floats;
import org.jspecify.annotations.Nullable;

/** Selects on a float compare, where the fold depends on the select's users or on folding. */
public final class FloatSelectFolds {
  private static final int MAX_USERS = 8;

  private FloatSelectFolds() {}

  /** Choosing x or -x by x's order with zero is fabs, but for the signs of zeros and NaNs. */
  public static @Nullable Value absolute(Combiner combiner, Instruction select) {
    Value compare = select.operand(0);
    if (compare.opcode() != Opcode.FCMP
        || !Constants.isZero(compare.operand(1))
        || compare.predicate().swapped() == compare.predicate()) {
      return null;
    }
    Value x = compare.operand(0);
    Value ifAbove = arm(select, Predicate.GREATER);
    Value ifBelow = arm(select, Predicate.LESS);
    boolean negates = ifBelow == x;
    Value minus = negates ? ifAbove : ifBelow;
    boolean subtracts = minus.opcode() == Opcode.FSUB && Constants.isZero(minus.operand(0));
    if ((!negates && ifAbove != x)
        || !(subtracts || minus.opcode() == Opcode.FNEG)
        || minus.operand(subtracts ? 1 : 0) != x
        || combiner.facts().denormalInputs(x.type()) != Denormals.IEEE
        || (negates && !compare.hasOneUse() && !minus.hasOneUse())) {
      return null;
    }
    int flags = select.flags();
    boolean zerosAgree =
        (flags & Flags.NSZ) != 0
            || (subtracts && !negates && arm(select, Predicate.EQUAL) == minus)
            || allUsersIgnore(select, FloatClass.ZERO);
    boolean nansAgree =
        ((flags | compare.flags()) & Flags.NNAN) != 0
            || (arm(select, Predicate.UNORDERED) == minus
                && (subtracts || (minus.flags() & Flags.NNAN) != 0))
            || combiner.facts().isNever(x, FloatClass.NAN, select)
            || allUsersIgnore(select, FloatClass.NAN);
    if (!zerosAgree || !nansAgree) {
      return null;
    }
    Value size = combiner.build().intrinsic(Intrinsic.FABS, flags, x);
    return negates ? combiner.build().fneg(size, flags) : size;
  }

  private static Value arm(Instruction select, int outcome) {
    return select.operand((select.operand(0).predicate().outcomes() & outcome) != 0 ? 1 : 2);
  }

  /** Whether no user minds the sign of the value when it is a zero, or when it is a NaN. */
  private static boolean allUsersIgnore(Instruction value, int classes) {
    int count = 0;
    for (Use use = value.firstUse(); use != null; use = use.next()) {
      if (++count > MAX_USERS || !ignoresSign(use.user(), use.index(), classes)) {
        return false;
      }
    }
    return true;
  }

  private static boolean ignoresSign(Instruction user, int index, int classes) {
    boolean ofNan = classes == FloatClass.NAN;
    boolean saysSo = (user.flags() & (ofNan ? Flags.NNAN : Flags.NSZ)) != 0;
    return switch (user.opcode()) {
      case FCMP, FPTOSI, FPTOUI -> true;
      case FADD, FSUB, FMUL, FDIV, FREM, FPEXT, FPTRUNC -> ofNan || saysSo;
      case FNEG, SELECT, PHI -> saysSo;
      case RET -> excludes(user.function().attributes().result(), classes);
      case CALL, INVOKE ->
          excludes(((Call) user).attributes().parameter(index), classes)
              || switch (Intrinsic.of(user)) {
                case FABS, FPTOSI_SAT, FPTOUI_SAT -> true;
                case COPYSIGN -> index == 0 || saysSo;
                case IS_FPCLASS -> ofNan || treatsZerosAlike(Immediates.smallInt(user.operand(1)));
                case POWI -> ofNan;
                default -> Intrinsic.of(user).isLanewise() && ofNan;
              };
      default -> false;
    };
  }

  private static boolean excludes(AttributeSet attributes, int classes) {
    return (attributes.number(AttributeKind.NO_FP_CLASS) & classes) == classes;
  }

  private static boolean treatsZerosAlike(int mask) {
    return (mask & FloatClass.ZERO) == 0 || (mask & FloatClass.ZERO) == FloatClass.ZERO;
  }

  /** Where a float equals a normal constant it is that constant, so that the arm may fold. */
  public static @Nullable Value substitute(Combiner combiner, Instruction select) {
    Value compare = select.operand(0);
    SoftFloat number = compare.opcode() == Opcode.FCMP ? Floats.of(compare.operand(1)) : null;
    if (number == null
        || !number.is(FloatClass.NORMAL | FloatClass.INF)
        || !FloatMath.supports(number.format())) {
      return null;
    }
    Value arm = arm(select, Predicate.EQUAL);
    boolean onlyIfEqual =
        arm != arm(select, Predicate.LESS)
            && arm != arm(select, Predicate.GREATER)
            && (arm != arm(select, Predicate.UNORDERED) || (compare.flags() & Flags.NNAN) != 0);
    if (!onlyIfEqual
        || !(arm instanceof Instruction step)
        || !Match.isPure(step)
        || !Match.isLanewise(step)) {
      return null;
    }
    Constant[] operands = new Constant[step.operandCount()];
    for (int i = 0; i < operands.length; i++) {
      Value operand = step.operand(i) == compare.operand(0) ? compare.operand(1) : step.operand(i);
      if (!(operand instanceof Constant constant)) {
        return null;
      }
      operands[i] = constant;
    }
    Constant folded = combiner.folder().fold(step, operands);
    return folded == null
        ? null
        : combiner.setOperand(select, arm == select.operand(1) ? 1 : 2, folded);
  }
}
