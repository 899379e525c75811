package dev.bitloom.passes.internal.instcombine;

import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Value;
import dev.bitloom.passes.internal.combine.Combiner;
import dev.bitloom.passes.internal.combine.FoldTable;
import dev.bitloom.passes.internal.combine.RewriteLog;
import dev.bitloom.passes.internal.combine.Traits;
import dev.bitloom.passes.internal.manager.FunctionContext;
import dev.bitloom.passes.internal.rules.Candidates;
import dev.bitloom.passes.internal.rules.Rewriter;
import org.jspecify.annotations.Nullable;

/** Tries on an instruction the rules and folds that may suit it. */
final class Dispatcher implements Combiner.Simplification {
  final Combiner combiner;
  private final Rewriter rewriter;

  Dispatcher(FunctionContext context) {
    combiner = new Combiner(context, this);
    rewriter = new Rewriter(combiner);
  }

  @Override
  public @Nullable Value simplify(Instruction instruction) {
    return simplify(instruction, FoldCandidates.of(instruction), Candidates.of(instruction));
  }

  /** An existing value that the instruction equals, else null. */
  @Nullable Value simplify(Instruction instruction, FoldCandidates folds, Candidates rules) {
    if ((folds.traits & Traits.HAS_NO_VARIABLE) != 0 && !combiner.isTrial()) {
      Constant folded = combiner.folder().fold(instruction);
      if (folded != null && combiner.fire(Folds.CONSTANT_FOLD)) {
        return folded;
      }
    }
    Value result = rules.simplify(rewriter, instruction);
    return result != null ? result : tryEach(folds.simplify, instruction, folds);
  }

  /** The result of the first rewrite that applies, as {@link Fold#apply} gives it. */
  @Nullable Value combine(Instruction instruction, FoldCandidates folds, Candidates rules) {
    if ((folds.traits & Traits.ON_COMPOUND) != 0 && foldOperands(instruction)) {
      return instruction;
    }
    Value result = tryEach(folds.early, instruction, folds);
    if (result == null && instruction.hasUses()) {
      result = rules.combine(rewriter, instruction);
    }
    return result != null ? result : tryEach(folds.late, instruction, folds);
  }

  private @Nullable Value tryEach(
      FoldTable.Entry[] entries, Instruction instruction, FoldCandidates folds) {
    RewriteLog log = combiner.log();
    for (FoldTable.Entry entry : entries) {
      Value result = log.allows(entry.info) ? entry.fold.apply(combiner, instruction) : null;
      if (result != null) {
        if (!entry.suits(folds.traits)) {
          throw new AssertionError(entry.info.name() + " needs fewer traits than it says");
        }
        combiner.fire(entry.info);
        return result;
      }
    }
    return null;
  }

  /** Folds the expressions among the operands, so that patterns see plain constants. */
  private boolean foldOperands(Instruction instruction) {
    for (int i = 0; i < instruction.operandCount(); i++) {
      if (instruction.operand(i) instanceof Constant operand && operand.operandCount() > 0) {
        Constant folded = combiner.folded(operand);
        if (folded != operand && combiner.fire(Folds.CONSTANT_FOLD)) {
          combiner.setOperand(instruction, i, folded);
          return true;
        }
      }
    }
    return false;
  }
}
