package dev.bitloom.passes.internal.combine.vector;

import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.passes.internal.combine.Combiner;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Reversing the first so many lanes of a vector twice leaves those as they were, and the rest are
 * poison.
 */
public final class PredicatedReverseFolds {
  private PredicatedReverseFolds() {}

  public static @Nullable Value simplify(Combiner combiner, Call reverse) {
    return unreversed(reverse.argument(0), reverse);
  }

  public static @Nullable Value aroundOperation(Combiner combiner, Call reverse) {
    if (!(reverse.argument(0) instanceof Instruction operation)
        || !operation.hasOneUse()
        || operation.opcode().isDivision()
        || !(operation.opcode().isBinary() || operation.opcode() == Opcode.FNEG)) {
      return null;
    }
    Value[] operands = operation.operands();
    for (int i = 0; i < operands.length; i++) {
      Value source = unreversed(operands[i], reverse);
      if (source == null) {
        return null;
      }
      operands[i] = source;
    }
    return combiner.build().insert(operation.copy(UnaryOperator.identity(), operands));
  }

  /** An existing value that reversing this one would give. */
  private static @Nullable Value unreversed(Value vector, Call reverse) {
    if (Intrinsic.of(vector) == Intrinsic.EXPERIMENTAL_VP_REVERSE) {
      return vector.operand(2) == reverse.argument(2) ? vector.operand(0) : null;
    }
    return Constants.isPoison(vector) || Lane.splatted(vector) != null ? vector : null;
  }
}
