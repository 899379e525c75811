package dev.bitloom.passes.internal.manager;

import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.internal.Feature;
import dev.bitloom.ir.internal.Internals;
import dev.bitloom.ir.internal.Parallel;
import dev.bitloom.ir.internal.debug.DebugIntrinsics;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * Runs steps over one module. Each function goes through a whole run of consecutive function passes
 * while it is in the cache, and different functions do so in parallel.
 */
public final class PassManager {
  private final IrModule module;
  private final Settings options;
  private final ModuleContext context;
  private final Consumer<String> notes;
  private volatile boolean changed;

  private PassManager(IrModule module, Settings options, Consumer<String> notes) {
    this.module = module;
    this.options = options;
    this.notes = notes;
    this.context = new ModuleContext(module, options, notes);
  }

  /** Returns whether any pass changed the module. */
  public static boolean run(
      List<Step> steps, IrModule module, Settings options, Consumer<String> notes) {
    PassManager manager = new PassManager(module, options, notes);
    module.loadBodies();
    boolean hadDebugCalls =
        DebugIntrinsics.areDeclaredIn(module) && !Feature.DEBUG_RECORDS.isIn(module.release());
    DebugIntrinsics.toRecords(module);
    manager.context.topSteps.addAll(steps);
    manager.runAll(steps);
    if (hadDebugCalls) {
      DebugIntrinsics.toCalls(module);
    }
    manager.explainIdleness();
    return manager.changed;
  }

  private void runAll(List<Step> steps) {
    for (int start = 0, end; start < steps.size(); start = end) {
      end = start + 1;
      if (steps.get(start).pass() instanceof ModulePass pass) {
        runOnModule(steps.get(start), pass);
      } else {
        while (end < steps.size()
            && steps.get(end).pass() instanceof FunctionPass
            && !options.inspects(steps.get(end - 1).name())) {
          end++;
        }
        runOnFunctions(steps.subList(start, end));
      }
      if (options.inspects(steps.get(end - 1).name())) {
        Inspection.after(steps.get(end - 1), module, options);
      }
    }
  }

  private void runOnModule(Step step, ModulePass pass) {
    long start = System.nanoTime();
    if (!pass.namesWhatItChanges()) {
      context.changedAnywhere();
    }
    if (pass.run(context)) {
      changed = true;
      context.invalidate();
      for (IrFunction function : module.functions()) {
        tidy(function);
      }
    }
    context.charge(step, start);
  }

  private void runOnFunctions(List<Step> steps) {
    List<FunctionContext> functions = new ArrayList<>();
    for (IrFunction function : module.functions()) {
      if (ModuleContext.isOptimizable(function)) {
        functions.add(context.start(function));
      }
    }
    Parallel.forEach(
        functions, context.threadsFor(steps), function -> runOnFunction(steps, function));
    for (FunctionContext function : functions) {
      context.finish(function);
    }
    context.invalidate();
  }

  private void runOnFunction(List<Step> steps, FunctionContext function) {
    Change total = Change.NONE;
    for (Step step : steps) {
      total = total.and(function.run(step));
    }
    // The context outlives this call, and its analyses should not.
    function.invalidate(Change.CONTROL_FLOW);
    if (total == Change.NONE) {
      Internals.ir().releaseUses(function.function());
    } else {
      changed = true;
      tidy(function.function());
    }
  }

  public static void tidy(IrFunction function) {
    if (!function.isDeclaration()) {
      function.makeNamesUnique();
      Internals.ir().releaseUses(function);
    }
  }

  private void explainIdleness() {
    int skipped = 0;
    for (IrFunction function : module.functions()) {
      skipped += function.hasAttribute(AttributeKind.OPT_NONE) && !function.isDeclaration() ? 1 : 0;
    }
    if (skipped > 0 && !changed) {
      notes.accept(
          "nothing changed: "
              + skipped
              + (skipped == 1 ? " function is" : " functions are")
              + " marked optnone, as by clang -O0; compile with -Xclang -disable-O0-optnone");
    }
  }
}
