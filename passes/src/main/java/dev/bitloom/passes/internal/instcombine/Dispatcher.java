package dev.bitloom.passes.internal.instcombine;

import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Value;
import dev.bitloom.passes.internal.combine.Combiner;
import dev.bitloom.passes.internal.combine.RuleInfo;
import dev.bitloom.passes.internal.manager.FunctionContext;
import dev.bitloom.passes.internal.rules.Candidates;
import dev.bitloom.passes.internal.rules.Rewriter;
import org.jspecify.annotations.Nullable;

/** Tries on an instruction the rules and folds that may suit it. */
final class Dispatcher implements Combiner.Simplification {
  static final RuleInfo CONSTANT_FOLD = new RuleInfo("constant-fold", "ConstantFold.java", 0);

  final Combiner combiner;
  private final Rewriter rewriter;

  Dispatcher(FunctionContext context) {
    combiner = new Combiner(context, this);
    rewriter = new Rewriter(combiner);
  }

  @Override
  public @Nullable Value simplify(Instruction instruction) {
    return simplify(instruction, Candidates.of(instruction));
  }

  /** An existing value that the instruction equals, else null. */
  @Nullable Value simplify(Instruction instruction, Candidates candidates) {
    if (candidates.hasNoVariable() && !combiner.isTrial()) {
      Constant folded = combiner.folder().fold(instruction);
      if (folded != null && combiner.fire(CONSTANT_FOLD)) {
        return folded;
      }
    }
    return candidates.simplify(rewriter, instruction);
  }

  /** The result of the first rewrite that applies, as {@link Candidates#combine} gives it. */
  @Nullable Value combine(Instruction instruction, Candidates candidates) {
    return candidates.hasCompoundConstant() && foldOperands(instruction)
        ? instruction
        : candidates.combine(rewriter, instruction);
  }

  /** Folds the expressions among the operands, so that patterns see plain constants. */
  private boolean foldOperands(Instruction instruction) {
    for (int i = 0; i < instruction.operandCount(); i++) {
      if (instruction.operand(i) instanceof Constant operand && operand.operandCount() > 0) {
        Constant folded = combiner.folded(operand);
        if (folded != operand && combiner.fire(CONSTANT_FOLD)) {
          combiner.setOperand(instruction, i, folded);
          return true;
        }
      }
    }
    return false;
  }
}
