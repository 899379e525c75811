package dev.bitloom.passes.internal.simplifycfg;

import dev.bitloom.analysis.internal.value.Effects;
import dev.bitloom.analysis.internal.value.Pointers;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.MemoryAccess;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.TypeKind;
import dev.bitloom.ir.UndefConstant;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.passes.internal.edit.Calls;
import dev.bitloom.passes.internal.edit.DeadBlocks;
import dev.bitloom.passes.internal.edit.DeadCode;
import java.util.List;
import java.util.Set;

/** Removes what follows, or can only lead to, a point that is never passed. */
final class DeadEnds {
  /** The personalities that catch hardware faults, which even a nounwind callee can raise. */
  private static final Set<String> ASYNCHRONOUS =
      Set.of("__C_specific_handler", "_except_handler3", "_except_handler4");

  private static final int MAX_IDLE_CLEANUP = 8;

  private DeadEnds() {}

  /** Ends each block at its first call that never returns, or certain undefined behaviour. */
  static boolean cutAll(IrFunction function) {
    boolean changed = false;
    for (BasicBlock block = function.firstBlock(); block != null; block = block.next()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        Instruction dead = isUndefined(at) ? at : neverReturns(at) ? at.next() : null;
        if (dead != null && dead.opcode() != Opcode.UNREACHABLE) {
          DeadBlocks.cutAt(dead);
          changed = true;
          break;
        }
      }
    }
    return changed;
  }

  private static boolean neverReturns(Instruction instruction) {
    return instruction instanceof Call call
        && call.hasFunctionAttribute(AttributeKind.NO_RETURN)
        && !Calls.isTiedToReturn(call);
  }

  private static boolean isUndefined(Instruction instruction) {
    if (instruction instanceof Call call && call.opcode() == Opcode.CALL) {
      return Intrinsic.of(call) == Intrinsic.ASSUME
          ? Constants.isZero(call.argument(0)) || call.argument(0) instanceof UndefConstant
          : isNowhere(call.callee(), call);
    }
    return instruction.opcode() == Opcode.STORE
        && !((MemoryAccess) instruction).isVolatile()
        && isNowhere(instruction.operand(1), instruction);
  }

  private static boolean isNowhere(Value pointer, Instruction user) {
    return pointer instanceof UndefConstant
        || (Constants.isZero(pointer)
            && !Pointers.isNullValid(user.function(), pointer.type().addressSpace()));
  }

  /** Erases the instructions that are sure to run on into an {@code unreachable}. */
  static boolean eraseLeadUp(Instruction unreachable) {
    boolean changed = false;
    for (Instruction last = unreachable.previous();
        last != null && isIdleBeforeUnreachable(last);
        last = unreachable.previous()) {
      DeadCode.discard(last);
      changed = true;
    }
    return changed;
  }

  private static boolean isIdleBeforeUnreachable(Instruction instruction) {
    return Effects.alwaysContinues(instruction)
        && !neverReturns(instruction)
        && !instruction.opcode().isExceptionPad()
        && instruction.type().kind() != TypeKind.TOKEN
        && Intrinsic.of(instruction) != Intrinsic.LOCALESCAPE;
  }

  /** Makes a call of an invoke that cannot throw, or whose handler only throws on. */
  static boolean dropHandler(Call invoke) {
    if (!(invoke.hasFunctionAttribute(AttributeKind.NO_UNWIND) && !catchesFaults(invoke.function()))
        && !onlyResumes(invoke.successor(1))) {
      return false;
    }
    Call call = Calls.toCall(invoke);
    if (neverReturns(call)) {
      DeadBlocks.cutAt(call.block().terminator());
    }
    return true;
  }

  private static boolean catchesFaults(IrFunction function) {
    Constant personality = function.personality();
    if (personality != null && ASYNCHRONOUS.contains(Pointers.stripCasts(personality).name())) {
      return true;
    }
    for (MdNode flag :
        function.module().namedMetadata().getOrDefault("llvm.module.flags", List.of())) {
      if (flag.operandCount() > 1 && "eh-asynch".equals(flag.string(1))) {
        return true;
      }
    }
    return false;
  }

  private static boolean onlyResumes(BasicBlock handler) {
    Instruction pad = handler.firstNonPhi();
    Instruction end = handler.terminator();
    if (!pad.isCleanup()
        || pad.operandCount() > 0
        || end.opcode() != Opcode.RESUME
        || end.operand(0) != pad) {
      return false;
    }
    Instruction at = pad.next();
    for (int i = 0; at != null && at != end && i < MAX_IDLE_CLEANUP; i++, at = at.next()) {
      if (Intrinsic.of(at) != Intrinsic.LIFETIME_END) {
        return false;
      }
    }
    return at == end;
  }
}
