package dev.bitloom.passes.internal.inline;

import static java.util.Objects.requireNonNull;

import dev.bitloom.analysis.internal.global.CallGraph;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.Type;
import dev.bitloom.passes.internal.fold.ConstantFold;
import dev.bitloom.passes.internal.global.GlobalDce;
import dev.bitloom.passes.internal.manager.Change;
import dev.bitloom.passes.internal.manager.ComponentPass;
import dev.bitloom.passes.internal.manager.FunctionContext;
import dev.bitloom.passes.internal.manager.ModuleContext;
import dev.bitloom.passes.internal.manager.Parameters;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Replaces calls with copies of callees that have been through the pipeline already. */
public final class Inliner implements ComponentPass {
  /** The copies may add up to this many times the module's size, plus the allowance. */
  private static final int MAX_GROWTH = 16;

  private static final int GROWTH_ALLOWANCE = 500_000;

  /** A caller that recurses pays for the callee's frame at every level. */
  private static final int MAX_FRAME_BYTES = 1024;

  private static final int MAX_FRAME_BYTES_WITHOUT_RECURSION = 1 << 16;

  /** Along a chain of calls each body would be copied into all above it, which is quadratic. */
  private static final int MAX_HEIGHT = 48;

  /** The same for callees that cost nothing: each level still adds a frame to every location. */
  private static final int MAX_FREE_HEIGHT = 80;

  /** How often the calls in a copy are weighed again with what their new caller knows. */
  private static final int MAX_DEPTH = 4;

  private final @Nullable Thresholds thresholds;

  private Inliner(@Nullable Thresholds thresholds) {
    this.thresholds = thresholds;
  }

  /** Inlines what is marked {@code alwaysinline}. */
  public static Inliner forced() {
    return new Inliner(null);
  }

  /** Inlines that, and what is cheap or called only once. */
  public static Inliner byCost(Parameters parameters) {
    return parameters.flag("only-mandatory", false)
        ? forced()
        : new Inliner(Thresholds.of(parameters));
  }

  @Override
  public Walk begin(ModuleContext module, CallGraph graph) {
    return new Run(module, graph);
  }

  private record Site(Call call, int depth) {}

  /** The work on one module. */
  private final class Run implements Walk {
    private final ModuleContext module;
    private final CallGraph graph;
    private final UseCounts uses;
    private final Map<IrFunction, Callee> callees = new ConcurrentHashMap<>();

    /** For each function, how many levels of copies it holds. */
    private final Map<IrFunction, Integer> heights = new ConcurrentHashMap<>();

    private final AtomicLong copied = new AtomicLong();
    private final long budget;

    /**
     * What is left of the budget for each function of the wave, beyond a multiple of its own size.
     */
    private long share;

    private int wave;

    Run(ModuleContext module, CallGraph graph) {
      this.module = module;
      this.graph = graph;
      this.uses = new UseCounts(module.module(), module.references());
      this.budget =
          MAX_GROWTH
                  * module.module().functions().stream()
                      .mapToLong(IrFunction::instructionCount)
                      .sum()
              + GROWTH_ALLOWANCE;
      shareOut();
    }

    private void shareOut() {
      int functions =
          wave < graph.waves().size()
              ? graph.waves().get(wave++).stream().mapToInt(List::size).sum()
              : 1;
      share = Math.max(0, budget - copied.get()) / functions;
    }

    @Override
    public Change visit(FunctionContext context) {
      IrFunction caller = context.function();
      ArrayDeque<Site> sites = new ArrayDeque<>();
      addSites(caller.blocks(), 0, sites);
      return Change.controlFlowIf(
          !sites.isEmpty() && !Frame.isPinnedToEntry(caller) && new Caller(context).inline(sites));
    }

    /** The last call is taken first, so that a long block is not moved again and again. */
    private void addSites(List<BasicBlock> blocks, int depth, ArrayDeque<Site> sites) {
      for (BasicBlock block : blocks) {
        for (Instruction at = block.first(); at != null; at = at.next()) {
          if (at instanceof Call call
              && call.calledFunction() != null
              && !call.calledFunction().isDeclaration()) {
            sites.push(new Site(call, depth));
          }
        }
      }
    }

    @Override
    public boolean commit(List<IrFunction> functions) {
      functions.forEach(uses::recount);
      shareOut();
      return false;
    }

    @Override
    public boolean isDead(IrFunction function) {
      return function.linkage().isLocal()
          && function.comdat() == null
          && uses.dead.contains(function);
    }

    @Override
    public boolean end() {
      return GlobalDce.removeUnused(module.module(), uses.dead);
    }

