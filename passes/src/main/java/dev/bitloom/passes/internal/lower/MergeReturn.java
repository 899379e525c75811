package dev.bitloom.passes.internal.lower;

import com.google.common.collect.ImmutableList;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Instructions;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Phi;
import dev.bitloom.ir.internal.cfg.Blocks;
import dev.bitloom.passes.internal.edit.Calls;
import dev.bitloom.passes.internal.manager.Change;
import dev.bitloom.passes.internal.manager.FunctionContext;
import dev.bitloom.passes.internal.manager.FunctionPass;
import java.util.List;

/** Leaves a function one return, apart from those that a {@code musttail} call is tied to. */
public final class MergeReturn implements FunctionPass {
  @Override
  public Change run(FunctionContext context) {
    List<Instruction> returns =
        context.function().blocks().stream()
            .map(BasicBlock::terminator)
            .filter(
                exit ->
                    exit.opcode() == Opcode.RET
                        && ImmutableList.copyOf(exit.block()).stream()
                            .noneMatch(Calls::isTiedToReturn))
            .toList();
    if (returns.size() < 2) {
      return Change.NONE;
    }
    BasicBlock exit = context.function().appendBlock("");
    Instruction only = returns.get(0).copy();
    only.setDebugLocation(null);
    Phi result =
        only.operandCount() == 0 ? null : exit.append(Instructions.phi(only.operand(0).type()));
    exit.append(only);
    for (Instruction old : returns) {
      if (result != null) {
        result.addIncoming(old.operand(0), old.block());
        only.setOperand(0, result);
      }
      Blocks.replaceTerminator(old, Instructions.branch(exit));
    }
    return Change.CONTROL_FLOW;
  }
}
