package dev.bitloom.passes.internal.scalar;

import dev.bitloom.analysis.internal.value.Effects;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Instruction;
import dev.bitloom.passes.internal.edit.DeadCode;
import dev.bitloom.passes.internal.manager.Change;
import dev.bitloom.passes.internal.manager.FunctionContext;
import dev.bitloom.passes.internal.manager.FunctionPass;
import java.util.ArrayList;
import java.util.List;

/** Erases the instructions that have no use and no effect. */
public final class Dce implements FunctionPass {
  @Override
  public Change run(FunctionContext context) {
    List<Instruction> dead = new ArrayList<>();
    for (BasicBlock block : context.function()) {
      for (Instruction instruction : block) {
        if (Effects.isTriviallyDead(instruction)) {
          dead.add(instruction);
        }
      }
    }
    for (Instruction instruction : dead) {
      DeadCode.eraseIfUnused(instruction);
    }
    return dead.isEmpty() ? Change.NONE : Change.INSTRUCTIONS;
  }
}
