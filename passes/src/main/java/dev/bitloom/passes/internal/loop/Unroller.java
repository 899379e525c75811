package dev.bitloom.passes.internal.loop;

import static java.util.Objects.requireNonNull;

import dev.bitloom.analysis.internal.control.Loop;
import dev.bitloom.analysis.internal.induction.ScalarEvolution;
import dev.bitloom.analysis.internal.induction.Sum;
import dev.bitloom.analysis.internal.value.Effects;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Instructions;
import dev.bitloom.ir.MetadataKinds;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Phi;
import dev.bitloom.ir.Predicate;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.cfg.Blocks;
import dev.bitloom.ir.internal.cfg.ControlFlowGraph;
import dev.bitloom.passes.internal.edit.DeadBlocks;
import dev.bitloom.passes.internal.edit.DeadCode;
import dev.bitloom.passes.internal.edit.Duplicator;
import dev.bitloom.passes.internal.fold.ConstantFold;
import dev.bitloom.passes.internal.fold.FoldingBuilder;
import dev.bitloom.passes.internal.manager.FunctionContext;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Chains copies of a loop's body. */
final class Unroller {
  private final Loop loop;
  private final FunctionContext context;
  private final ScalarEvolution evolution;
  private final BasicBlock header;
  private final BasicBlock latch;
  private final BasicBlock preheader;
  private final List<Phi> phis;
  private final List<Duplicator> copies = new ArrayList<>();
  private final List<BasicBlock> made = new ArrayList<>();

  Unroller(Loop loop, FunctionContext context, ScalarEvolution evolution) {
    this.loop = loop;
    this.context = context;
    this.evolution = evolution;
    this.header = loop.header();
    this.latch = requireNonNull(loop.latch());
    this.preheader = requireNonNull(loop.preheader());
    LoopForm.prepareCopying(loop, context);
    this.phis = header.phis();
  }

  /** Replaces the loop, which cannot go round so many times, with that many copies. */
  void completely(int iterations) {
    Map<BasicBlock, Sum> counts = new LinkedHashMap<>();
    for (BasicBlock exiting : loop.exitingBlocks()) {
      Sum count = evolution.counts().atExit(exiting);
      if (count != null && count.isConstant()) {
        counts.put(exiting, count);
      }
    }
    chain(iterations);
    enterCopies();
    Duplicator last = copies.get(iterations - 1);
    for (int i = 0; i < iterations; i++) {
      for (Map.Entry<BasicBlock, Sum> exit : counts.entrySet()) {
        int count = exit.getValue().constant().limitedValue(iterations);
        if (i < count ? i < iterations - 1 || exit.getKey() != latch : i == count) {
          decide(copies.get(i), exit.getKey(), i < count);
        }
      }
    }
    if (last.get(latch).successors().contains(copies.get(0).get(header))) {
      LoopDeletion.breakBackedge(last.get(latch), copies.get(0).get(header));
    }
    copies.forEach(copy -> copy.get(latch).terminator().attach(MetadataKinds.LOOP, null));
    finish();
  }

  /** For a loop that is left only at its latch, after a multiple of so many iterations. */
  void evenly(int times, String hint) {
    chain(times);
    enterCopies();
    for (Duplicator copy : copies.subList(0, times - 1)) {
      decide(copy, latch, true);
      copy.get(latch).terminator().attach(MetadataKinds.LOOP, null);
    }
    LoopForm.addHint(copies.get(times - 1).get(latch), hint);
    finish();
  }

