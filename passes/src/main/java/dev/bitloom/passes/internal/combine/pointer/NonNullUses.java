package dev.bitloom.passes.internal.combine.pointer;

import dev.bitloom.analysis.internal.value.Pointers;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Value;
import dev.bitloom.passes.internal.combine.Combiner;
import org.jspecify.annotations.Nullable;

/**
 * Where null would be poison or undefined behaviour, a choice between a pointer and null is the
 * pointer.
 */
public final class NonNullUses {
  private NonNullUses() {}

  public static @Nullable Value ofArguments(Combiner combiner, Call call) {
    for (int i = 0; i < call.argumentCount(); i++) {
      if (call.hasParameterAttribute(i, AttributeKind.NON_NULL) && dropNullArm(combiner, call, i)) {
        return call;
      }
    }
    return null;
  }

  public static @Nullable Value ofResult(Combiner combiner, Instruction ret) {
    return ret.operandCount() == 1
            && ret.function().attributes().result().has(AttributeKind.NON_NULL)
            && dropNullArm(combiner, ret, 0)
        ? ret
        : null;
  }

  private static boolean dropNullArm(Combiner combiner, Instruction user, int index) {
    Value select = user.operand(index);

    // In bounds, a step from null is null or poison.
    if (select instanceof Instruction step
        && step.opcode() == Opcode.GETELEMENTPTR
        && step.hasFlags(Flags.INBOUNDS)
        && step.hasOneUse()
        && step.operand(0).opcode() == Opcode.SELECT
        && !Pointers.isNullValid(user.function(), step.type().addressSpace())) {
      return dropNullArm(combiner, step, 0);
    }
    for (int arm = 1; arm <= 2 && select.opcode() == Opcode.SELECT; arm++) {
      if (Constants.isZero(select.operand(arm))) {
        combiner.setOperand(user, index, select.operand(3 - arm));
        return true;
      }
    }
    return false;
  }
}
