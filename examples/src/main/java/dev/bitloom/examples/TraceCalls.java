package dev.bitloom.examples;

import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.FunctionType;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IrBuilder;
import dev.bitloom.ir.IrContext;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import dev.bitloom.passes.CustomPass;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Puts {@code on_call("callee")} before every call but those of intrinsics. The program supplies
 * {@code void on_call(const char *)}. With this module's jar in {@code BITLOOM_CLASSPATH}, it is
 * {@code bitloom opt -passes=trace-calls}.
 */
public final class TraceCalls implements CustomPass {
  private static final String HOOK = "on_call";

  @Override
  public String name() {
    return "trace-calls";
  }

  @Override
  public String description() {
    return "calls " + HOOK + " with the callee's name before each call";
  }

  @Override
  public boolean run(IrModule module) {
    List<Call> calls = tracedCalls(module);
    if (calls.isEmpty()) {
      return false;
    }
    IrContext types = module.context();
    IrFunction hook =
        module.declareFunction(
            HOOK, FunctionType.of(types.voidType(), types.pointerTo(types.intType(8))));
    IrBuilder builder = new IrBuilder(module);
    Map<String, Constant> names = new HashMap<>();
    for (Call call : calls) {
      IrFunction callee = call.calledFunction();
      String name = callee == null ? "(indirect)" : callee.name();
      builder.before(call).call(hook, names.computeIfAbsent(name, builder::cString));
    }
    return true;
  }

  private static List<Call> tracedCalls(IrModule module) {
    List<Call> calls = new ArrayList<>();
    for (IrFunction function : module.functions()) {
      // Tracing the hook's own calls would never end.
      if (function.name().equals(HOOK)) {
        continue;
      }
      for (Instruction instruction : function.instructions()) {
        if (instruction instanceof Call call
            && !(call.callee() instanceof IrFunction callee && callee.isIntrinsic())) {
          calls.add(call);
        }
      }
    }
    return calls;
  }
}
