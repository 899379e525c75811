package dev.bitloom.convert.internal.up;

import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.FunctionType;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Instructions;
import dev.bitloom.ir.OperandBundle;
import dev.bitloom.ir.Value;
import java.util.List;

/** Replaces a call by one that differs in its callee or arguments. */
final class Calls {
  private Calls() {}

  /** Puts the twin in the call's place, with all its other properties, and returns it. */
  static Call replace(Call call, FunctionType type, Value callee, Value... arguments) {
    Call twin = insertTwin(call, type, callee, arguments);
    finish(call, twin);
    return twin;
  }

  /** Puts the twin before the call, which stays. */
  static Call insertTwin(Call call, FunctionType type, Value callee, Value... arguments) {
    return insertTwin(call, type, callee, arguments, call.bundles());
  }

  static void replaceBundles(Call call, List<OperandBundle> bundles) {
    finish(call, insertTwin(call, call.functionType(), call.callee(), call.arguments(), bundles));
  }

  private static Call insertTwin(
      Call call, FunctionType type, Value callee, Value[] arguments, List<OperandBundle> bundles) {
    BasicBlock[] successors = new BasicBlock[call.successorCount()];
    for (int i = 0; i < successors.length; i++) {
      successors[i] = call.successor(i);
    }
    Call twin = Instructions.call(call.opcode(), type, callee, arguments, bundles, successors);
    twin.setAttributes(call.attributes());
    twin.setCallingConvention(call.callingConvention());
    twin.setTailKind(call.tailKind());
    twin.setFlags(call.flags() & Flags.allowed(twin.opcode(), twin.type()));
    twin.setAttachments(call.attachments());
    return insert(twin, call);
  }

  /** Puts an instruction before another, at the same source location. */
  static <I extends Instruction> I insert(I instruction, Instruction before) {
    instruction.setDebugLocation(before.debugLocation());
    instruction.insertBefore(before);
    return instruction;
  }

  /** Erases the call, whose name and uses go to the result. */
  static void finish(Call call, Instruction result) {
    if (!call.type().isVoid()) {
      result.takeName(call);
      call.replaceAllUsesWith(result);
    }
    call.erase();
  }
}
