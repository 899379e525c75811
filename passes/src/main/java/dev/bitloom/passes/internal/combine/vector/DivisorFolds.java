package dev.bitloom.passes.internal.combine.vector;

import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.UndefConstant;
import dev.bitloom.ir.Value;
import dev.bitloom.passes.internal.combine.Combiner;
import org.jspecify.annotations.Nullable;

/** One bad lane of a divisor makes the whole division undefined, which no lanewise rule can say. */
public final class DivisorFolds {
  private DivisorFolds() {}

  public static @Nullable Value badLane(Combiner combiner, Instruction division) {
    Type type = division.type();
    if (!(division.operand(1) instanceof Constant divisor)
        || !type.isVector()
        || type.isScalable()) {
      return null;
    }
    for (int i = 0; i < type.elementCount(); i++) {
      Constant lane = divisor.element(i);
      if (lane != null && (lane.isZero() || lane instanceof UndefConstant)) {
        return type.poison();
      }
    }
    return null;
  }
}
