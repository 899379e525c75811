package dev.bitloom.passes.internal.manager;

import dev.bitloom.ir.IrFunction;
import dev.bitloom.passes.CustomPass;

/** A user's pass, verified at once so that the passes after it are not blamed for its faults. */
public final class CheckedPass implements ModulePass {
  private final CustomPass pass;

  public CheckedPass(CustomPass pass) {
    this.pass = pass;
  }

  @Override
  public boolean run(ModuleContext context) {
    boolean changed = pass.run(context.module());
    for (IrFunction function : context.module().functions()) {
      PassManager.tidy(function);
    }
    Inspection.check(context.module(), "the custom pass " + pass.name());
    return changed;
  }
}
