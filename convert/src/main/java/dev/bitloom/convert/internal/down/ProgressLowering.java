package dev.bitloom.convert.internal.down;

import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.AttributeList;
import dev.bitloom.ir.AttributeSet;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.InlineAsm;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.MemoryAccess;
import dev.bitloom.ir.MemoryEffects;
import dev.bitloom.ir.MetadataKinds;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.internal.cfg.ControlFlowGraph;
import dev.bitloom.ir.internal.cfg.Cycles;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import java.util.List;

/**
 * Older optimizers take every function to return, and so delete an unused call of one that writes
 * nothing. A function that may run for ever must therefore be seen to have an effect.
 */
final class ProgressLowering {
  private final Lowering lowering;

  private ProgressLowering(Lowering lowering) {
    this.lowering = lowering;
  }

  static void run(Lowering lowering) {
    if (lowering.crosses(Downgrade.ENDLESS_LOOP)) {
      ProgressLowering step = new ProgressLowering(lowering);
      lowering.forEachInstruction(step::lowerCall);
      for (IrFunction function : List.copyOf(lowering.module.functions())) {
        step.lower(function);
      }
    }
  }

  private static boolean mustReturn(AttributeSet attributes) {
    return attributes.has(AttributeKind.WILL_RETURN) || attributes.has(AttributeKind.MUST_PROGRESS);
  }

  private void lowerCall(Instruction instruction) {
    if (instruction instanceof Call call
        && !(call.callee() instanceof InlineAsm)
        && !(call.callee() instanceof IrFunction callee && callee.isIntrinsic())
        && !mustReturn(call.attributes().function())
        && !mustReturn(call.calleeAttributes().function())) {
      call.setAttributes(withUnknownEffects(call.attributes()));
    }
  }

  private AttributeList withUnknownEffects(AttributeList attributes) {
    MemoryEffects effects = MemoryEffects.of(attributes.function());
    if (effects.mayWrite() && !effects.onlyArgumentMemory()) {
      return attributes;
    }
    lowering.count(Downgrade.ENDLESS_CALL);
    return attributes.withFunction(
        MemoryEffects.UNKNOWN
            .applyTo(attributes.function(), lowering.source)
            .without(AttributeKind.SPECULATABLE));
  }

  private void lower(IrFunction function) {
    if (function.isIntrinsic() || mustReturn(function.attributes().function())) {
      return;
    }
    function.setAttributes(withUnknownEffects(function.attributes()));
    if (function.isDeclaration()) {
      return;
    }
    ControlFlowGraph graph = ControlFlowGraph.of(function);
    Cycles cycles = new Cycles(graph);
    // By header: whether a cycle's own blocks have a lasting effect, or promise that it ends.
    boolean[] isSafe = new boolean[graph.size()];
    boolean mayEnd = false;
    for (int place = 0; place < graph.reachableCount(); place++) {
      int node = graph.reversePostOrder(place);
      BasicBlock block = graph.block(node);
      boolean acts = hasLastingEffect(block);
      mayEnd |= acts || block.terminator().opcode() == Opcode.RET;
      if (cycles.innermost(node) >= 0) {
        isSafe[cycles.innermost(node)] |= acts || promisesProgress(block.terminator());
      }
    }
    for (int node = 0; node < graph.size(); node++) {
      boolean isEndlessRecursion = node == 0 && !mayEnd && callsItself(function);
      Instruction place = graph.block(node).firstInsertionPoint();
      if (place != null
          && (isEndlessRecursion || (cycles.innermost(node) == node && !isSafe[node]))) {
        lowering.count(Downgrade.ENDLESS_LOOP);
        new Emitter(lowering, place)
            .intrinsic(Intrinsic.SIDEEFFECT, lowering.context.voidType(), Flags.NONE);
      }
    }
  }

  private static boolean callsItself(IrFunction function) {
    return function.instructions().stream()
        .anyMatch(instruction -> instruction instanceof Call call && call.callee() == function);
  }

  /** Ordinary stores and calls do not count, since optimization may take them away. */
  private static boolean hasLastingEffect(BasicBlock block) {
    for (Instruction instruction : block) {
      if (instruction instanceof MemoryAccess access
          ? access.opcode() != Opcode.ALLOCA && !access.isUnordered()
          : instruction instanceof Call call
              && call.callee() instanceof IrFunction callee
              && callee.isDeclaration()
              && (callee.isIntrinsic()
                  ? Intrinsic.of(call) == Intrinsic.SIDEEFFECT
                  : call.memoryEffects().mayWrite())) {
        return true;
      }
    }
    return false;
  }

  private static boolean promisesProgress(Instruction terminator) {
    MdNode loop = terminator.attachments().get(MetadataKinds.LOOP);
    for (int i = 0; loop != null && i < loop.operandCount(); i++) {
      MdNode hint = loop.node(i);
      if (hint != null
          && hint.operandCount() > 0
          && "llvm.loop.mustprogress".equals(hint.string(0))) {
        return true;
      }
    }
    return false;
  }
}
