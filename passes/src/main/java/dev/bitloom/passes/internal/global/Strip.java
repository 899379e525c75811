package dev.bitloom.passes.internal.global;

import dev.bitloom.analysis.internal.global.UsedLists;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.GlobalObject;
import dev.bitloom.ir.GlobalValue;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.LocalValue;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.passes.internal.manager.ModuleContext;
import dev.bitloom.passes.internal.manager.ModulePass;
import java.util.Set;

/** Removes debug info, and the names that the linker does not need. */
public final class Strip implements ModulePass {
  @Override
  public boolean run(ModuleContext context) {
    IrModule module = context.module();
    boolean changed = new StripDebug().run(context);
    Set<GlobalValue> pinned = UsedLists.members(module);
    for (GlobalValue global : module.globals()) {
      if (global.linkage().isLocal() && !pinned.contains(global) && !needsName(global)) {
        changed |= !global.name().isEmpty();
        global.setName("");
      }
      if (global instanceof IrFunction function) {
        changed |= stripLocals(function);
      }
    }
    return changed;
  }

  /** A comdat finds its key by name. */
  private static boolean needsName(GlobalValue global) {
    return global.name().startsWith(Intrinsic.PREFIX)
        || (global instanceof GlobalObject object
            && object.comdat() != null
            && object.comdat().name().equals(global.name()));
  }

  private static boolean stripLocals(IrFunction function) {
    boolean changed = false;
    for (int i = 0; i < function.argumentCount(); i++) {
      changed |= stripName(function.argument(i));
    }
    for (BasicBlock block : function) {
      changed |= stripName(block);
      for (Instruction instruction : block) {
        changed |= stripName(instruction);
      }
    }
    return changed;
  }

  private static boolean stripName(LocalValue value) {
    boolean hadName = !value.name().isEmpty();
    value.setName("");
    return hadName;
  }
}
