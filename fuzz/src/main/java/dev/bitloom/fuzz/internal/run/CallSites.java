package dev.bitloom.fuzz.internal.run;

import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IntType;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.TypeKind;
import dev.bitloom.ir.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** What a module's own calls tell of a function that nothing else can call. */
final class CallSites {
  private CallSites() {}

  /**
   * Whether an optimizer that sees the whole module may fit the function to its calls, so that it
   * differs on inputs that it never gets, or in a result that nobody takes. Its callers then speak
   * for it.
   */
  static boolean constrain(IrFunction function) {
    if (!function.linkage().isLocal()) {
      return false;
    }
    List<Call> calls = new ArrayList<>();
    for (IrFunction caller : function.module().functions()) {
      for (Instruction instruction : caller.instructions()) {
        if (instruction instanceof Call call && call.calledFunction() == function) {
          calls.add(call);
        }
      }
    }
    if (calls.isEmpty()) {
      return false;
    }
    return (function.functionType().returnType().kind() != TypeKind.VOID
            && calls.stream().noneMatch(Call::hasUses))
        || IntStream.range(0, function.argumentCount())
            .anyMatch(i -> calls.stream().allMatch(call -> isBounded(call.argument(i))));
  }

  private static boolean isBounded(Value argument) {
    return switch (argument.opcode()) {
      case ZEXT, SEXT, AND, LSHR, UREM, SELECT, PHI -> argument.type() instanceof IntType;
      default -> argument instanceof Constant;
    };
  }
}
