package dev.bitloom.passes.internal.combine.pointer;

import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constants;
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
      if (call.argument(i).opcode() == Opcode.SELECT
          && call.hasParameterAttribute(i, AttributeKind.NON_NULL)
          && dropNullArm(combiner, call, i)) {
        return call;
      }
    }
    return null;
  }

  public static @Nullable Value ofResult(Combiner combiner, Instruction ret) {
    return ret.operandCount() == 1
            && ret.operand(0).opcode() == Opcode.SELECT
            && ret.function().attributes().result().has(AttributeKind.NON_NULL)
            && dropNullArm(combiner, ret, 0)
        ? ret
        : null;
  }

  private static boolean dropNullArm(Combiner combiner, Instruction user, int index) {
    Value select = user.operand(index);

    for (int arm = 1; arm <= 2; arm++) {
      if (Constants.isZero(select.operand(arm))) {
        combiner.setOperand(user, index, select.operand(3 - arm));
        return true;
      }
    }
    return false;
  }
}
