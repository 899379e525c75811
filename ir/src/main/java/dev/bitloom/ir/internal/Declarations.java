package dev.bitloom.ir.internal;

import dev.bitloom.ir.Attachments;
import dev.bitloom.ir.FunctionType;
import dev.bitloom.ir.GlobalObject;
import dev.bitloom.ir.GlobalValue;
import dev.bitloom.ir.GlobalVariable;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.Linkage;
import dev.bitloom.ir.Type;

/** Turns definitions into declarations. */
public final class Declarations {
  private Declarations() {}

  /** Leaves of a function or a variable what a module that does not define it may say. */
  public static void strip(GlobalObject object) {
    if (object instanceof IrFunction function) {
      function.deleteBody();
      function.setPersonality(null);
      function.setPrefixData(null);
      function.setPrologueData(null);
      function.setAttachments(Attachments.EMPTY);
    } else if (object instanceof GlobalVariable variable) {
      variable.setInitializer(null);
    }
    object.setLinkage(Linkage.EXTERNAL);
    object.setComdat(null);
    if (object.dllStorage() == GlobalValue.DllStorage.DLLEXPORT) {
      object.setDllStorage(GlobalValue.DllStorage.DEFAULT);
    }
  }

  /** A function or a variable, not yet added, that declares what an alias or an ifunc defines. */
  public static GlobalValue standingFor(
      GlobalValue alias, String name, IrModule module, Type valueType) {
    int space = alias.type().addressSpace();
    GlobalValue declaration =
        valueType instanceof FunctionType signature
            ? new IrFunction(module, name, signature, space)
            : new GlobalVariable(module, name, valueType, space);
    declaration.setVisibility(alias.visibility());
    if (declaration instanceof GlobalVariable) {
      declaration.setThreadLocalMode(alias.threadLocalMode());
    }
    return declaration;
  }
}
