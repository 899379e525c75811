package dev.bitloom.passes.internal.simplifycfg;

import dev.bitloom.analysis.internal.value.Effects;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.Phi;
import dev.bitloom.ir.Use;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.cfg.Blocks;
import dev.bitloom.passes.internal.edit.SkippedRecords;
import dev.bitloom.passes.internal.fold.ConstantFold;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Bypasses a block that only chooses, on the edges whose constants decide the choice. */
final class Threading {
  /** The most instructions between the phis and the choice. */
  private static final int MAX_STEPS = 3;

  /** Each edge searches the cases, so there must be few. */
  private static final int MAX_SUCCESSORS = 64;

  private final ConstantFold folder;
  private final BitSet loopHeaders = new BitSet();

  Threading(IrFunction function) {
    this.folder = new ConstantFold(function);
  }

  /** Entering a loop anywhere but at its header would make it irreducible. */
  void findLoopHeaders(List<BasicBlock> reversePostOrder) {
    BitSet seen = new BitSet();
    for (BasicBlock block : reversePostOrder) {
      seen.set(block.id());
      Instruction terminator = block.terminator();
      for (int i = 0; i < terminator.successorCount(); i++) {
        if (seen.get(terminator.successor(i).id())) {
          markHeader(terminator.successor(i));
        }
      }
    }
  }

  /** An empty header is about to be bypassed, and its successor takes over. */
  private void markHeader(BasicBlock header) {
    for (BasicBlock at = header; !loopHeaders.get(at.id()); ) {
      loopHeaders.set(at.id());
      if (Blocks.isJump(at.terminator())) {
        at = at.terminator().successor(0);
      }
    }
  }

  boolean thread(BasicBlock block) {
    Instruction choice = block.terminator();
    if (block.useCount() < 2
        || loopHeaders.get(block.id())
        || choice.successorCount() > MAX_SUCCESSORS
        || !onlyChooses(block)
        || !Forwarding.keepsValues(block)) {
      return false;
    }
    Set<BasicBlock> targets = new LinkedHashSet<>();
    for (Use edge = block.firstUse(), next; edge != null; edge = next) {
      next = edge.next();
      IntConstant known = conditionOn(edge.user(), block);
      BasicBlock target = known == null ? block : Blocks.targetFor(choice, known);
      if (target != block && Forwarding.canRedirect(edge.user(), block, target)) {
        Forwarding.redirect(edge, block, target);
        targets.add(target);
      }
    }
    for (BasicBlock target : targets) {
      SkippedRecords.carry(block, target);
    }
    if (!targets.isEmpty()) {
      Forwarding.forgetMentions(block);
    }
    return !targets.isEmpty();
  }

  private static boolean onlyChooses(BasicBlock block) {
    Instruction at = block.terminator().previous();
    for (int steps = 0; at != null && !(at instanceof Phi); at = at.previous()) {
      if (++steps > MAX_STEPS || at instanceof Call || !Effects.isSpeculatable(at)) {
        return false;
      }
    }
    return true;
  }

  private @Nullable IntConstant conditionOn(Instruction edge, BasicBlock block) {
    Value condition = block.terminator().operand(0);
    if (condition instanceof Instruction computed && computed.block() == block) {
      return evaluate(condition, edge.block(), block, MAX_STEPS) instanceof IntConstant known
          ? known
          : null;
    }
    return edge.isConditionalBranch()
            && edge.operand(0) == condition
            && edge.successor(0) != edge.successor(1)
        ? Choices.implied(condition, edge.successor(0) == block, condition)
        : null;
  }

  private @Nullable Constant evaluate(Value value, BasicBlock from, BasicBlock block, int depth) {
    if (Forwarding.onEdge(value, from, block) instanceof Constant constant) {
      return constant;
    }
    if (depth == 0
        || value instanceof Phi
        || !(value instanceof Instruction step)
        || step.block() != block) {
      return null;
    }
    Constant[] operands = new Constant[step.operandCount()];
    for (int i = 0; i < operands.length; i++) {
      Constant operand = evaluate(step.operand(i), from, block, depth - 1);
      if (operand == null) {
        return null;
      }
      operands[i] = operand;
    }
    return folder.fold(step, operands);
  }
}
