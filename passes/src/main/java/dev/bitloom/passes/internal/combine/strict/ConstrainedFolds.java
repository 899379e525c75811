package dev.bitloom.passes.internal.combine.strict;

import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Instructions;
import dev.bitloom.ir.UndefConstant;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.number.SoftFloat;
import dev.bitloom.passes.internal.combine.Combiner;
import dev.bitloom.passes.internal.fold.ConstrainedCall;
import dev.bitloom.passes.internal.fold.Floats;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Constrained arithmetic whose result is known though some operand is not. */
public final class ConstrainedFolds {
  private ConstrainedFolds() {}

  public static @Nullable Value simplify(Combiner combiner, Call call) {
    ConstrainedCall operation = Objects.requireNonNull(ConstrainedCall.of(call));
    List<Value> operands = operation.operands();
    for (Value operand : operands) {
      if (Constants.isPoison(operand)) {
        return operand;
      }
    }
    for (Value operand : operands) {
      SoftFloat number = Floats.of(operand);
      if (number != null && number.isNaN() && !operation.isStrict()) {
        return Floats.constant(call.type(), number.quiet());
      }
      if (operand instanceof UndefConstant && operation.isInDefaultEnvironment()) {
        return Floats.constant(call.type(), SoftFloat.nan(call.type().floatFormat()));
      }
    }
    if (operation.isFused() || !operation.isInDefaultEnvironment()) {
      return null;
    }
    Instruction ordinary =
        Instructions.binary(operation.opcode(), operands.get(0), operands.get(1));
    ordinary.setFlags(call.flags());
    return combiner.simplified(ordinary, call);
  }

  public static @Nullable Value eraseUnused(Combiner combiner, Call call) {
    ConstrainedCall operation = call.hasUses() ? null : ConstrainedCall.of(call);
    // Nothing says what an operation on poison raises.
    return operation != null
            && (!operation.isStrict()
                || operation.operands().stream().anyMatch(Constants::isPoison))
        ? combiner.erase(call)
        : null;
  }
}
