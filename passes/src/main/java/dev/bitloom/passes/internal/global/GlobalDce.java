package dev.bitloom.passes.internal.global;

import dev.bitloom.analysis.internal.global.Mentions;
import dev.bitloom.ir.BlockAddress;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.GlobalValue;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.internal.Internals;
import dev.bitloom.ir.internal.Remapper;
import dev.bitloom.passes.internal.manager.ModuleContext;
import dev.bitloom.passes.internal.manager.ModulePass;
import java.util.Collections;
import java.util.HashSet;
import java.util.Set;

/** Removes the globals that nothing kept refers to, and that the linker cannot ask for. */
public final class GlobalDce implements ModulePass {

  @Override
  public boolean namesWhatItChanges() {
    return true;
  }

  @Override
  public boolean run(ModuleContext context) {
    Set<GlobalValue> candidates = new HashSet<>();
    for (GlobalValue global : context.module().globals()) {
      if (global.isDeclaration() || global.linkage().isDiscardable()) {
        candidates.add(global);
      }
    }
    return removeUnused(context.module(), candidates);
  }

  /** Removes those of the candidates that no other global needs; returns whether there were any. */
  public static boolean removeUnused(IrModule module, Set<? extends GlobalValue> candidates) {
    if (candidates.isEmpty()) {
      return false;
    }
    Set<GlobalValue> dead = new NeededGlobals(module).unneeded(candidates);
    if (dead.isEmpty()) {
      return false;
    }
    module.removeAll(dead);
    if (!mayBeInMetadata(dead, module)) {
      return true;
    }
    new Remapper() {
      /** Only debug info can still mention them. */
      @Override
      protected Constant replacement(Constant constant) {
        Constant owner = constant instanceof BlockAddress label ? label.function() : constant;
        return dead.contains(owner) ? constant.type().poison() : super.replacement(constant);
      }
    }.remap(module);
    return true;
  }

  /** Walking all the debug info costs more than finding what is dead. */
  private static boolean mayBeInMetadata(Set<GlobalValue> globals, IrModule module) {
    Mentions mentions = new Mentions();
    for (Constant held : Internals.ir().heldByMetadata(module.context())) {
      if (!Collections.disjoint(globals, mentions.in(held))) {
        return true;
      }
    }
    return false;
  }
}
