package dev.bitloom.passes.internal.cse;

import dev.bitloom.analysis.internal.value.Effects;
import dev.bitloom.analysis.internal.value.Permissions;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.MemoryAccess;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Phi;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.cfg.ControlFlowGraph;
import dev.bitloom.ir.internal.cfg.DominatorTree;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.passes.internal.edit.Calls;
import dev.bitloom.passes.internal.edit.DebugSalvage;
import dev.bitloom.passes.internal.edit.Leftovers;
import dev.bitloom.passes.internal.edit.Merging;
import dev.bitloom.passes.internal.instcombine.Simplifier;
import dev.bitloom.passes.internal.manager.FunctionContext;
import org.jspecify.annotations.Nullable;

/** The walk of {@code early-cse}, which {@code gvn} takes too. */
final class DominatorWalk {
  private final FunctionContext context;
  private final DominatorTree tree;
  private final Simplifier simplifier;
  private final Operations operations = new Operations();
  private final KnownMemory memory;
  private final Equalities equalities;
  private final int effort;
  private final boolean isThorough;
  private final Leftovers leftovers = new Leftovers();
  private final boolean mayChangeThreads;

  /** The block's latest store, if nothing since could have seen it. */
  private @Nullable MemoryAccess unseenStore;

  private boolean changed;

  /**
   * With {@code isThorough}, what a branch implies of other values than its condition is used too,
   * and equal phis are merged.
   */
  DominatorWalk(FunctionContext context, int effort, boolean isThorough) {
    this.context = context;
    this.tree = context.dominators();
    this.simplifier = new Simplifier(context);

    this.effort = effort;
    this.isThorough = isThorough;
    this.memory = new KnownMemory(context, effort);
    this.equalities = new Equalities(tree, isThorough);
    this.mayChangeThreads = Permissions.maySuspend(context.function());
  }

  boolean walk() {
    ControlFlowGraph graph = tree.graph();
    for (int place = 0; place < graph.reachableCount(); place++) {
      BasicBlock block = graph.block(tree.preOrder(place));
      equalities.enter(block);
      simplifier.enter(block);
      unseenStore = null;
      for (Instruction instruction = block.first(), next; instruction != null; instruction = next) {
        next = instruction.next();
        visit(instruction);
      }
      if (equalities.applyToPhisAfter(block)) {
        noteChange();
      }
    }
    leftovers.sweep();
    return changed;
  }

  private void visit(Instruction instruction) {
    if (!(instruction instanceof Phi) && equalities.applyTo(instruction)) {
      noteChange();
    }
    Value simpler =
        simplifier.isNew(instruction) && instruction.hasUses()
            ? simplifier.simplify(instruction)
            : null;
    if (simpler == null && isThorough && instruction instanceof Phi phi) {
      simpler = Merging.earlierTwin(phi);
    }
    if (simpler != null) {
      instruction.replaceAllUsesWith(simpler);
      noteChange();
    }
    if (Effects.isTriviallyDead(instruction)) {
      erase(instruction);
    } else if (instruction.opcode() == Opcode.STORE && ((MemoryAccess) instruction).isSimple()) {
      visitStore((MemoryAccess) instruction);
    } else if (!(instruction.opcode() == Opcode.LOAD
        ? forward((MemoryAccess) instruction)
        : reuse(instruction))) {
      if (Intrinsic.of(instruction) == Intrinsic.ASSUME) {
        equalities.learn(instruction.operand(0), true, instruction.block());
      }
      if (Effects.mayRead(instruction) || Effects.hasSideEffects(instruction)) {
        unseenStore = null;
      }
    }
  }

  private void noteChange() {
    changed = true;
    simplifier.forget();
  }

  private void erase(Instruction instruction) {
    DebugSalvage.salvage(instruction, context.layout());
    instruction.erase();
    leftovers.addOperandsOf(instruction);
    noteChange();
  }

  private void visitStore(MemoryAccess store) {
    Instruction holder = memory.holderOf(store);
    if (holder != null && Merging.canMerge(holder, store)) {
      Merging.absorbLater(holder, store);
      erase(store);
      return;
    }
    if (unseenStore != null
        && unseenStore.pointer() == store.pointer()
        && unseenStore.accessType() == store.accessType()) {
      erase(unseenStore);
    }
    unseenStore = store;
    memory.noteInvariant(store);
  }

  private boolean forward(MemoryAccess load) {
    KnownMemory.Source source = load.isSimple() ? memory.sourceOf(load) : null;
    if (source == null) {
      if (load.isUnordered()) {
        memory.noteLoad(load);
        memory.noteInvariant(load);
      }
      return false;
    }
    load.replaceAllUsesWith(KnownMemory.take(source, load));
    erase(load);
    return true;
  }

  /** Replaces an instruction with an earlier equal, or else remembers it. */
  private boolean reuse(Instruction instruction) {
    if (instruction instanceof Call call
        ? mayChangeThreads || !Calls.isRepeatable(call)
        : !Effects.isPure(instruction.opcode())) {
      return false;
    }
    Instruction earlier = operations.find(instruction);
    if (earlier == null
        || !earlier.isAttached()
        || !isStillGood(earlier, instruction)
        || !Merging.canMerge(earlier, instruction)) {
      operations.put(instruction);
      return false;
    }
    Merging.absorb(earlier, instruction);
    instruction.replaceAllUsesWith(earlier);
    erase(instruction);
    return true;
  }

  private boolean isStillGood(Instruction earlier, Instruction later) {
    if (!(later instanceof Call call)) {
      return tree.dominates(earlier.block(), later.block());
    }
    // A convergent call depends on which threads are with it, and that changes between blocks.
    if (call.hasFunctionAttribute(AttributeKind.CONVERGENT)
        ? earlier.block() != later.block()
        : !tree.dominates(earlier.block(), later.block())) {
      return false;
    }
    return !Effects.mayRead(call)
        || context
            .memory()
            .isAtOrBefore(
                context
                    .memory()
                    .clobber(
                        context.memory().before(call),
                        (write, join) -> context.aliases().mayModifyInputsOf(write, call, join),
                        effort),
                earlier);
  }
}
