package dev.bitloom.passes.internal.inline;

import dev.bitloom.analysis.internal.value.Effects;
import dev.bitloom.analysis.internal.value.Pointers;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.MemoryAccess;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.internal.cfg.ControlFlowGraph;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.passes.internal.edit.Calls;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one look at a finished body tells about inlining it. */
final class Callee {
  final IrFunction function;
  int instructionCount;

  final List<BasicBlock> reversePostOrder;
  final NoAliasScopes.Plan scopes;
  boolean hasCalls;

  long frameBytes;
  boolean hasDynamicAllocas;
  boolean hasLifetimeMarkers;

  /** Whether it holds a call that may throw but that an invoke cannot stand for. */
  boolean hasThrowingIntrinsic;

  /** The type of its exceptions, which must be the same throughout a function. */
  final @Nullable Type padType;

  /** Whether the body would mean the same in another function. */
  boolean isMovable = true;

  Callee(IrFunction function) {
    this.function = function;
    this.padType = padTypeOf(function);
    this.reversePostOrder = ControlFlowGraph.of(function).reversePostOrder();
    this.scopes = new NoAliasScopes.Plan(function);
    for (BasicBlock block : function) {
      isMovable &= !block.isAddressTaken();
      for (Instruction instruction : block) {
        instructionCount++;

        switch (instruction.opcode()) {
          case INDIRECTBR, CALLBR, CATCHSWITCH, CATCHPAD, CLEANUPPAD -> isMovable = false;
          case ALLOCA -> note((MemoryAccess) instruction);
          case CALL, INVOKE -> note((Call) instruction);
          default -> {}
        }
      }
    }
  }

  /** Whether its exceptions fit a caller that has this {@link #padType}. */
  boolean suits(@Nullable Type callersPadType) {
    return padType == null || callersPadType == null || padType == callersPadType;
  }

  static @Nullable Type padTypeOf(IrFunction function) {
    for (BasicBlock block = function.firstBlock(); block != null; block = block.next()) {
      if (block.firstNonPhi().opcode() == Opcode.LANDINGPAD) {
        return block.firstNonPhi().type();
      }
      if (block.terminator().opcode() == Opcode.RESUME) {
        return block.terminator().operand(0).type();
      }
    }
    return null;
  }

  /** Whether an instruction is an alloca that, in an entry block, is part of the fixed frame. */
  static boolean hasFixedSize(Instruction instruction) {
    return instruction.opcode() == Opcode.ALLOCA
        && instruction.operand(0) instanceof IntConstant
        && !((MemoryAccess) instruction).hasOption(MemoryAccess.INALLOCA);
  }

  private void note(MemoryAccess alloca) {
    if (hasFixedSize(alloca) && alloca.block() == function.entryBlock()) {
      long bytes = Pointers.objectSize(alloca, function.module().dataLayout());
      frameBytes += bytes < 0 ? Integer.MAX_VALUE : Math.min(bytes, Integer.MAX_VALUE);
    } else {
      hasDynamicAllocas = true;
    }
  }

  private void note(Call call) {
    Intrinsic intrinsic = Intrinsic.of(call);
    hasCalls |= intrinsic == Intrinsic.NONE;
    hasLifetimeMarkers |= intrinsic.isIn("lifetime.");
    hasThrowingIntrinsic |=
        call.opcode() == Opcode.CALL
            && call.callee().name().startsWith(Intrinsic.PREFIX)
            && Effects.mayThrow(call);
    isMovable &=
        call.callee() != function
            && !Calls.isTiedToReturn(call)
            && !call.hasFunctionAttribute(AttributeKind.RETURNS_TWICE)
            && !call.hasFunctionAttribute(AttributeKind.NO_DUPLICATE)
            && !isAboutItsFunction(intrinsic);
  }

  private static boolean isAboutItsFunction(Intrinsic intrinsic) {
    return switch (intrinsic) {
      case VA_START, LOCALESCAPE, ICALL_BRANCH_FUNNEL, GCROOT, STACKPROTECTOR -> true;
      case FRAMEADDRESS, RETURNADDRESS, ADDRESSOFRETURNADDRESS, SPONENTRY -> true;
      case EXPERIMENTAL_GUARD -> true;
      case EH_TYPEID_FOR -> false;
      default ->
          intrinsic.isIn("eh.")
              || intrinsic.isIn("coro.")
              || intrinsic.isIn("experimental.convergence.");
    };
  }
}
