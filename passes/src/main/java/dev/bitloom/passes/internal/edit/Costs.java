package dev.bitloom.passes.internal.edit;

import dev.bitloom.analysis.internal.value.GepSteps;
import dev.bitloom.analysis.internal.value.Pointers;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.DataLayout;
import dev.bitloom.ir.InlineAsm;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import java.util.List;

/** How much machine code instructions are likely to become, in simple instructions. */
public final class Costs {
  private Costs() {}

  public static int size(Instruction instruction, DataLayout layout) {
    return switch (instruction.opcode()) {
      case RET,
          UNREACHABLE,
          ALLOCA,
          BITCAST,
          PHI,
          FREEZE,
          EXTRACTVALUE,
          INSERTVALUE,
          PTRTOINT,
          INTTOPTR,
          LANDINGPAD ->
          0;
      case TRUNC -> instruction.type().isVector() ? 1 : 0;
      case ZEXT, SEXT ->
          instruction.operand(0).opcode() == Opcode.LOAD
                  || (instruction.opcode() == Opcode.ZEXT
                      && instruction.operand(0).type().isInteger(Integer.SIZE))
              ? 0
              : 1;
      case GETELEMENTPTR -> isAddressingMode(instruction, layout) ? 0 : 1;
      case BR -> instruction.successorCount() - 1;
      case SWITCH ->
          instruction.caseCount() <= 3 ? 2 * instruction.caseCount() : 4 + instruction.caseCount();
      case CALL, INVOKE, CALLBR -> callSize((Call) instruction);
      default -> 1;
    };
  }

  public static int size(List<BasicBlock> blocks, DataLayout layout) {
    int size = 0;
    for (BasicBlock block : blocks) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        size += size(at, layout);
      }
    }
    return size;
  }

  /** Whether it is a base, an offset and at most one index with a small scale. */
  private static boolean isAddressingMode(Instruction gep, DataLayout layout) {
    int variables = 0;
    for (int i = 1; i < gep.operandCount(); i++) {
      variables += gep.operand(i) instanceof Constant ? 0 : 1;
    }
    if (variables != 1 || gep.operand(gep.operandCount() - 1) instanceof Constant) {
      return variables == 0;
    }
    long scale = Pointers.fixedSize(GepSteps.resultType(gep), layout);
    return Long.bitCount(scale) == 1 && scale <= Long.BYTES;
  }

  private static int callSize(Call call) {
    return switch (Intrinsic.of(call)) {
      case LIFETIME_START,
          LIFETIME_END,
          ASSUME,
          EXPERIMENTAL_NOALIAS_SCOPE_DECL,
          SIDEEFFECT,
          PSEUDOPROBE,
          EXPECT,
          IS_CONSTANT,
          OBJECTSIZE,
          INVARIANT_START,
          INVARIANT_END,
          LAUNDER_INVARIANT_GROUP,
          STRIP_INVARIANT_GROUP ->
          0;
      default -> isRealCall(call) ? 1 + call.argumentCount() : 1;
    };
  }

  /** Whether it leaves the function, with all that that does to registers. */
  public static boolean isRealCall(Instruction instruction) {
    if (!(instruction instanceof Call call) || call.callee() instanceof InlineAsm) {
      return false;
    }
    return switch (Intrinsic.of(call)) {
      case MEMCPY, MEMMOVE, MEMSET -> !(call.argument(2) instanceof IntConstant);
      case SIN, COS, TAN, POW, EXP, EXP2, LOG, LOG2, LOG10 -> true;
      default -> !(call.callee() instanceof IrFunction callee && callee.isIntrinsic());
    };
  }
}
