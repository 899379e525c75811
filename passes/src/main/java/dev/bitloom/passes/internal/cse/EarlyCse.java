package dev.bitloom.passes.internal.cse;

import dev.bitloom.analysis.internal.value.Effects;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.DataLayout;
import dev.bitloom.ir.InlineAsm;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.MemoryAccess;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Phi;
import dev.bitloom.ir.TypeKind;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.cfg.ControlFlowGraph;
import dev.bitloom.ir.internal.cfg.DominatorTree;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.passes.internal.combine.Simplifier;
import dev.bitloom.passes.internal.edit.DebugSalvage;
import dev.bitloom.passes.internal.edit.Leftovers;
import dev.bitloom.passes.internal.edit.Merging;
import dev.bitloom.passes.internal.manager.Change;
import dev.bitloom.passes.internal.manager.FunctionContext;
import dev.bitloom.passes.internal.manager.FunctionPass;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One walk down the dominator tree that simplifies instructions, and reuses earlier operations,
 * loaded and stored values, and the outcomes of branches.
 */
public final class EarlyCse implements FunctionPass {
  @Override
  public boolean simplifies() {
    return true;
  }

  @Override
  public Change run(FunctionContext context) {
    return new Run(context).walk() ? Change.INSTRUCTIONS : Change.NONE;
  }

  /** A condition has this value in the blocks that {@code scope} dominates. */
  private record Outcome(BasicBlock scope, Constant value) {}

  /** The work on one function. */
  private static final class Run {
    private final DataLayout layout;
    private final DominatorTree tree;
    private final Simplifier simplifier;
    private final Operations operations;
    private final KnownMemory memory;
    private final Leftovers leftovers = new Leftovers();
    private final Map<Value, Outcome> outcomes = new HashMap<>();
    private final boolean mayChangeThreads;

    /** The block's latest store, if nothing since could have seen it. */
    private @Nullable MemoryAccess unseenStore;

    private final boolean wasSimplified;
    private boolean changed;

    Run(FunctionContext context) {
      IrFunction function = context.function();
      this.layout = context.layout();
      this.tree = context.dominators();
      this.simplifier = new Simplifier(context);
      this.wasSimplified = context.isSimplified();
      this.operations = new Operations();
      this.memory = new KnownMemory(tree, layout);
      this.mayChangeThreads =
          function.hasAttribute(AttributeKind.PRESPLIT_COROUTINE)
              || function.attributes().function().has("coroutine.presplit");
    }

    boolean walk() {
      ControlFlowGraph graph = tree.graph();
      for (int place = 0; place < graph.reachableCount(); place++) {
        int node = tree.preOrder(place);
        BasicBlock block = graph.block(node);
        if (graph.predecessorCount(node) == 1) {
          Instruction edge = graph.block(graph.predecessor(node, 0)).terminator();
          if (edge.isConditionalBranch()) {
            learn(edge.operand(0), edge.successor(0) == block, block);
          }
        }
        memory.enter(node);
        unseenStore = null;
        for (Instruction instruction = block.first(), next;
            instruction != null;
            instruction = next) {
          next = instruction.next();
          visit(instruction);
        }
        memory.leave(node);
      }
      leftovers.sweep();
      return changed;
    }

    private void learn(Value condition, boolean truth, BasicBlock scope) {
      if (!(condition instanceof Constant)) {
        outcomes.put(condition, new Outcome(scope, Constants.bool(condition.type(), truth)));
      }
    }

    private void applyOutcomes(Instruction instruction) {
      for (int i = 0; i < instruction.operandCount(); i++) {
        Outcome outcome =
            instruction.operand(i).type().isInteger(1)
                ? outcomes.get(instruction.operand(i))
                : null;
        if (outcome != null && tree.dominates(outcome.scope, instruction.block())) {
          instruction.setOperand(i, outcome.value);
          noteChange();
        }
      }
    }

