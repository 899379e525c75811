package dev.bitloom.passes;

import dev.bitloom.ir.IrFunction;
import dev.bitloom.passes.internal.manager.Inspection;
import dev.bitloom.passes.internal.manager.ModuleContext;
import dev.bitloom.passes.internal.manager.ModulePass;
import dev.bitloom.passes.internal.manager.PassManager;
import java.util.List;

/** A user's pass, verified at once so that the passes after it are not blamed for its faults. */
final class CheckedPass implements ModulePass {
  private final CustomPass pass;

  CheckedPass(CustomPass pass) {
    this.pass = pass;
  }

  @Override
  public boolean run(ModuleContext context) {
    boolean changed =
        pass instanceof CustomFunctionPass each
            ? runOnFunctions(each, context)
            : pass.run(context.module());
    context.invalidate();
    for (IrFunction function : context.module().functions()) {
      PassManager.tidy(function);
    }
    Inspection.check(context.module(), "the custom pass " + pass.name());
    return changed;
  }

  private static boolean runOnFunctions(CustomFunctionPass pass, ModuleContext module) {
    List<IrFunction> functions =
        module.module().functions().stream()
            .filter(function -> !function.isDeclaration())
            .filter(function -> pass.runsOnOptNone() || ModuleContext.isOptimizable(function))
            .toList();
    return module.runFrozen(
        pass.name(),
        functions,
        context -> pass.run(context.function(), new FunctionPassContext(context)));
  }
}
