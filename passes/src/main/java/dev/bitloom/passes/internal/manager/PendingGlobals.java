package dev.bitloom.passes.internal.manager;

import dev.bitloom.ir.FunctionType;
import dev.bitloom.ir.GlobalValue;
import dev.bitloom.ir.GlobalVariable;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.ir.internal.intrinsic.IntrinsicDeclarations;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The globals that workers have asked for, and that join the module once the workers are done. */
final class PendingGlobals {
  private static final String STRING_NAME = "str";

  private final IrModule module;
  private final Map<String, IrFunction> functions = new HashMap<>();
  private int suffix;

  PendingGlobals(IrModule module) {
    this.module = module;
  }

  synchronized IrFunction intrinsic(Intrinsic intrinsic, Type[] overloads) {
    String name = intrinsic.mangledName(overloads);
    IrFunction function = functions.getOrDefault(name, module.function(name));
    if (function == null) {
      function = IntrinsicDeclarations.create(module, intrinsic, overloads);
      functions.put(name, function);
    }
    return function;
  }

  /** Each name must always be asked for with one type, or the first thread to ask would decide. */
  synchronized @Nullable IrFunction externalFunction(String name, FunctionType type) {
    GlobalValue global = functions.containsKey(name) ? functions.get(name) : module.global(name);
    if (global == null) {
      IrFunction declaration =
          new IrFunction(module, name, type, module.dataLayout().programAddressSpace());
      functions.put(name, declaration);
      return declaration;
    }
    return global instanceof IrFunction function
            && function.functionType() == type
            && !function.linkage().isLocal()
        ? function
        : null;
  }

  GlobalVariable cString(String bytes) {
    return GlobalVariable.cString(module, STRING_NAME, bytes);
  }

  /** Adds what one function asked for. */
  synchronized void commit(List<GlobalValue> globals) {
    for (GlobalValue global : globals) {
      if (!global.isAttached()) {
        String stem = global.name();
        while (global instanceof GlobalVariable && module.global(global.name()) != null) {
          global.setName(stem + "." + ++suffix);
        }
        module.add(global);
        functions.remove(global.name());
      }
    }
    globals.clear();
  }
}
