package dev.bitloom.passes.internal.manager;

import dev.bitloom.analysis.internal.global.CallGraph;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.LocalValue;
import dev.bitloom.ir.internal.Parallel;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;

/** {@code cgscc(...)}: each function goes through all the steps before its callers do. */
public final class ComponentGroup implements ModulePass, Group {
  private final List<Step> steps;
  private final int repeats;

  /**
   * The steps run up to {@code repeats} times more in a function where they made an indirect call
   * direct.
   */
  public ComponentGroup(List<Step> steps, int repeats) {
    this.steps = steps;
    this.repeats = repeats;
  }

  @Override
  public List<Step> steps() {
    return steps;
  }

  @Override
  public boolean namesWhatItChanges() {
    return true;
  }

  @Override
  public boolean run(ModuleContext module) {
    CallGraph graph = module.callGraph();
    Map<Step, ComponentPass.Walk> walks = new LinkedHashMap<>();
    for (Step step : steps) {
      if (step.pass() instanceof ComponentPass pass) {
        walks.putIfAbsent(step, pass.begin(module, graph));
      }
    }
    AtomicBoolean changed = new AtomicBoolean();
    for (List<List<IrFunction>> wave : graph.waves()) {
      List<List<FunctionContext>> components = new ArrayList<>();
      List<IrFunction> functions = new ArrayList<>();
      for (List<IrFunction> members : wave) {
        List<FunctionContext> component = new ArrayList<>();
        for (IrFunction function : members) {
          if (ModuleContext.isOptimizable(function)
              && walks.values().stream().noneMatch(walk -> walk.isDead(function))) {
            component.add(module.start(function));
            functions.add(function);
          }
        }
        components.add(component);
      }
      Parallel.forEach(
          components,
          module.threadsFor(steps),
          component -> {
            if (runOn(component, walks)) {
              changed.set(true);
            }
          });
      components.forEach(component -> component.forEach(module::finish));
      for (ComponentPass.Walk walk : walks.values()) {
        if (walk.commit(functions)) {
          changed.set(true);
        }
      }
    }
    for (ComponentPass.Walk walk : walks.values()) {
      if (walk.end()) {
        changed.set(true);
      }
    }
    return changed.get();
  }

  private boolean runOn(List<FunctionContext> component, Map<Step, ComponentPass.Walk> walks) {
    boolean changed = false;
    for (FunctionContext function : component) {
      changed |= runOn(function, walks);
      function.invalidate(Change.CONTROL_FLOW);
    }
    for (ComponentPass.Walk walk : walks.values()) {
      walk.finish(component);
    }
    for (FunctionContext function : component) {
      // Other threads are about to read the body, so nothing in it may be left to be made on first
      // need.
      function.function().arguments();
      function.invalidate(Change.CONTROL_FLOW);
      PassManager.tidy(function.function());
    }
    return changed;
  }

  private boolean runOn(FunctionContext function, Map<Step, ComponentPass.Walk> walks) {
    boolean changed = false;
    List<Call> indirect = List.of();
    for (int round = 0; round == 0 || (round <= repeats && anyIsDirect(indirect)); round++) {
      for (Step step : steps) {
        ComponentPass.Walk walk = walks.get(step);
        Change change = walk == null ? function.run(step) : function.perform(step, walk::visit);
        changed |= change != Change.NONE;
        if (walk != null && change != Change.NONE) {
          function.settled.clear();
        }
        if (step == steps.get(0) && repeats > 0) {
          indirect = indirectCalls(function.function());
        }
      }
    }
    return changed;
  }

  private static List<Call> indirectCalls(IrFunction function) {
    List<Call> calls = new ArrayList<>();
    for (BasicBlock block = function.firstBlock(); block != null; block = block.next()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        if (at instanceof Call call && call.callee() instanceof LocalValue) {
          calls.add(call);
        }
      }
    }
    return calls;
  }

  private static boolean anyIsDirect(List<Call> calls) {
    return calls.stream()
        .anyMatch(
            call ->
                call.isAttached()
                    && call.callee() instanceof IrFunction callee
                    && !callee.isDeclaration());
  }
}