    /** The work on one function. */
    private final class Caller {
      private final FunctionContext context;
      private final IrFunction function;
      private final ConstantFold folder;
      private final Set<BasicBlock> seams = new HashSet<>();

      private @Nullable Type padType;
      private long allowance;

      Caller(FunctionContext context) {
        this.context = context;
        this.function = context.function();
        this.folder = new ConstantFold(function);
        this.padType = Callee.padTypeOf(function);
        this.allowance = share + (long) MAX_GROWTH * function.instructionCount();
      }

      boolean inline(ArrayDeque<Site> sites) {
        for (Site site = sites.poll(); site != null; site = sites.poll()) {
          Callee callee = chosenCallee(site);
          if (callee == null) {
            continue;
          }
          if ((allowance -= callee.instructionCount) < 0) {
            context.note("inlining stopped here, because the module has grown too much");
            break;
          }
          if (seams.isEmpty()) {
            Frame.gatherAllocas(function);
          }
          copied.addAndGet(callee.instructionCount);
          if (callee.instructionCount > 1) {
            heights.merge(function, heights.getOrDefault(callee.function, 0) + 1, Math::max);
          }
          padType = callee.padType != null ? callee.padType : padType;
          List<BasicBlock> body = new Splice(context, site.call, callee).run(seams);
          if (site.depth < MAX_DEPTH && callee.hasCalls) {
            addSites(body, site.depth + 1, sites);
          }
        }
        Splice.close(function, seams);
        return !seams.isEmpty();
      }

      private @Nullable Callee chosenCallee(Site site) {
        Call call = site.call;
        IrFunction target = requireNonNull(call.calledFunction());
        boolean isForced = call.hasFunctionAttribute(AttributeKind.ALWAYS_INLINE);
        if (!isForced && thresholds == null) {
          return null;
        }
        if (!graph.isDoneBefore(target, function) || !ModuleContext.isOptimizable(target)) {
          return refuse(
              site,
              ModuleContext.isOptimizable(target) ? "it is part of a recursion" : "it is optnone");
        }
        Callee callee = callees.computeIfAbsent(target, Callee::new);
        if (!Compatibility.allows(call, callee, isForced) || !callee.suits(padType)) {
          return refuse(
              site,
              call.hasFunctionAttribute(AttributeKind.NO_INLINE)
                  ? "it is noinline"
                  : "its code or attributes do not suit the caller");
        }
        return isForced || thresholds == null
            ? accept(site, callee, "alwaysinline")
            : weigh(site, callee, thresholds);
      }

      private @Nullable Callee weigh(Site site, Callee callee, Thresholds limits) {
        IrFunction target = callee.function;
        boolean mayRecurse =
            !function.hasAttribute(AttributeKind.NO_RECURSE) && graph.isRecursive(function);
        if (callee.hasDynamicAllocas
            || callee.frameBytes
                > (mayRecurse ? MAX_FRAME_BYTES : MAX_FRAME_BYTES_WITHOUT_RECURSION)) {
          return refuse(site, "its frame is too large");
        }
        int threshold = limits.forCall(site.call);
        // Straight code melts into its caller best.
        int straightBonus = threshold / 2;
        int height = heights.getOrDefault(target, 0);
        if (height >= MAX_FREE_HEIGHT) {
          return refuse(site, "it holds too long a chain of inlined calls");
        } else if (height >= MAX_HEIGHT) {
          threshold = straightBonus = 0;
        } else if (site.depth == 0 && target.linkage().isLocal() && uses.isNamedOnce(target)) {
          threshold += Thresholds.ONLY_CALL_BONUS;
        }
        InlineCost model = new InlineCost(site.call, callee, folder);
        int cost = model.upTo(threshold + straightBonus);
        threshold += model.branches() ? 0 : straightBonus;
        if (cost > threshold) {
          return refuse(site, context.wantsRemarks() ? "it costs more than " + threshold : "");
        }
        return accept(
            site,
            callee,
            context.wantsRemarks() ? "cost " + cost + ", threshold " + threshold : "");
      }

      private Callee accept(Site site, Callee callee, String reason) {
        if (context.wantsRemarks()) {
          context.remark(site.call, true, "inlined " + callee.function + " (" + reason + ")");
        }
        return callee;
      }

      private @Nullable Callee refuse(Site site, String reason) {
        if (context.wantsRemarks() && site.depth == 0) {
          context.remark(site.call, false, "did not inline " + site.call.callee() + ": " + reason);
        }
        return null;
      }
    }
  }
}
