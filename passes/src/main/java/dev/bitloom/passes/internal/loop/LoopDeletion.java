package dev.bitloom.passes.internal.loop;

import static java.util.Objects.requireNonNull;

import dev.bitloom.analysis.internal.control.Loop;
import dev.bitloom.analysis.internal.memory.Scopes;
import dev.bitloom.analysis.internal.value.Effects;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.MetadataKinds;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Phi;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.cfg.Blocks;
import dev.bitloom.ir.internal.cfg.ControlFlowGraph;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.passes.internal.edit.DeadBlocks;
import dev.bitloom.passes.internal.edit.SkippedRecords;
import dev.bitloom.passes.internal.manager.Change;
import dev.bitloom.passes.internal.manager.FunctionContext;
import dev.bitloom.passes.internal.manager.LoopPass;
import java.util.ArrayDeque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Removes a loop that has no effect and is sure to end, and the way back of one that never takes
 * it.
 */
public final class LoopDeletion implements LoopPass {
  @Override
  public Change run(Loop loop, FunctionContext context, Walk walk) {
    if (isNeverEntered(loop) || (hasNoEffect(loop) && ends(loop, context))) {
      List<BasicBlock> exits = loop.exits();
      if (exits.size() <= 1 && bypass(loop, exits.isEmpty() ? null : exits.get(0), context)) {
        return Change.CONTROL_FLOW;
      }
    }
    if (LoopForm.evolutionOf(loop, context).counts().most() == 0 || leavesAtOnce(loop, context)) {
      context.remark(
          loop.header().terminator(), true, "removed the way back of a loop that runs once");
      breakBackedge(requireNonNull(loop.latch()), loop.header());
      return Change.CONTROL_FLOW;
    }
    return Change.NONE;
  }

  /** Whether the first values of the phis decide that the first iteration leaves. */
  private static boolean leavesAtOnce(Loop loop, FunctionContext context) {
    return new Simulation(loop, context).countUpTo(0) == 0
        || loop.exitingBlocks().stream().anyMatch(block -> isFirstExit(block, loop, context));
  }

  /**
   * Whether a test that each iteration makes is known, from before the loop, to leave in the first.
   */
  private static boolean isFirstExit(BasicBlock block, Loop loop, FunctionContext context) {
    Instruction branch = block.terminator();
    if (!branch.isConditionalBranch()
        || branch.operand(0).opcode() != Opcode.ICMP
        || !context.dominators().dominates(block, requireNonNull(loop.latch()))) {
      return false;
    }
    Value test = branch.operand(0);
    Value left = onEntry(test.operand(0), loop);
    Value right = onEntry(test.operand(1), loop);
    Boolean truth =
        left == null || right == null
            ? null
            : context
                .facts()
                .compare(
                    test.predicate(), left, right, requireNonNull(loop.preheader()).terminator());
    return truth != null && !loop.contains(branch.successor(truth ? 0 : 1));
  }

  private static @Nullable Value onEntry(Value value, Loop loop) {
    if (value instanceof Phi phi && phi.block() == loop.header()) {
      return phi.incomingValue(requireNonNull(loop.preheader()));
    }
    return loop.isInvariant(value) ? value : null;
  }

  static void breakBackedge(BasicBlock latch, BasicBlock header) {
    Instruction back = latch.terminator();
    back.attach(MetadataKinds.LOOP, null);
    if (back.isConditionalBranch()) {
      DeadBlocks.jump(back, back.successor(back.successor(0) == header ? 1 : 0));
    } else {
      int index = latch.successors().indexOf(header);
      DeadBlocks.cutAt(Blocks.splitEdge(back, index).terminator());
    }
  }

  private static boolean isNeverEntered(Loop loop) {
    BasicBlock preheader = requireNonNull(loop.preheader());
    return preheader.hasUses()
        && preheader.predecessors().stream()
            .map(BasicBlock::terminator)
            .allMatch(
                branch ->
                    Blocks.isChoice(branch)
                        && branch.operand(0) instanceof IntConstant decided
                        && Blocks.targetFor(branch, decided) != preheader);
  }

  private static boolean hasNoEffect(Loop loop) {
    for (BasicBlock block : loop.blocks()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        if (Effects.hasSideEffects(at)
            && Intrinsic.of(at) != Intrinsic.ASSUME
            && Scopes.declaredBy(at) == null) {
          return false;
        }
      }
    }
    return true;
  }

  private static boolean ends(Loop loop, FunctionContext context) {
    if (loop.mustProgress()) {
      // Programs do spin on purpose, whatever their language says, so a loop with no way out stays.
      return !loop.exits().isEmpty();
    }
    ArrayDeque<Loop> pending = new ArrayDeque<>(List.of(loop));
    for (Loop each = pending.poll(); each != null; each = pending.poll()) {
      if (!each.mustProgress()) {
        if (each.preheader() == null
            || each.latch() == null
            || LoopForm.evolutionOf(each, context).counts().bounds().isEmpty()) {
          return false;
        }
        pending.addAll(each.children());
      }
    }
    return context.loops().isReducible();
  }

  /** Jumps from the preheader to the exit, if all that the loop hands on is invariant. */
  private static boolean bypass(Loop loop, @Nullable BasicBlock exit, FunctionContext context) {
    boolean runs = !isNeverEntered(loop);
    if (exit != null && (exit.firstNonPhi().opcode().isExceptionPad() || !loop.isDedicated(exit))) {
      return false;
    }
    for (BasicBlock block : runs ? loop.blocks() : List.<BasicBlock>of()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        if (at.users().stream().anyMatch(user -> !loop.contains(user.block()))) {
          return false;
        }
      }
    }
    if (runs
        && exit != null
        && exit.phis().stream().anyMatch(phi -> Blocks.onlyIncoming(phi) == null)) {
      return false;
    }
    context.remark(loop.header().terminator(), true, "deleted a loop that has no effect");
    if (loop.parent() != null || !context.loops().isReducible()) {
      LoopForm.forgetScopesStartedIn(loop.blocks(), loop, context);
    }
    BasicBlock preheader = requireNonNull(loop.preheader());
    if (exit == null) {
      DeadBlocks.cutAt(preheader.terminator());
    } else {
      exit.phis()
          .forEach(phi -> phi.addIncoming(runs ? phi.operand(0) : phi.type().poison(), preheader));
      loop.blocks().forEach(block -> SkippedRecords.carry(block, exit));
      DeadBlocks.jump(preheader.terminator(), exit);
    }
    DeadBlocks.deleteUnreachable(ControlFlowGraph.of(context.function()));
    return true;
  }
}
