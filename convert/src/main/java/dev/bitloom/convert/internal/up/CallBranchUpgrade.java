package dev.bitloom.convert.internal.up;

import dev.bitloom.ir.AttributeSet;
import dev.bitloom.ir.BlockAddress;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.FunctionType;
import dev.bitloom.ir.InlineAsm;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.UnsupportedIrException;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.Feature;
import java.util.Arrays;

/** A callbr once took its indirect targets as blockaddress arguments; now constraints mark them. */
final class CallBranchUpgrade {
  private CallBranchUpgrade() {}

  static void run(IrModule module) {
    if (!Feature.CALLBR_LABEL_CONSTRAINTS.isIn(module.release())) {
      return;
    }
    for (Instruction instruction : AllInstructions.of(module)) {
      if (instruction.opcode() == Opcode.CALLBR
          && instruction instanceof Call call
          && call.successorCount() > 1
          && call.callee() instanceof InlineAsm asm
          && asm.constraints().indexOf('!') < 0) {
        upgrade(call, asm);
      }
    }
  }

  private static void upgrade(Call call, InlineAsm asm) {
    int kept = call.argumentCount() - (call.successorCount() - 1);
    for (int i = kept; i < call.argumentCount(); i++) {
      if (i < 0
          || !(call.argument(i) instanceof BlockAddress address)
          || address.block() != call.successor(i - kept + 1)) {
        throw new UnsupportedIrException(
            "function " + call.function() + ": a callbr's last arguments are not its targets");
      }
    }
    Value[] arguments = Arrays.copyOf(call.arguments(), kept);
    Type[] parameters = new Type[kept];
    for (int i = 0; i < kept; i++) {
      parameters[i] = arguments[i].type();
    }
    FunctionType type = FunctionType.of(call.type(), parameters);
    String constraints = markLabels(asm.constraints(), kept);
    Call twin =
        Calls.replace(
            call, type, InlineAsm.of(type, asm.text(), constraints, asm.options()), arguments);
    for (int i = twin.attributes().parameterCount() - 1; i >= kept; i--) {
      twin.setAttributes(twin.attributes().withParameter(i, AttributeSet.EMPTY));
    }
  }

  private static String markLabels(String constraints, int firstLabel) {
    String[] parts = constraints.split(",", -1);
    int argument = 0;
    for (int i = 0; i < parts.length; i++) {
      if (AsmConstraints.takesArgument(parts[i]) && argument++ >= firstLabel) {
        parts[i] = "!" + parts[i];
      }
    }
    return String.join(",", parts);
  }
}
