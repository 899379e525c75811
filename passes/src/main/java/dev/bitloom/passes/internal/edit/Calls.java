package dev.bitloom.passes.internal.edit;

import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.InlineAsm;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Instructions;
import dev.bitloom.ir.MetadataKinds;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.TypeKind;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.cfg.Blocks;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import java.util.Objects;

/** Turns calls into invokes and back. */
public final class Calls {
  private Calls() {}

  /** Whether the call must stay right before a return of its result. */
  public static boolean isTiedToReturn(Value value) {
    return value instanceof Call call
        && (call.tailKind() == Call.TailKind.MUSTTAIL
            || Intrinsic.of(call) == Intrinsic.EXPERIMENTAL_DEOPTIMIZE);
  }

  /** Replaces an invoke with a call and a branch to its normal destination. */
  public static Call toCall(Call invoke) {
    Call call = replacement(invoke, Opcode.CALL);
    call.insertBefore(invoke);
    invoke.successor(1).removePredecessor(invoke.block());
    invoke.replaceAllUsesWith(call);
    Instruction jump = Instructions.branch(invoke.successor(0));
    jump.setAttachments(invoke.attachments().only(MetadataKinds.LOOP));
    Blocks.replaceTerminator(invoke, jump);
    return call;
  }

  /** Ends a call's block with an invoke in its place. The handler's phis are the caller's job. */
  public static Call toInvoke(Call call, BasicBlock handler) {
    BasicBlock rest = Blocks.splitAt(Objects.requireNonNull(call.next()), "");
    Call invoke = replacement(call, Opcode.INVOKE, rest, handler);
    call.replaceAllUsesWith(invoke);
    Blocks.replaceTerminator(call, invoke);
    return invoke;
  }

  private static Call replacement(Call old, Opcode opcode, BasicBlock... successors) {
    Call call =
        Instructions.call(
            opcode, old.functionType(), old.callee(), old.arguments(), old.bundles(), successors);
    call.setAttributes(old.attributes());
    call.setCallingConvention(old.callingConvention());
    call.setDebugLocation(old.debugLocation());
    call.setAttachments(
        old.attachments().with(MetadataKinds.PROF, null).with(MetadataKinds.LOOP, null));
    call.takeName(old);
    return call;
  }

  /**
   * Whether a second call with the same arguments and the same memory would give the same, and do
   * no more.
   */
  public static boolean isRepeatable(Call call) {
    return call.opcode() == Opcode.CALL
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
}
