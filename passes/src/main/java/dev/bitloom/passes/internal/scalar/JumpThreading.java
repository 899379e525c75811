package dev.bitloom.passes.internal.scalar;

import static java.util.Objects.requireNonNull;

import dev.bitloom.analysis.internal.memory.Scopes;
import dev.bitloom.analysis.internal.value.EdgeRanges;
import dev.bitloom.analysis.internal.value.IntRange;
import dev.bitloom.analysis.internal.value.TargetLibrary;
import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.BlockAddress;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Instructions;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Phi;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.cfg.Blocks;
import dev.bitloom.passes.internal.edit.Costs;
import dev.bitloom.passes.internal.edit.DeadBlocks;
import dev.bitloom.passes.internal.edit.DeadCode;
import dev.bitloom.passes.internal.edit.Duplicator;
import dev.bitloom.passes.internal.fold.ConstantFold;
import dev.bitloom.passes.internal.fold.FoldingBuilder;
import dev.bitloom.passes.internal.manager.Change;
import dev.bitloom.passes.internal.manager.FunctionContext;
import dev.bitloom.passes.internal.manager.FunctionPass;
import dev.bitloom.passes.internal.manager.Parameters;
import dev.bitloom.passes.internal.simplifycfg.Forwarding;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Leads the edges that decide a block's branch through a copy of the block, straight to their
 * target.
 */
public final class JumpThreading implements FunctionPass {
  private static final int LARGEST_COPY = 6;
  private static final int MOST_ROUNDS = 4;
  private static final int MOST_PREDECESSORS = 64;

  /** Each threading repairs SSA for the block's values, which may walk much of the function. */
  private static final int WORK_PER_BLOCK = 200;

  private final int largestCopy;

  public JumpThreading(Parameters parameters) {
    this.largestCopy = parameters.number("threshold", LARGEST_COPY);
  }

  @Override
  public Change run(FunctionContext context) {
    if (context.function().firstBlock() == context.function().lastBlock()
        || new TargetLibrary(context.function().module()).isGpu()) {
      return Change.NONE;
    }
    Change change = DeadBlocks.deleteUnreachable(context);
    Run run = new Run(context);
    for (int round = 0; round < MOST_ROUNDS; round++) {
      change =
          change.and(
              Change.instructionsIf(
                  DecidedChoices.settle(context, round > 0 || !context.isSimplified())));
      if (!run.sweep()) {
        break;
      }
      change = Change.CONTROL_FLOW;
      context.invalidate(change);
      DeadBlocks.deleteUnreachable(context);
    }
    return change;
  }

  /** The work on one function. */
  private final class Run {
    private final FunctionContext context;
    private final Set<BasicBlock> headers = new HashSet<>();
    private EdgeRanges ranges = new EdgeRanges();
    private long work;

    Run(FunctionContext context) {
      this.context = context;
      this.work = (long) WORK_PER_BLOCK * context.dominators().graph().size() + 100_000;
    }

    boolean sweep() {
      ranges = new EdgeRanges();
      List<BasicBlock> blocks = context.dominators().graph().reversePostOrder();
      Set<BasicBlock> seen = new HashSet<>();
      headers.clear();
      for (BasicBlock block : blocks) {
        seen.add(block);
        block.successors().stream().filter(seen::contains).forEach(headers::add);
      }
      boolean changed = false;
      for (BasicBlock block : blocks) {
        changed |= block.isAttached() && work > 0 && visit(block);
      }
      return changed;
    }

    private boolean visit(BasicBlock block) {
      if (!block.hasUses() && block != context.function().entryBlock()) {
        // What follows must not count it as a way in.
        DeadBlocks.cutAt(block.terminator());
        return true;
      }
      BasicBlock only = block.singlePredecessor();
      if (only != null
          && only != block
          && Blocks.isJump(only.terminator())
          && !block.isAddressTaken()) {
        if (headers.remove(block)) {
          headers.add(only);
        }
        Blocks.mergeIntoPredecessor(block);
        ranges.forget(only);
        visit(only);
        return true;
      }
      boolean changed = false;
      Instruction choice = block.terminator();
      if (Blocks.isJump(choice)) {
        return block != context.function().entryBlock()
            && !headers.contains(block)
            && !headers.contains(choice.successor(0))
            && block.useCount() <= MOST_PREDECESSORS
            && Forwarding.bypass(block);
      }
      if (choice.opcode() == Opcode.INDIRECTBR
          && choice.operand(0) instanceof BlockAddress address
          && block.successors().contains(address.block())) {
        DeadBlocks.jump(choice, address.block());
        return true;
      }
      if (choice.isConditionalBranch() && choice.successor(0) == choice.successor(1)) {
        DeadBlocks.jump(choice, choice.successor(0));
        return true;
      }
      if (!Blocks.isChoice(choice)
          || block.useCount() > MOST_PREDECESSORS
          || choice.successorCount() > MOST_PREDECESSORS) {
        return changed;
      }
      Map<BasicBlock, List<BasicBlock>> byTarget = new LinkedHashMap<>();
      Set<BasicBlock> sources = new LinkedHashSet<>(block.predecessors());
      for (BasicBlock from : sources) {
        BasicBlock target = targetFor(choice, ranges.enteredFrom(choice.operand(0), from, block));
        if (target != null) {
          byTarget.computeIfAbsent(target, unused -> new ArrayList<>()).add(from);
        }
      }
      if (choice.operand(0) instanceof IntConstant
          || (byTarget.size() == 1
              && byTarget.values().iterator().next().size() == sources.size())) {
        DeadBlocks.jump(
            choice,
            choice.operand(0) instanceof IntConstant decided
                ? Blocks.targetFor(choice, decided)
                : byTarget.keySet().iterator().next());
        return true;
      }
      if (byTarget.isEmpty() || !isCheap(block)) {
        return byTarget.isEmpty() && unfoldSelect(block);
      }
      for (Map.Entry<BasicBlock, List<BasicBlock>> group : byTarget.entrySet()) {
        group.getValue().removeIf(from -> !Blocks.canSplit(from, block));
        // A way into a loop that misses its header would make it irreducible, and a second way back
        // would nest it.
        if (!group.getValue().isEmpty() && !headers.contains(group.getKey())) {
          thread(group.getValue(), block, group.getKey());
          changed = true;
        }
      }
      return changed;
    }

