package dev.bitloom.passes.internal.combine.pointer;

import static dev.bitloom.ir.Opcode.GETELEMENTPTR;

import dev.bitloom.analysis.internal.value.GepSteps;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.Feature;
import dev.bitloom.passes.internal.combine.Combiner;
import org.jspecify.annotations.Nullable;

/** Turns a choice between addresses into one address with a chosen index. */
public final class SelectOfGepFolds {
  private SelectOfGepFolds() {}

  /**
   * {@code select c, (gep p, i), p} is {@code gep p, (select c, i, 0)}. When {@code p} is itself a
   * getelementptr that nothing else uses, the two are merged next.
   */
  public static @Nullable Value stepOrStay(Combiner combiner, Instruction select) {
    for (int arm = 1; arm <= 2; arm++) {
      Value gep = select.operand(arm);
      Value base = select.operand(3 - arm);
      if (gep.opcode() != GETELEMENTPTR
          || gep.operand(0) != base
          || !gep.hasOneUse()
          || gep.operandCount() != 2) {
        continue;
      }
      Value condition = select.operand(0);
      Value index = gep.operand(1);
      if (condition.type().isVector() && !index.type().isVector()) {
        continue;
      }
      Value zero = index.type().zero();
      Value chosen =
          combiner.build().select(condition, arm == 1 ? index : zero, arm == 1 ? zero : index);
      // Where a zero step can be poison, it is safe only from an address that is known to be in
      // bounds.
      boolean zeroStepIsSafe =
          Feature.ZERO_GEP_IS_BASE.isIn(combiner.release()) || base.hasFlags(Flags.INBOUNDS);
      return combiner
          .build()
          .gep(gep.sourceElementType(), zeroStepIsSafe ? gep.flags() : Flags.NONE, base, chosen);
    }
    return null;
  }

  /** A constant step from one of two constant addresses is one of two constant addresses. */
  public static @Nullable Value ofConstantSelect(Combiner combiner, Instruction gep) {
    Value select = gep.operand(0);
    if (select.opcode() != Opcode.SELECT
        || select.type().isVector()
        || !GepSteps.hasConstantIndices(gep)
        || !(select.operand(1) instanceof Constant)
        || !(select.operand(2) instanceof Constant)) {
      return null;
    }
    Value[] operands = gep.operands();
    operands[0] = select.operand(1);
    Value ifTrue = combiner.simplified(gep, operands, gep);
    operands[0] = select.operand(2);
    Value ifFalse = combiner.simplified(gep, operands, gep);
    return ifTrue == null || ifFalse == null
        ? null
        : combiner.build().select(select.operand(0), ifTrue, ifFalse);
  }
}
