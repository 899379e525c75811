package dev.bitloom.passes.internal.loop;

import static java.util.Objects.requireNonNull;

import dev.bitloom.analysis.internal.control.Loop;
import dev.bitloom.analysis.internal.memory.AliasAnalysis;
import dev.bitloom.analysis.internal.value.Effects;
import dev.bitloom.analysis.internal.value.TargetLibrary;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Instructions;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.MetadataKinds;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Phi;
import dev.bitloom.ir.Use;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.cfg.Blocks;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.passes.internal.edit.Costs;
import dev.bitloom.passes.internal.edit.DeadBlocks;
import dev.bitloom.passes.internal.edit.Duplicator;
import dev.bitloom.passes.internal.fold.FoldingBuilder;
import dev.bitloom.passes.internal.manager.Change;
import dev.bitloom.passes.internal.manager.FunctionContext;
import dev.bitloom.passes.internal.manager.LoopPass;
import dev.bitloom.passes.internal.manager.Parameters;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tests once, before a loop, a condition that does not change in it. */
public final class LoopUnswitch implements LoopPass {
  /** The largest loop that is copied to have a version for each outcome. */
  private static final int LARGEST_COPY = 60;

  private static final String DONE = "llvm.loop.unswitch.nontrivial.disable";

  private final boolean trivial;
  private final boolean mayCopy;

  public LoopUnswitch(Parameters parameters) {
    this.trivial = parameters.flag("trivial", true);
    this.mayCopy = parameters.flag("nontrivial", false);
  }

  @Override
  public Change run(Loop loop, FunctionContext context, Walk walk) {
    Instruction exit = trivial ? invariantExit(loop) : null;
    if (exit != null) {
      hoistExit(exit, loop, context);
      walk.add(loop.header());
      return Change.CONTROL_FLOW;
    }
    Instruction branch =
        mayCopy && isWorthCopying(loop, context) ? invariantBranch(loop, context) : null;
    if (branch != null) {
      walk.add(copyFor(branch, loop, context));
    }
    return Change.controlFlowIf(branch != null);
  }