    private @Nullable BasicBlock targetFor(Instruction choice, IntRange range) {
      ApInt only = range.single();
      if (only != null) {
        return Blocks.targetFor(choice, IntConstant.of(choice.context(), only));
      }
      return choice.opcode() == Opcode.SWITCH
              && !range.isEmpty()
              && IntStream.range(0, choice.caseCount())
                  .noneMatch(i -> range.contains(choice.caseValue(i).value()))
          ? choice.successor(0)
          : null;
    }

    private boolean isCheap(BasicBlock block) {
      int limit =
          context.function().hasAttribute(AttributeKind.MIN_SIZE)
              ? Math.min(largestCopy, 3)
              : largestCopy;
      // The choice goes, and with it the test.
      int size = -1;
      for (Instruction at = block.firstNonPhi();
          at != block.terminator() && size <= limit;
          at = requireNonNull(at.next())) {
        size +=
            Scopes.declaredBy(at) != null
                ? LARGEST_COPY * MOST_PREDECESSORS
                : Costs.size(at, context.layout());
      }
      return size <= limit && !headers.contains(block) && Duplicator.canCopy(block);
    }

    /**
     * Turns back into a branch a select that a predecessor hands to a phi, if one of its arms
     * decides the choice.
     */
    private boolean unfoldSelect(BasicBlock block) {
      Instruction choice = block.terminator();
      Value condition = choice.operand(0);
      boolean compares =
          condition.opcode() == Opcode.ICMP && condition.operand(1) instanceof IntConstant;
      if (!((compares ? condition.operand(0) : condition) instanceof Phi phi)
          || phi.block() != block
          || !isCheap(block)
          || !Opcode.FREEZE.releases().contains(context.release())) {
        return false;
      }
      for (int i = 0; i < phi.operandCount(); i++) {
        BasicBlock from = phi.incomingBlock(i);
        if (phi.operand(i) instanceof Instruction select
            && select.opcode() == Opcode.SELECT
            && select.block() == from
            && select.hasOneUse()
            && select.operand(0).type().isInteger()
            && Blocks.isJump(from.terminator())
            && (select.operand(1) instanceof IntConstant)
                != (select.operand(2) instanceof IntConstant)) {
          BasicBlock arm = Blocks.insertAfter(from, "");
          arm.append(Instructions.branch(block))
              .setDebugLocation(from.terminator().debugLocation());
          Blocks.copyEntries(block, from, arm);
          phi.setOperand(phi.indexOf(arm), select.operand(1));
          phi.setOperand(phi.indexOf(from), select.operand(2));
          Value frozen = new FoldingBuilder(context).before(select).freeze(select.operand(0));
          Blocks.replaceTerminator(from.terminator(), Instructions.branch(frozen, arm, block));
          select.erase();
          return true;
        }
      }
      return false;
    }

    private void thread(List<BasicBlock> sources, BasicBlock block, BasicBlock target) {
      BasicBlock copy = Blocks.splitPredecessors(block, sources, "");
      Duplicator copies = new Duplicator();
      copy.terminator().erase();
      copies.copyOnEdge(block, copy, copy, new ConstantFold(context.function()));
      Value condition = copy.terminator().operand(0);
      Blocks.replaceTerminator(copy.terminator(), Instructions.branch(target));
      target.phis().forEach(phi -> phi.addIncoming(copies.get(phi.incomingValue(block)), copy));
      block.removePredecessor(copy);
      work -= copies.mergeUses(block, copy);
      DeadCode.eraseIfUnused(condition);
    }
  }
}
