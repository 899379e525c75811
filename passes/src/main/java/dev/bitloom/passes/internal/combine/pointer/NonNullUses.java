package dev.bitloom.passes.internal.combine.pointer;

import static dev.bitloom.passes.internal.combine.FoldTable.Stage.LATE;

import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Value;
import dev.bitloom.passes.internal.combine.Combiner;
import dev.bitloom.passes.internal.combine.FoldTable;
import dev.bitloom.passes.internal.combine.Traits;
import org.jspecify.annotations.Nullable;

/**
 * Where null would be poison or undefined behaviour, a choice between a pointer and null is the
 * pointer.
 */
public final class NonNullUses {
  private NonNullUses() {}

  public static void register(FoldTable table) {
    table
        .in(NonNullUses.class)
        .add(LATE, "argument-not-null-arm", NonNullUses::ofArguments, Opcode.CALL, Opcode.INVOKE)
        .needs(Traits.ON_SELECT)
        .add(LATE, "result-not-null-arm", NonNullUses::ofResult, Opcode.RET)
        .needs(Traits.ON_SELECT);
  }

  private static @Nullable Value ofArguments(Combiner combiner, Call call) {
    for (int i = 0; i < call.argumentCount(); i++) {
      if (call.argument(i).opcode() == Opcode.SELECT
          && call.hasParameterAttribute(i, AttributeKind.NON_NULL)
          && dropNullArm(combiner, call, i)) {
        return call;
      }
    }
    return null;
  }

  private static @Nullable Value ofResult(Combiner combiner, Instruction ret) {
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
