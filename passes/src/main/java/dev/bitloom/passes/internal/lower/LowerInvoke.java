package dev.bitloom.passes.internal.lower;

import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Opcode;
import dev.bitloom.passes.internal.edit.Calls;
import dev.bitloom.passes.internal.edit.DeadBlocks;
import dev.bitloom.passes.internal.manager.Change;
import dev.bitloom.passes.internal.manager.FunctionContext;
import dev.bitloom.passes.internal.manager.FunctionPass;

/**
 * Turns invokes into calls, for tools that know no exceptions. An exception then passes the
 * handlers by.
 */
public final class LowerInvoke implements FunctionPass {
  @Override
  public Change run(FunctionContext context) {
    boolean changed = false;
    for (BasicBlock block : context.function().blocks()) {
      if (block.terminator().opcode() == Opcode.INVOKE) {
        Calls.toCall((Call) block.terminator());
        changed = true;
      }
    }
    if (changed) {
      context.invalidate(Change.CONTROL_FLOW);
      DeadBlocks.deleteUnreachable(context);
    }
    return Change.controlFlowIf(changed);
  }
}