    private void visit(Instruction instruction) {
      if (!(instruction instanceof Phi)) {
        applyOutcomes(instruction);
      }
      Value simpler =
          (changed || !wasSimplified) && instruction.hasUses()
              ? simplifier.simplify(instruction)
              : null;
      if (simpler != null) {
        instruction.replaceAllUsesWith(simpler);
        noteChange();
      }
      if (Effects.isTriviallyDead(instruction)) {
        erase(instruction);
      } else if (instruction.opcode() == Opcode.STORE && ((MemoryAccess) instruction).isSimple()) {
        visitStore((MemoryAccess) instruction);
      } else if (!reuse(instruction)) {
        if (instruction instanceof Call call && Intrinsic.of(call) == Intrinsic.ASSUME) {
          learn(call.argument(0), true, call.block());
        } else if (Effects.mayWrite(instruction)) {
          memory.noteWrite(instruction);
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
      DebugSalvage.salvage(instruction, layout);
      instruction.erase();
      leftovers.addOperandsOf(instruction);
      noteChange();
    }

    private void visitStore(MemoryAccess store) {
      MemoryAccess holder = memory.holderOf(store);
      if (holder != null) {
        Merging.absorbLater(holder, store);
        erase(store);
        return;
      }
      if (unseenStore != null
          && unseenStore.pointer() == store.pointer()
          && unseenStore.accessType() == store.accessType()) {
        erase(unseenStore);
      }
      memory.noteStore(store);
      unseenStore = store;
    }

    /** Replaces an instruction with an earlier equal, or else remembers it. */
    private boolean reuse(Instruction instruction) {
      Instruction earlier = null;
      if (instruction.opcode() == Opcode.LOAD && ((MemoryAccess) instruction).isSimple()) {
        earlier = memory.sourceOf((MemoryAccess) instruction);
      } else if (instruction instanceof Call call
          ? isRepeatable(call)
          : Effects.isPure(instruction.opcode())) {
        earlier = operations.find(instruction);
        if (earlier == null || !isStillGood(earlier, instruction)) {
          earlier = null;
          operations.put(instruction);
          memory.noteReader(instruction);
        }
      }
      if (earlier == null || !Merging.canMerge(earlier, instruction)) {
        return false;
      }
      if (earlier instanceof MemoryAccess access) {
        Merging.absorbLater(access, (MemoryAccess) instruction);
      } else {
        Merging.absorb(earlier, instruction);
      }
      instruction.replaceAllUsesWith(KnownMemory.valueOf(earlier));
      erase(instruction);
      return true;
    }

    private boolean isRepeatable(Call call) {
      return call.opcode() == Opcode.CALL
          && !mayChangeThreads
          && !call.memoryEffects().mayWrite()
          && !call.type().isVoid()
          && call.type().kind() != TypeKind.TOKEN
          && call.tailKind() != Call.TailKind.MUSTTAIL
          && !call.hasBundles()
          && !call.hasResultAttribute(AttributeKind.NO_ALIAS)
          && !call.hasFunctionAttribute(AttributeKind.NO_MERGE)
          && !call.hasFunctionAttribute(AttributeKind.STRICT_FP)
          && !call.hasFunctionAttribute(AttributeKind.RETURNS_TWICE)
          && !(call.callee() instanceof InlineAsm asm && asm.hasOption(InlineAsm.SIDE_EFFECT));
    }

    private boolean isStillGood(Instruction earlier, Instruction later) {
      if (!(later instanceof Call call)) {
        return tree.dominates(earlier.block(), later.block());
      }
      // A convergent call depends on which threads are with it, and that changes between blocks.
      return (call.hasFunctionAttribute(AttributeKind.CONVERGENT)
              ? earlier.block() == later.block()
              : tree.dominates(earlier.block(), later.block()))
          && (!Effects.mayRead(call) || memory.isUnchangedSince(earlier));
    }
  }
}
