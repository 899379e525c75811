package dev.bitloom.passes.internal.inline;

import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Instructions;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Phi;
import dev.bitloom.ir.internal.cfg.Blocks;
import dev.bitloom.passes.internal.edit.DeadCode;
import dev.bitloom.passes.internal.manager.FunctionContext;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** Puts a copy of the callee in the place of one call that {@link Compatibility} allows. */
final class Splice {
  private final IrFunction caller;
  private final FunctionContext context;
  private final Call call;
  private final Callee callee;
  private final Frame frame;

  Splice(FunctionContext context, Call call, Callee callee) {
    this.caller = context.function();
    this.context = context;
    this.call = call;
    this.callee = callee;
    this.frame = new Frame(context, call);
  }

  /**
   * Returns the copy, and adds to {@code seams} the blocks that may be merged into their
   * predecessors afterwards.
   */
  List<BasicBlock> run(Set<BasicBlock> seams) {
    Compatibility.adapt(caller, callee.function);
    BodyCopy copier = new BodyCopy(call, callee.function);
    for (int i = 0; i < callee.function.argumentCount(); i++) {
      copier.put(callee.function.argument(i), frame.pass(callee.function.argument(i)));
    }
    boolean keepsTailMarks = call.tailKind() == Call.TailKind.TAIL && !frame.hasArgumentCopies();
    BasicBlock rest =
        call.opcode() == Opcode.INVOKE
            ? Blocks.splitEdge(call, 0)
            : Blocks.splitAt(Objects.requireNonNull(call.next()), "");
    List<BasicBlock> body = copier.copy();
    BasicBlock last = call.block();
    for (BasicBlock block : body) {
      caller.insertBlock(block, last);
      last = block;
    }
    NoAliasScopes.apply(callee.scopes, call, copier::value, context);
    copier.locate(body);
    frame.takeAllocas(callee, body.get(0), rest.firstNonPhi());
    if (!keepsTailMarks) {
      dropTailMarks(body);
    }
    returnTo(rest, body);
    if (call.opcode() == Opcode.INVOKE) {
      Unwinding.reroute(call, body);
    }
    Blocks.replaceTerminator(call, Instructions.branch(body.get(0)));
    seams.add(body.get(0));
    seams.add(rest);
    return body;
  }

  /** Merges each seam into its predecessor, where only a jump parts them. */
  static void close(IrFunction caller, Set<BasicBlock> seams) {
    for (BasicBlock block : seams.isEmpty() ? List.<BasicBlock>of() : caller.blocks()) {
      BasicBlock before = seams.contains(block) ? block.singlePredecessor() : null;
      if (before != null && before != block && Blocks.isJump(before.terminator())) {
        Blocks.mergeIntoPredecessor(block);
      }
    }
  }

  /** A tail call promises to leave its caller's frame alone, and that is now another frame. */
  private static void dropTailMarks(List<BasicBlock> body) {
    for (BasicBlock block : body) {
      for (Instruction instruction : block) {
        if (instruction instanceof Call inner && inner.tailKind() == Call.TailKind.TAIL) {
          inner.setTailKind(Call.TailKind.NONE);
        }
      }
    }
  }

  /** Turns each return into a jump, and the uses of the call into uses of a phi. */
  private void returnTo(BasicBlock rest, List<BasicBlock> body) {
    Phi result = call.hasUses() || !call.debugUsers().isEmpty() ? resultIn(rest) : null;
    for (BasicBlock block : body) {
      Instruction exit = block.terminator();
      if (exit.opcode() == Opcode.RET) {
        if (result != null) {
          result.addIncoming(exit.operand(0), block);
        }
        Blocks.replaceTerminator(exit, Instructions.branch(rest));
      }
    }
    if (result != null) {
      call.replaceAllUsesWith(result);
      if (result.operandCount() == 0) {
        DeadCode.discard(result);
      }
    }
  }

  private Phi resultIn(BasicBlock rest) {
    Phi result = rest.prepend(Instructions.phi(call.type()));
    result.takeName(call);
    return result;
  }
}
