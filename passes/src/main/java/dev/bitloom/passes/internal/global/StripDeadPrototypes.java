package dev.bitloom.passes.internal.global;

import dev.bitloom.ir.GlobalValue;
import dev.bitloom.passes.internal.manager.ModuleContext;
import dev.bitloom.passes.internal.manager.ModulePass;
import java.util.stream.Collectors;

/** Removes the declarations that nothing uses. */
public final class StripDeadPrototypes implements ModulePass {
  @Override
  public boolean namesWhatItChanges() {
    return true;
  }

  @Override
  public boolean run(ModuleContext context) {
    return GlobalDce.removeUnused(
        context.module(),
        context.module().globals().stream()
            .filter(GlobalValue::isDeclaration)
            .collect(Collectors.toSet()));
  }
}
