package dev.bitloom.passes.internal.manager;

import dev.bitloom.analysis.internal.global.CallGraph;
import dev.bitloom.analysis.internal.global.References;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.internal.Internals;
import dev.bitloom.ir.internal.Parallel;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One module on its way through a pipeline. */
public final class ModuleContext {
  private final IrModule module;
  private final Settings options;
  private final Consumer<String> notes;
  final PendingGlobals pending;
  private final Map<IrFunction, Settled> settled = new HashMap<>();
  private long rewrites;
  private @Nullable References references;
  private @Nullable CallGraph callGraph;

  /** The steps of the pipeline's top level, which the manager itself inspects. */
  final Set<Step> topSteps = Collections.newSetFromMap(new IdentityHashMap<>());

  ModuleContext(IrModule module, Settings options, Consumer<String> notes) {
    this.module = module;
    this.options = options;
    this.notes = notes;
    this.pending = new PendingGlobals(module);
  }

  /** A context for an edit that no pipeline makes. */
  public static ModuleContext outsidePipeline(IrModule module) {
    return new ModuleContext(module, Settings.PLAIN, note -> {});
  }

  public IrModule module() {
    return module;
  }

  public Settings options() {
    return options;
  }

  /**
   * Who mentions each global, as the module stood when the running pass began or last called {@link
   * #invalidate}.
   */
  public References references() {
    if (references == null) {
      references = new References(module);
    }
    return references;
  }

  public CallGraph callGraph() {
    if (callGraph == null) {
      callGraph = new CallGraph(module);
    }
    return callGraph;
  }

  /**
   * Drops the analyses of the module. The manager does so after each pass that changed anything.
   */
  public void invalidate() {
    references = null;
    callGraph = null;
  }

  boolean isNested(Step step) {
    return !topSteps.contains(step);
  }

  /** How many functions may go through some steps at once. */
  int threadsFor(List<Step> steps) {
    return options.isSequential() || inspectsNested(steps) ? 1 : options.threads();
  }

  private boolean inspectsNested(List<Step> steps) {
    for (Step step : steps) {
      if ((isNested(step) && options.inspects(step.name()))
          || (step.pass() instanceof Group group && inspectsNested(group.steps()))) {
        return true;
      }
    }
    return false;
  }

  void charge(Step step, long start) {
    Counters statistics = options.statistics();
    if (statistics != null && !(step.pass() instanceof Group)) {
      statistics.addTime(step.name(), System.nanoTime() - start);
    }
  }

  /** Whether passes may change a function. */
  public static boolean isOptimizable(IrFunction function) {
    return !function.isDeclaration() && !function.hasAttribute(AttributeKind.OPT_NONE);
  }

  /** A context for working on one function, which {@link #finish} must be given afterwards. */
  public FunctionContext start(IrFunction function) {
    Settled passes = settled.get(function);
    if (passes == null) {
      passes = new Settled();
      settled.put(function, passes);
    }
    return new FunctionContext(this, function, passes);
  }

  /**
   * Runs a user's pass on some definitions in parallel, and returns whether it changed any. The
   * module refuses new globals meanwhile, so that a mistake is an error and not a race.
   */
  public boolean runFrozen(
      String pass, List<IrFunction> functions, java.util.function.Predicate<FunctionContext> work) {
    List<FunctionContext> contexts = functions.stream().map(this::start).toList();
    AtomicBoolean changed = new AtomicBoolean();
    Internals.ir().setFrozen(module, true);
    try {
      Parallel.forEach(
          contexts,
          threadsFor(List.of()),
          context -> {
            context.pass = pass;
            if (work.test(context)) {
              changed.set(true);
            }
          });
    } finally {
      Internals.ir().setFrozen(module, false);
    }
    contexts.forEach(this::finish);
    return changed.get();
  }

  /** Says that function passes may find something new in a function. */
  public void changed(IrFunction function) {
    Settled passes = settled.get(function);
    if (passes != null) {
      passes.clear();
    }
  }

  void changedAnywhere() {
    settled.values().forEach(Settled::clear);
  }

  /** Adds to the module what the work on a function asked for. No worker may be running. */
  public void finish(FunctionContext function) {
    pending.commit(function.wantedGlobals);
    function.notes.forEach(notes);
    function.notes.clear();
    if (options.remarks() != null) {
      function.remarks.forEach(options.remarks());
    }
    function.remarks.clear();
  }

  /**
   * Whether the limit on rewrites allows one more. There is one thread whenever there is a limit.
   */
  public boolean mayRewrite() {
    return rewrites < options.rewriteLimit();
  }

  /** Counts a rewrite against the limit, and returns its number from 1. */
  public long countRewrite() {
    return ++rewrites;
  }
}
