package dev.bitloom.passes.internal.manager;

import dev.bitloom.analysis.internal.control.Loops;
import dev.bitloom.analysis.internal.control.PostDominators;
import dev.bitloom.analysis.internal.memory.AliasAnalysis;
import dev.bitloom.analysis.internal.memory.MemorySsa;
import dev.bitloom.analysis.internal.value.ValueFacts;
import dev.bitloom.ir.ByteStrings;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.DataLayout;
import dev.bitloom.ir.FunctionType;
import dev.bitloom.ir.GlobalValue;
import dev.bitloom.ir.GlobalVariable;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.Linkage;
import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.Release;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.internal.cfg.DominatorTree;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.passes.remark.Remark;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One function on its way through consecutive passes: its cached analyses, and what it wants added
 * to the module. Those additions, like its notes, take effect later and in the order of the
 * functions, so that the output does not depend on threads.
 */
public final class FunctionContext {
  private final ModuleContext module;
  private final IrFunction function;
  final List<GlobalValue> wantedGlobals = new ArrayList<>();
  final List<String> notes = new ArrayList<>();
  final Settled settled;
  final List<Remark> remarks = new ArrayList<>();

  /** The name of the running pass. */
  String pass = "";

  private @Nullable DominatorTree dominators;
  private @Nullable PostDominators postDominators;
  private @Nullable Loops loops;
  private @Nullable AliasAnalysis aliases;
  private @Nullable MemorySsa memory;

  private boolean reachedFixpoint;

  FunctionContext(ModuleContext module, IrFunction function, Settled settled) {
    this.settled = settled;
    this.module = module;
    this.function = function;
  }

  public ModuleContext module() {
    return module;
  }

  public IrFunction function() {
    return function;
  }

  public DataLayout layout() {
    return function.module().dataLayout();
  }

  public Release release() {
    return function.context().release();
  }

  /**
   * Whether the rules of {@code instsimplify} have been tried on the function as the pass found it.
   */
  public boolean isSimplified() {
    return settled.isSimplified();
  }

  public Visits visits() {
    return settled.visits;
  }

  /** The dominator tree, made on first need and kept until the control flow changes. */
  public DominatorTree dominators() {
    if (dominators == null) {
      dominators = DominatorTree.of(function);
    }
    return dominators;
  }

  @Nullable DominatorTree cachedDominators() {
    return dominators;
  }

  public PostDominators postDominators() {
    if (postDominators == null) {
      postDominators = new PostDominators(dominators().graph());
    }
    return postDominators;
  }

  public Loops loops() {
    if (loops == null) {
      loops = new Loops(dominators());
    }
    return loops;
  }

  public AliasAnalysis aliases() {
    if (aliases == null) {
      aliases = new AliasAnalysis(function, this::dominators);
    }
    return aliases;
  }

  public MemorySsa memory() {
    if (memory == null) {
      memory = new MemorySsa(function, dominators(), aliases());
    }
    return memory;
  }

  /** A new asker of questions about values, which remembers nothing until it is told to. */
  public ValueFacts facts() {
    return new ValueFacts(function, this::dominators);
  }

  /** Drops the analyses that a change breaks. The manager does so after each pass. */
  public void invalidate(Change change) {
    dominators = change.preserves(Analysis.DOMINATORS) ? dominators : null;
    postDominators = change.preserves(Analysis.POST_DOMINATORS) ? postDominators : null;
    loops = change.preserves(Analysis.LOOPS) ? loops : null;
    aliases = change.preserves(Analysis.ALIASES) ? aliases : null;
    memory = change.preserves(Analysis.MEMORY_SSA) ? memory : null;
  }

  /** Says that the running pass has looked everywhere since its last change, and found nothing. */
  public void noteFixpoint() {
    reachedFixpoint = true;
  }

  /** Runs a function pass, unless it is known to have nothing to do. */
  public Change run(Step step) {
    if (settled.includes(step)) {
      return Change.NONE;
    }
    reachedFixpoint = false;
    Change change = perform(step, (FunctionPass) step.pass());
    settled.record(step, change, reachedFixpoint);
    return change;
  }

  /** Does some of a step's work, with its timing, invalidation, audit and inspection. */
  public Change perform(Step step, FunctionPass work) {
    long start = System.nanoTime();
    Audit audit = Audit.IS_ON ? new Audit(this) : null;
    pass = step.name();
    Change change = work.run(this);
    invalidate(change);
    if (audit != null) {
      audit.check(step.name(), change);
    }
    module.charge(step, start);
    if (change != Change.NONE && module.isNested(step) && module.options().inspects(step.name())) {
      module.finish(this);
      function.makeNamesUnique();
      Inspection.after(step, function, module.options());
    }
    return change;
  }

  /** Whether anyone listens to {@link #remark}, so that it is worth making its message. */
  public boolean wantsRemarks() {
    return module.options().remarks() != null;
  }

  /** Says what the running pass did at an instruction, or why it did not. */
  public void remark(Instruction place, boolean isDone, String message) {
    if (!wantsRemarks()) {
      return;
    }
    MdNode location = place.debugLocation();
    MdNode scope = location == null ? null : location.node("scope");
    MdNode file = scope == null ? null : scope.node("file");
    String path = file == null ? null : file.string("filename");
    remarks.add(
        new Remark(
            pass,
            isDone,
            ByteStrings.identifier(function.name()),
            path == null ? "" : ByteStrings.toText(path),
            location == null ? 0 : (int) location.number("line"),
            location == null ? 0 : (int) location.number("column"),
            message));
  }

  /** The declaration of an intrinsic that the release has. */
  public IrFunction intrinsic(Intrinsic intrinsic, Type... overloads) {
    return wanted(module.pending.intrinsic(intrinsic, overloads));
  }

  /** The external function with this name and type; null if the name means something else. */
  public @Nullable IrFunction externalFunction(String name, FunctionType type) {
    IrFunction declaration = module.pending.externalFunction(name, type);
    return declaration == null ? null : wanted(declaration);
  }

  /** A new private constant that holds these bytes and a terminating zero. */
  public GlobalVariable cString(String bytes) {
    return wanted(module.pending.cString(bytes));
  }

  /**
   * A new private constant whose address does not matter. Its name gets a number if it is taken.
   */
  public GlobalVariable constant(String name, Constant contents) {
    GlobalVariable variable =
        new GlobalVariable(
            function.module(), name, contents.type(), layout().globalsAddressSpace());
    variable.setLinkage(Linkage.PRIVATE);
    variable.setUnnamedAddress(GlobalValue.UnnamedAddress.UNNAMED_ADDR);
    variable.setConstant(true);
    variable.setInitializer(contents);
    variable.setAlignment(layout().abiAlignment(contents.type()));
    return wanted(variable);
  }

  private <G extends GlobalValue> G wanted(G global) {
    if (!global.isAttached()) {
      wantedGlobals.add(global);
    }
    return global;
  }

  /** Tells the user something about this function. */
  public void note(String text) {
    notes.add("function @" + ByteStrings.identifier(function.name()) + ": " + text);
  }
}
