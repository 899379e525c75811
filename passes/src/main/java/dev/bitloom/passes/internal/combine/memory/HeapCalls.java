package dev.bitloom.passes.internal.combine.memory;

import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.AttributeSet;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.Opcode;

/** Recognises the calls that allocate and free memory, and that the optimizer may leave out. */
final class HeapCalls {
  private HeapCalls() {}

  /** The C or C++ library function that a call may be taken to be, else an empty name. */
  static String builtinName(Call call) {
    IrFunction callee = call.calledFunction();
    if (callee == null
        || callee.linkage().isLocal()
        || call.hasBundles()
        || (call.hasFunctionAttribute(AttributeKind.NO_BUILTIN)
            && !call.hasFunctionAttribute(AttributeKind.BUILTIN))) {
      return "";
    }
    AttributeSet caller = call.function().attributes().function();
    return caller.has("no-builtins") || caller.has("no-builtin-" + callee.name())
        ? ""
        : callee.name();
  }

  static boolean isAllocation(Call call) {
    if (!call.type().isPointer() || call.opcode() != Opcode.CALL) {
      return false;
    }
    return switch (builtinName(call)) {
      case "malloc", "_Znwm", "_Znam", "_Znwj", "_Znaj" -> takesIntegers(call, 1);
      case "calloc" -> takesIntegers(call, 2);
      default -> false;
    };
  }

  static boolean isZeroed(Call call) {
    return builtinName(call).equals("calloc");
  }

  private static boolean takesIntegers(Call call, int count) {
    boolean fits = call.argumentCount() == count;
    for (int i = 0; fits && i < count; i++) {
      fits = call.argument(i).type().isInteger();
    }
    return fits;
  }

  /** Whether the call frees its first argument. */
  static boolean isFree(Call call) {
    if (!call.type().isVoid()
        || call.opcode() != Opcode.CALL
        || call.argumentCount() == 0
        || !call.argument(0).type().isPointer()) {
      return false;
    }
    return switch (builtinName(call)) {
      case "free", "_ZdlPv", "_ZdaPv" -> call.argumentCount() == 1;
      case "_ZdlPvm", "_ZdaPvm", "_ZdlPvj", "_ZdaPvj" -> call.argumentCount() == 2;
      default -> false;
    };
  }
}
