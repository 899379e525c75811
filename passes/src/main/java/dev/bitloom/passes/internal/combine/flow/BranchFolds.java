package dev.bitloom.passes.internal.combine.flow;

import dev.bitloom.analysis.internal.value.Effects;
import dev.bitloom.analysis.internal.value.Logic;
import dev.bitloom.analysis.internal.value.Pointers;
import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Instructions;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.MemoryAccess;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.TypeKind;
import dev.bitloom.ir.UndefConstant;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.passes.internal.combine.Combiner;
import dev.bitloom.passes.internal.combine.Match;
import dev.bitloom.passes.internal.edit.Conditions;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Simplifies what branches and switches test, and removes code that leads only to undefined
 * behaviour.
 */
public final class BranchFolds {
  private BranchFolds() {}

  public static @Nullable Value sameTargets(Combiner combiner, Instruction branch) {
    return branch.isConditionalBranch()
            && branch.successor(0) == branch.successor(1)
            && !(branch.operand(0) instanceof IntConstant)
        ? combiner.setOperand(branch, 0, branch.operand(0).type().zero())
        : null;
  }

  public static @Nullable Value onNot(Combiner combiner, Instruction branch) {
    Value condition = branch.isConditionalBranch() ? Logic.notOperand(branch.operand(0)) : null;
    if (condition == null || condition instanceof Constant) {
      return null;
    }
    Conditions.swapOutcomes(branch);
    return combiner.setOperand(branch, 0, condition);
  }

  /**
   * A switch on a one-to-one function of a value switches on the value, with the cases mapped back.
   */
  public static @Nullable Value onInvertible(Combiner combiner, Instruction branch) {
    if (!(branch.operand(0) instanceof Instruction function)
        || function.operandCount() == 0
        || !function.type().isInteger()) {
      return null;
    }
    Value source =
        function.operand(
            function.opcode() == Opcode.SUB && function.operand(0) instanceof Constant ? 1 : 0);
    List<IntConstant> cases = new ArrayList<>();
    for (int i = 0; i < branch.caseCount(); i++) {
      ApInt original = invert(function, branch.caseValue(i).value());
      if (original == null) {
        return null;
      }
      cases.add(IntConstant.of(branch.context(), original));
    }
    if (cases.isEmpty()) {
      return null;
    }
    Instruction direct = Instructions.switchOn(source, branch.successor(0));
    for (int i = 0; i < cases.size(); i++) {
      direct.addCase(cases.get(i), branch.caseTarget(i));
    }
    direct.setAttachments(branch.attachments());
    combiner.build().insert(direct);
    return combiner.erase(branch);
  }

  /** The one operand for which the function gives this result, else null. */
  private static @Nullable ApInt invert(Instruction function, ApInt result) {
    int width = function.operand(0).type().scalarBits();
    ApInt left = Constants.intValue(function.operand(0));
    ApInt right = function.opcode().isBinary() ? Constants.intValue(function.operand(1)) : null;
    return switch (function.opcode()) {
      case ADD -> right == null ? null : result.sub(right);
      case SUB -> left == null ? null : left.sub(result);
      case XOR -> right == null ? null : result.xor(right);
      case ZEXT -> result.activeBits() <= width ? result.trunc(width) : null;
      case SEXT -> result.significantBits() <= width ? result.trunc(width) : null;
      case SHL -> {
        int shift = right == null ? width : right.limitedValue(width);
        yield shift >= width || result.countTrailingZeros() < shift
            ? null
            : function.hasFlags(Flags.NUW)
                ? result.lshr(shift)
                : function.hasFlags(Flags.NSW) ? result.ashr(shift) : null;
      }
      default -> null;
    };
  }

  /** What is certain to run on into undefined behaviour need not run. */
  public static @Nullable Value beforeUnreachable(Combiner combiner, Instruction end) {
    Instruction previous = end.previous();
    if (previous == null
        || (end.opcode() == Opcode.STORE && !Match.isUnreachableMarker(end))
        || !Effects.alwaysContinues(previous)
        || previous.opcode().isExceptionPad()
        || previous.type().kind() == TypeKind.TOKEN
        || (previous instanceof MemoryAccess access && access.isVolatile())) {
      return null;
    }
    combiner.replaceAndErase(
        previous, previous.type().isVoid() ? previous : previous.type().poison());
    return end;
  }

  public static @Nullable Value assumeFalse(Combiner combiner, Call assume) {
    if (!Constants.isZero(assume.argument(0)) && !(assume.argument(0) instanceof UndefConstant)) {
      return null;
    }
    combiner.markUnreachable(assume);
    return combiner.erase(assume);
  }

  public static @Nullable Value assumeRepeated(Combiner combiner, Call assume) {
    return !assume.hasBundles()
            && assume.previous() instanceof Call earlier
            && Intrinsic.of(earlier) == Intrinsic.ASSUME
            && earlier.argument(0) == assume.argument(0)
        ? combiner.erase(assume)
        : null;
  }

  public static @Nullable Value callOfNothing(Combiner combiner, Call call) {
    Value callee = call.callee();
    boolean isNothing =
        callee instanceof UndefConstant
            || (Constants.isZero(callee)
                && !Pointers.isNullValid(call.function(), callee.type().addressSpace()));
    if (!isNothing || call.type().kind() == TypeKind.TOKEN) {
      return null;
    }
    combiner.markUnreachable(call);
    return combiner.replaceAndErase(call, call.type().isVoid() ? call : call.type().poison());
  }

  public static @Nullable Value returnsArgument(Combiner combiner, Call call) {
    Value argument = call.hasUses() && !call.hasBundles() ? Pointers.returnedArgument(call) : null;
    return argument != null
            && argument.type() == call.type()
            && Intrinsic.of(call) == Intrinsic.NONE
        ? argument
        : null;
  }
}
