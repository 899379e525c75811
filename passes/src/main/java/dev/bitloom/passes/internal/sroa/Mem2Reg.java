package dev.bitloom.passes.internal.sroa;

import dev.bitloom.ir.MemoryAccess;
import dev.bitloom.passes.internal.manager.Change;
import dev.bitloom.passes.internal.manager.FunctionContext;
import dev.bitloom.passes.internal.manager.FunctionPass;
import java.util.ArrayDeque;
import java.util.List;

/** Turns the allocas that are only loaded and stored whole into SSA values. */
public final class Mem2Reg implements FunctionPass {
  @Override
  public Change run(FunctionContext context) {
    List<MemoryAccess> allocas = Allocas.inEntry(context.function());
    if (allocas.isEmpty()) {
      return Change.NONE;
    }
    ArrayDeque<MemoryAccess> pending = new ArrayDeque<>(allocas);
    Promoter promoter = new Promoter(context, pending::add);
    boolean changed = false;
    for (MemoryAccess alloca = pending.poll(); alloca != null; alloca = pending.poll()) {
      changed |= promoter.promote(alloca);
      if (pending.isEmpty()) {
        promoter.finishRound();
      }
    }
    return changed ? Change.INSTRUCTIONS : Change.NONE;
  }
}
