package dev.bitloom.passes.internal.global;

import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.GlobalObject;
import dev.bitloom.ir.GlobalValue;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.Linkage;
import dev.bitloom.ir.internal.Declarations;
import dev.bitloom.passes.internal.manager.ModuleContext;
import dev.bitloom.passes.internal.manager.ModulePass;
import java.util.List;

/**
 * Turns the {@code available_externally} definitions, which were there only to be looked into, into
 * declarations.
 */
public final class ElimAvailExtern implements ModulePass {
  @Override
  public boolean namesWhatItChanges() {
    return true;
  }

  @Override
  public boolean run(ModuleContext context) {
    boolean changed = false;
    for (GlobalValue global :
        context.module().aliases().stream()
                .anyMatch(alias -> alias.linkage() == Linkage.AVAILABLE_EXTERNALLY)
            ? List.<GlobalValue>of()
            : context.module().globals()) {
      if (global.linkage() == Linkage.AVAILABLE_EXTERNALLY
          && global instanceof GlobalObject object
          && !(object instanceof IrFunction function
              && function.blocks().stream().anyMatch(BasicBlock::isAddressTaken))) {
        Declarations.strip(object);
        changed = true;
      }
    }
    return changed;
  }
}
