package dev.bitloom.passes.internal.scalar;

import dev.bitloom.analysis.internal.value.ValueFacts;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.UndefConstant;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.cfg.Blocks;
import dev.bitloom.passes.internal.edit.DeadCode;
import dev.bitloom.passes.internal.instcombine.Simplifier;
import dev.bitloom.passes.internal.manager.Change;
import dev.bitloom.passes.internal.manager.FunctionContext;
import org.jspecify.annotations.Nullable;

/** Gives a constant to each branch and switch whose outcome is the same on every way to it. */
final class DecidedChoices {
  private DecidedChoices() {}

  /** Without {@code triesRules}, only the conditions that dominate a branch decide it. */
  static boolean settle(FunctionContext context, boolean triesRules) {
    boolean changed = false;
    Simplifier simplifier = new Simplifier(context);
    ValueFacts facts = context.facts();
    for (BasicBlock block : context.dominators().graph().reversePostOrder()) {
      Instruction choice = block.terminator();
      if (!Blocks.isChoice(choice) || choice.operand(0) instanceof IntConstant) {
        continue;
      }
      Value condition = choice.operand(0);
      Value simpler = decided(condition, choice, facts);
      if (simpler == null && triesRules && condition instanceof Instruction made) {
        simpler = simplifier.simplify(made);
      }
      if (simpler != null) {
        choice.setOperand(0, simpler);
        DeadCode.eraseIfUnused(condition);
        simplifier.forget();

        changed = true;
      }
    }
    if (changed) {
      context.invalidate(Change.INSTRUCTIONS);
    }
    return changed;
  }

  private static @Nullable Value decided(Value condition, Instruction choice, ValueFacts facts) {
    if (condition instanceof UndefConstant) {
      return condition.type().zero();
    }
    Boolean truth = choice.isConditionalBranch() ? facts.truthAt(condition, choice) : null;
    return truth == null ? null : Constants.bool(condition.type(), truth);
  }
}
