package dev.bitloom.passes.internal.lower;

import dev.bitloom.convert.internal.down.Lowering;
import dev.bitloom.passes.internal.manager.ModuleContext;
import dev.bitloom.passes.internal.manager.ModulePass;

/** Gives the converter's expansions to tools that know few intrinsics. */
public final class LowerIntrinsics implements ModulePass {
  @Override
  public boolean run(ModuleContext context) {
    return Lowering.expandIntrinsics(context.module());
  }
}