  /**
   * A branch out of the loop on an invariant, which the header reaches with no choice or effect on
   * the way.
   */
  private static @Nullable Instruction invariantExit(Loop loop) {
    BasicBlock block = loop.header();
    for (int steps = 0; steps < loop.blocks().size() && loop.contains(block); steps++) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        if (Effects.hasSideEffects(at) && !AliasAnalysis.isMarker(at)
            || Intrinsic.of(at) == Intrinsic.SIDEEFFECT) {
          return null;
        }
      }
      Instruction branch = block.terminator();
      if (branch.isConditionalBranch()) {
        BasicBlock from = block;
        BasicBlock exit = branch.successor(loop.contains(branch.successor(0)) ? 1 : 0);
        boolean suits =
            loop.isInvariant(branch.operand(0))
                && !(branch.operand(0) instanceof Constant)
                && !loop.contains(exit)
                && branch.successor(0) != branch.successor(1)
                && loop.contains(branch.successor(0)) != loop.contains(branch.successor(1));
        return suits && !definesForOutside(loop, from) ? branch : null;
      }
      if (!Blocks.isJump(branch)) {
        return null;
      }
      block = branch.successor(0);
    }
    return null;
  }

  /**
   * Whether the code after an exit may need what the loop computed before it, beyond the header's
   * phis.
   */
  private static boolean definesForOutside(Loop loop, BasicBlock from) {
    for (BasicBlock block = loop.header(); ; block = block.terminator().successor(0)) {
      for (Instruction at = block == loop.header() ? block.firstNonPhi() : block.first();
          at != null;
          at = at.next()) {
        for (Use use = at.firstUse(); use != null; use = use.next()) {
          if (!loop.contains(use.user().block())
              && !(use.user() instanceof Phi phi
                  && loop.contains(phi.incomingBlock(use.index()))
                  && phi.incomingBlock(use.index()) != from)) {
            return true;
          }
        }
      }
      if (block == from) {
        return false;
      }
    }
  }

  /**
   * If that exit is taken at all it is in the first iteration, when the phis have their first
   * values.
   */
  private static void hoistExit(Instruction branch, Loop loop, FunctionContext context) {
    context.remark(branch, true, "moved an invariant exit before the loop");
    if (loop.parent() != null || !context.loops().isReducible()) {
      LoopForm.forgetScopesStartedIn(List.of(loop.header(), branch.block()), loop, context);
    }
    LoopForm.prepareCopying(loop, context);
    BasicBlock preheader = requireNonNull(loop.preheader());
    int leaving = loop.contains(branch.successor(0)) ? 1 : 0;
    BasicBlock exit = branch.successor(leaving);
    for (Phi phi : exit.phis()) {
      Value value = phi.incomingValue(branch.block());
      phi.addIncoming(
          value instanceof Phi own && own.block() == loop.header()
              ? own.incomingValue(preheader)
              : value,
          preheader);
    }
    Instruction guard =
        Instructions.branch(
            branch.operand(0),
            leaving == 0 ? exit : loop.header(),
            leaving == 0 ? loop.header() : exit);
    guard.setAttachments(branch.attachments().only(MetadataKinds.PROF));
    Blocks.replaceTerminator(preheader.terminator(), guard);
    DeadBlocks.jump(branch, branch.successor(1 - leaving));
    assume(guard.operand(0), leaving == 1, loop.blocks());
  }

  private static void assume(Value condition, boolean truth, List<BasicBlock> blocks) {
    for (BasicBlock block : blocks) {
      for (Instruction at = block.firstNonPhi(); at != null; at = at.next()) {
        for (int i = 0; i < at.operandCount(); i++) {
          if (at.operand(i) == condition) {
            at.setOperand(i, Constants.bool(condition.type(), truth));
          }
        }
      }
      if (block.terminator().isConditionalBranch()
          && block.terminator().operand(0) instanceof IntConstant decided) {
        DeadBlocks.jump(block.terminator(), Blocks.targetFor(block.terminator(), decided));
      }
    }
  }

  private static boolean isWorthCopying(Loop loop, FunctionContext context) {
    IrFunction function = context.function();
    return loop.children().isEmpty()
        && loop.hint(DONE) == null
        && Opcode.FREEZE.releases().contains(context.release())
        && !function.hasAttribute(AttributeKind.OPT_SIZE)
        && !function.hasAttribute(AttributeKind.MIN_SIZE)
        && !function.hasAttribute(AttributeKind.SANITIZE_MEMORY)
        && !new TargetLibrary(function.module()).isGpu()
        && Costs.size(loop.blocks(), context.layout()) <= LARGEST_COPY
        && Duplicator.canCopy(loop.blocks())
        && loop.exits().stream()
            .noneMatch(
                exit ->
                    exit.firstNonPhi().opcode().isExceptionPad()
                        && exit.firstNonPhi().opcode() != Opcode.LANDINGPAD);
  }

  /** One that runs in every iteration, so that the copy is sure to pay. */
  private static @Nullable Instruction invariantBranch(Loop loop, FunctionContext context) {
    for (BasicBlock block : loop.blocks()) {
      Instruction branch = block.terminator();
      if (branch.isConditionalBranch()
          && loop.isInvariant(branch.operand(0))
          && !(branch.operand(0) instanceof Constant)
          && context.dominators().dominates(block, requireNonNull(loop.latch()))) {
        return branch;
      }
    }
    return null;
  }

  /** Returns the header of the copy, which runs when the condition is false. */
  private static BasicBlock copyFor(Instruction branch, Loop loop, FunctionContext context) {
    context.remark(
        branch, true, "made a version of the loop for each outcome of an invariant test");
    Value condition = branch.operand(0);
    BasicBlock preheader = requireNonNull(loop.preheader());
    BasicBlock latch = requireNonNull(loop.latch());
    boolean isDefined =
        new FirstIteration(loop, context).runs(branch)
            || context.facts().isNotUndefOrPoison(condition, preheader.terminator());
    Value tested =
        isDefined
            ? condition
            : new FoldingBuilder(context).before(preheader.terminator()).freeze(condition);
    LoopForm.prepareCopying(loop, context);
    Duplicator copies = new Duplicator();
    List<BasicBlock> twin = copies.copy(loop.blocks(), loop.blocks().get(loop.blocks().size() - 1));
    Blocks.replaceTerminator(
        preheader.terminator(),
        Instructions.branch(tested, loop.header(), copies.get(loop.header())));
    LoopForm.addHint(latch, DONE);
    LoopForm.addHint(copies.get(latch), DONE);
    assume(condition, true, loop.blocks());
    assume(condition, false, twin);
    return copies.get(loop.header());
  }
}
