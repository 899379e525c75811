package dev.bitloom.passes.internal.inline;

import dev.bitloom.analysis.internal.value.Effects;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.InlineAsm;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Instructions;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Phi;
import dev.bitloom.ir.internal.cfg.Blocks;
import dev.bitloom.passes.internal.edit.Calls;
import dev.bitloom.passes.internal.edit.DeadCode;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Sends the exceptions that would have left an invoked callee to the invoke's landing pad. */
final class Unwinding {
  private final Call invoke;
  private final BasicBlock handler;
  private final Instruction pad;

  /** The code after the pad, split off when the first resume needs to jump there. */
  private @Nullable BasicBlock handlerBody;

  private final List<Phi> handlerPhis;

  /** In the handler's body: a phi for each of the handler's own, and a last one for the pad. */
  private final List<Phi> bodyPhis = new ArrayList<>();

  private Unwinding(Call invoke) {
    this.invoke = invoke;
    this.handler = invoke.successor(1);
    this.pad = handler.firstNonPhi();
    this.handlerPhis = handler.phis();
  }

  /** Rewrites the copied body, and forgets the invoke's own edge to its handler. */
  static void reroute(Call invoke, List<BasicBlock> body) {
    Unwinding unwinding = new Unwinding(invoke);
    for (BasicBlock block : body) {
      unwinding.reroute(block);
    }
    unwinding.handler.removePredecessor(invoke.block());
    if (unwinding.handler.hasOneUse()) {
      // Only the invoke itself still leads there, and a phi must not be empty.
      unwinding.handlerPhis.forEach(DeadCode::discard);
    }
  }

  private void reroute(BasicBlock block) {
    if (block.firstNonPhi().opcode() == Opcode.LANDINGPAD) {
      addClauses(block.firstNonPhi());
    }
    if (block.terminator().opcode() == Opcode.RESUME) {
      resumeInHandler(block.terminator());
    }
    for (Instruction at = block.last(), previous; at != null; at = previous) {
      previous = at.previous();
      if (at instanceof Call call && call.opcode() == Opcode.CALL && mayUnwind(call)) {
        Calls.toInvoke(call, handler);
        Blocks.copyEntries(handler, invoke.block(), block);
      }
    }
  }

  private static boolean mayUnwind(Call call) {
    return Effects.mayThrow(call)
        && !(call.callee() instanceof InlineAsm asm && (asm.options() & InlineAsm.UNWIND) == 0);
  }

  /** An inner pad must stop for all that the outer one does, since it now jumps there. */
  private void addClauses(Instruction inner) {
    Set<Constant> clauses = new LinkedHashSet<>();
    for (Instruction source : List.of(inner, pad)) {
      for (int i = 0; i < source.operandCount(); i++) {
        clauses.add((Constant) source.operand(i));
      }
    }
    Instruction wider =
        Instructions.landingPad(
            inner.type(), inner.isCleanup() || pad.isCleanup(), clauses.toArray(new Constant[0]));
    wider.takeName(inner);
    wider.setDebugLocation(inner.debugLocation());
    wider.setAttachments(inner.attachments());
    wider.insertBefore(inner);
    inner.replaceAllUsesWith(wider);
    inner.erase();
  }

  private void resumeInHandler(Instruction resume) {
    BasicBlock target = handlerBody != null ? handlerBody : splitHandler();
    BasicBlock from = resume.block();
    for (int i = 0; i < handlerPhis.size(); i++) {
      bodyPhis.get(i).addIncoming(handlerPhis.get(i).incomingValue(invoke.block()), from);
    }
    bodyPhis.get(handlerPhis.size()).addIncoming(resume.operand(0), from);
    Blocks.replaceTerminator(resume, Instructions.branch(target));
  }

  private BasicBlock splitHandler() {
    BasicBlock body = Blocks.splitAt(Objects.requireNonNull(pad.next()), "");
    handler.append(Instructions.branch(body)).setDebugLocation(pad.debugLocation());
    List<Instruction> results = new ArrayList<>(handlerPhis);
    results.add(pad);
    for (Instruction result : results) {
      Phi merged = body.prepend(Instructions.phi(result.type()));
      result.replaceAllUsesWith(merged);
      merged.addIncoming(result, handler);
      bodyPhis.add(merged);
    }
    handlerBody = body;
    return body;
  }
}