  /**
   * Runs whole trips of the copies while there are enough iterations left, and the loop itself for
   * the rest.
   */
  void withRemainder(int times, Sum count, String hint) {
    Expander expander = new Expander(context, preheader.terminator());
    FoldingBuilder build = expander.build();
    Value backedges = expander.integer(count);
    backedges = loop.alwaysContinues() ? backedges : build.freeze(backedges);
    Type type = backedges.type();
    // The number of iterations may wrap to zero, which is still a multiple of any power of two.
    Value iterations = build.binary(Opcode.ADD, backedges, 1);
    Value rest = build.binary(Opcode.AND, iterations, times - 1);
    Value whole = build.binary(Opcode.AND, iterations, -times);
    Value isShort = build.compare(Predicate.ULT, backedges, Constants.integer(type, times - 1));
    BasicBlock exit = loop.exits().get(0);
    chain(times);
    Duplicator last = copies.get(times - 1);
    BasicBlock top = copies.get(0).get(header);
    BasicBlock bottom = last.get(latch);
    for (Duplicator copy : copies.subList(0, times - 1)) {
      decide(copy, latch, true);
      copy.get(latch).terminator().attach(MetadataKinds.LOOP, null);
    }
    BasicBlock after = Blocks.insertAfter(made.get(made.size() - 1), "");
    exit.replacePredecessor(bottom, after);
    Phi done = top.prepend(Instructions.phi(type));
    Value next = build.before(bottom.terminator()).binary(Opcode.ADD, done, times);
    done.addIncoming(type.zero(), preheader);
    done.addIncoming(next, bottom);
    Instruction test = bottom.terminator();
    Instruction back = Instructions.branch(build.compare(Predicate.EQ, next, whole), after, top);
    back.setAttachments(test.attachments().only(MetadataKinds.LOOP));
    Blocks.replaceTerminator(test, back);
    DeadCode.eraseIfUnused(test.operand(0));
    Value isDone = build.before(preheader.terminator()).compare(Predicate.EQ, rest, type.zero());
    after.append(Instructions.branch(isDone, exit, header)).setDebugLocation(test.debugLocation());

    phis.forEach(phi -> phi.addIncoming(last.get(phi.incomingValue(latch)), after));
    Blocks.replaceTerminator(preheader.terminator(), Instructions.branch(isShort, header, top));
    LoopForm.addHint(bottom, hint);
    if (times == 2) {
      LoopDeletion.breakBackedge(latch, header);
    } else {
      LoopForm.addHint(latch, hint);
    }
    finish();
  }

  /** Makes a loop of so many copies, each of which goes on to the next. Nothing enters it yet. */
  private void chain(int times) {
    for (int i = 0; i < times; i++) {
      Duplicator copy = new Duplicator();
      made.addAll(copy.copy(loop.blocks(), made.isEmpty() ? preheader : made.get(made.size() - 1)));
      copies.add(copy);
    }
    for (int i = 0; i < times; i++) {
      Duplicator from = copies.get(i);
      Duplicator to = copies.get((i + 1) % times);
      Instruction back = from.get(latch).terminator();
      back.setSuccessor(from.get(latch).successors().indexOf(from.get(header)), to.get(header));
      for (Phi original : phis) {
        Phi phi = (Phi) to.get(original);
        int entry = phi.indexOf(to.get(latch));
        phi.setOperand(entry, from.get(original.incomingValue(latch)));
        phi.setIncomingBlock(entry, from.get(latch));
      }
      if (i > 0) {
        from.get(header).removePredecessor(preheader);
      }
    }
  }

  private void enterCopies() {
    header.removePredecessor(preheader);
    preheader.terminator().setSuccessor(0, copies.get(0).get(header));
  }

  private void decide(Duplicator copy, BasicBlock exiting, boolean stays) {
    Instruction branch = copy.get(exiting).terminator();
    DeadBlocks.jump(
        branch,
        branch.successor(loop.contains(exiting.terminator().successor(0)) == stays ? 0 : 1));
  }

  /**
   * Folds what the copies have made constant, and joins their blocks, so that later steps see their
   * true size.
   */
  private void finish() {
    DeadBlocks.deleteUnreachable(ControlFlowGraph.of(context.function()));
    ConstantFold folder = new ConstantFold(context.function());
    for (BasicBlock block : made) {
      for (Instruction at = block.isAttached() ? block.first() : null, next;
          at != null;
          at = next) {
        next = at.next();
        Value simpler =
            at instanceof Phi phi
                ? Blocks.onlyIncoming(phi)
                : Effects.isPure(at.opcode()) ? folder.fold(at) : null;
        if (simpler != null) {
          at.replaceAllUsesWith(simpler);
          at.erase();
        }
      }
    }
    for (BasicBlock block : made) {
      BasicBlock before = block.isAttached() ? block.singlePredecessor() : null;
      if (before != null && before != block && Blocks.isJump(before.terminator())) {
        Blocks.mergeIntoPredecessor(block);
      }
    }
  }
}
