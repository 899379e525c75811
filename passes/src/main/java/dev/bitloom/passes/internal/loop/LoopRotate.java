package dev.bitloom.passes.internal.loop;

import static java.util.Objects.requireNonNull;

import dev.bitloom.analysis.internal.control.Loop;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.MetadataKinds;
import dev.bitloom.ir.internal.cfg.Blocks;
import dev.bitloom.passes.internal.edit.Costs;
import dev.bitloom.passes.internal.edit.DeadBlocks;
import dev.bitloom.passes.internal.edit.Duplicator;
import dev.bitloom.passes.internal.fold.ConstantFold;
import dev.bitloom.passes.internal.manager.Change;
import dev.bitloom.passes.internal.manager.FunctionContext;
import dev.bitloom.passes.internal.manager.LoopPass;
import dev.bitloom.passes.internal.manager.Parameters;
import java.util.List;

/** Moves a loop's test from its top to its bottom, behind a copy that guards the entry. */
public final class LoopRotate implements LoopPass {
  private static final int LARGEST_HEADER = 16;

  private final boolean mayGrow;

  public LoopRotate(Parameters parameters) {
    parameters.accept("no-prepare-for-lto");
    this.mayGrow = parameters.flag("header-duplication", true);
  }

  @Override
  public Change run(Loop loop, FunctionContext context, Walk walk) {
    BasicBlock header = loop.header();
    BasicBlock latch = requireNonNull(loop.latch());
    Instruction test = header.terminator();
    int limit =
        mayGrow && !context.function().hasAttribute(AttributeKind.MIN_SIZE) ? LARGEST_HEADER : 0;
    if (header == latch
        || !test.isConditionalBranch()
        || !loop.isExiting(header)
        || loop.isExiting(latch)
        || !Duplicator.canCopy(header)
        || Costs.size(List.of(header), context.layout()) > limit
        || hasPad(test)) {
      return Change.NONE;
    }
    LoopForm.prepareCopying(loop, context);
    // The header will run in the iteration before the body that follows it.
    LoopForm.forgetScopesStartedIn(List.of(loop.header()), loop, context);
    int inside = loop.contains(test.successor(0)) ? 0 : 1;
    BasicBlock body =
        test.successor(inside).hasOneUse()
            ? test.successor(inside)
            : Blocks.splitEdge(test, inside);
    BasicBlock preheader = requireNonNull(loop.preheader());
    copyInto(preheader, header, context);
    LoopForm.takeLoopId(latch, header);
    preheader.terminator().attach(MetadataKinds.LOOP, null);
    if (preheader.terminator().operand(0) instanceof IntConstant decided) {
      DeadBlocks.jump(preheader.terminator(), Blocks.targetFor(preheader.terminator(), decided));
    }
    if (Blocks.isJump(latch.terminator())) {
      Blocks.mergeIntoPredecessor(header);
    }
    walk.moveHeader(body);
    return Change.CONTROL_FLOW;
  }

  private static boolean hasPad(Instruction test) {
    return test.block().firstNonPhi().opcode().isExceptionPad();
  }

  private static void copyInto(BasicBlock preheader, BasicBlock header, FunctionContext context) {
    Duplicator copies = new Duplicator();
    preheader.terminator().erase();
    copies.copyOnEdge(header, preheader, preheader, new ConstantFold(context.function()));
    for (BasicBlock successor : header.successors()) {
      successor
          .phis()
          .forEach(phi -> phi.addIncoming(copies.get(phi.incomingValue(header)), preheader));
    }
    header.removePredecessor(preheader);
    copies.mergeUses(header, preheader);
  }
}
