package dev.bitloom.passes.internal.combine.call;

import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.UndefConstant;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.number.SoftFloat;
import dev.bitloom.passes.internal.combine.Combiner;
import dev.bitloom.passes.internal.fold.Floats;
import org.jspecify.annotations.Nullable;

/** Float arithmetic on poison, which spreads, and on undef, which may be taken to be a NaN. */
public final class UndefinedOperandFolds {
  private UndefinedOperandFolds() {}

  public static @Nullable Value fold(Combiner combiner, Instruction operation) {
    Type type = operation.type();
    boolean hasUndef = false;
    for (int i = 0; i < operation.operandCount(); i++) {
      if (Constants.isPoison(operation.operand(i))) {
        return type.poison();
      }
      hasUndef |= operation.operand(i) instanceof UndefConstant;
    }
    return hasUndef ? Floats.constant(type, SoftFloat.nan(type.floatFormat())) : null;
  }
}
