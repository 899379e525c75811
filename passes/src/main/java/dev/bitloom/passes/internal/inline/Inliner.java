package dev.bitloom.passes.internal.inline;

import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.internal.cfg.Blocks;
import dev.bitloom.passes.internal.global.GlobalDce;
import dev.bitloom.passes.internal.manager.FunctionContext;
import dev.bitloom.passes.internal.manager.ModuleContext;
import dev.bitloom.passes.internal.manager.ModulePass;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Replaces calls with copies of their callees, callees first. A copy's own calls stay calls. */
public final class Inliner implements ModulePass {
  /** The copies may add up to this many times the module's size, plus the allowance. */
  private static final int MAX_GROWTH = 16;

  private static final int GROWTH_ALLOWANCE = 500_000;

  private final boolean onlyForced;

  private Inliner(boolean onlyForced) {
    this.onlyForced = onlyForced;
  }

  /** Inlines what is marked {@code alwaysinline}. */
  public static Inliner forced() {
    return new Inliner(true);
  }

  /** Inlines that, and what is small or called only once. */
  public static Inliner bySize() {
    return new Inliner(false);
  }

  @Override
  public boolean namesWhatItChanges() {
    return true;
  }

  @Override
  public boolean run(ModuleContext context) {
    return new Run(context).inlineAll();
  }

  /** The work on one module. */
  private final class Run {
    private final ModuleContext module;
    private final CallGraph graph;
    private final Set<IrFunction> finished = new HashSet<>();
    private final Map<IrFunction, Callee> callees = new HashMap<>();
    private final Set<IrFunction> maybeUnused = new HashSet<>();
    private @Nullable Type callerPadType;
    private long budget;
    private boolean changed;

    Run(ModuleContext module) {
      this.module = module;
      this.graph = new CallGraph(module.module());
      this.budget = MAX_GROWTH * graph.instructionCount() + GROWTH_ALLOWANCE;
    }

    boolean inlineAll() {
      for (IrFunction function : graph.calleesFirst()) {
        if (ModuleContext.isOptimizable(function)) {
          FunctionContext context = module.start(function);
          inlineInto(context);
          module.finish(context);
          finished.add(function);
        }
      }
      GlobalDce.removeUnused(module.module(), maybeUnused);
      return changed;
    }

    /** Last call first and seams afterwards, so that a long block is not moved again and again. */
    private void inlineInto(FunctionContext context) {
      List<Call> calls = graph.callsIn(context.function());
      if (calls.isEmpty() || Frame.isPinnedToEntry(context.function())) {
        return;
      }
      Set<BasicBlock> seams = new HashSet<>();
      callerPadType = Callee.padTypeOf(context.function());
      for (int i = calls.size() - 1; i >= 0; i--) {
        Callee callee = chosenCallee(calls.get(i));
        if (callee != null && budget > 0) {
          if (seams.isEmpty()) {
            Frame.gatherAllocas(context.function());
          }
          budget -= callee.instructionCount;
          new Splice(context, calls.get(i), callee).run(seams);
          changed = true;
          callerPadType = callee.padType != null ? callee.padType : callerPadType;
          if (callee.function.linkage().isDiscardable()) {
            maybeUnused.add(callee.function);
          }
          if (budget <= 0) {
            context.note("inlining stopped here, because the module has grown too much");
          }
        }
      }
      if (!seams.isEmpty()) {
        close(seams, context.function());
        module.changed(context.function());
      }
    }

    private void close(Set<BasicBlock> seams, IrFunction function) {
      for (BasicBlock block : function) {
        BasicBlock before = seams.contains(block) ? block.singlePredecessor() : null;
        if (before != null && before != block && Blocks.isJump(before.terminator())) {
          Blocks.mergeIntoPredecessor(block);
        }
      }
    }

    private @Nullable Callee chosenCallee(Call call) {
      IrFunction function = call.calledFunction();
      boolean isForced = call.hasFunctionAttribute(AttributeKind.ALWAYS_INLINE);
      if (function == null || !finished.contains(function) || (onlyForced && !isForced)) {
        return null;
      }
      Callee callee = callees.computeIfAbsent(function, Callee::new);
      return (isForced || SizeModel.isWorthIt(call, callee, graph.isCalledOnlyOnce(function)))
              && (callee.padType == null
                  || callerPadType == null
                  || callee.padType == callerPadType)
              && Compatibility.allows(call, callee, isForced)
          ? callee
          : null;
    }
  }
}
