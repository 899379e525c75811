package dev.bitloom.passes.internal.scalar;

import dev.bitloom.analysis.internal.value.Effects;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.internal.cfg.ControlFlowGraph;
import dev.bitloom.passes.internal.edit.DeadBlocks;
import dev.bitloom.passes.internal.manager.Change;
import dev.bitloom.passes.internal.manager.FunctionContext;
import dev.bitloom.passes.internal.manager.FunctionPass;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Replaces what is constant on every path that can run, and deletes the other paths. */
public final class Sccp implements FunctionPass {
  @Override
  public Change run(FunctionContext context) {
    IrFunction function = context.function();
    ConstantSolver solver = new ConstantSolver(function);
    Change change = Change.NONE;
    List<Instruction> decided = new ArrayList<>();
    boolean hasDeadBlocks = false;
    for (BasicBlock block : function) {
      hasDeadBlocks |= !solver.canRun(block);
      for (Instruction instruction : block) {
        Constant constant = solver.constant(instruction);
        if (constant != null) {
          instruction.replaceAllUsesWith(constant);
          if (Effects.isRemovable(instruction)) {
            instruction.erase();
          }
          change = Change.INSTRUCTIONS;
        }
      }
      if (solver.onlyTarget(block) != null) {
        decided.add(block.terminator());
      }
    }
    for (Instruction choice : decided) {
      DeadBlocks.jump(choice, Objects.requireNonNull(solver.onlyTarget(choice.block())));
    }
    boolean deleted = hasDeadBlocks && DeadBlocks.deleteUnreachable(ControlFlowGraph.of(function));
    return deleted || !decided.isEmpty() ? Change.CONTROL_FLOW : change;
  }
}
