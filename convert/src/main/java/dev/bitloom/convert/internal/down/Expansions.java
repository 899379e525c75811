package dev.bitloom.convert.internal.down;

import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Instructions;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Predicate;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.TypeKind;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The intrinsics that compute a value, as older instructions. Each gives null if it cannot. */
final class Expansions {
  /** The most lanes, or bits of a carry-less product, for which code is spelled out. */
  static final int LONGEST_UNROLLING = 4096;

  private Expansions() {}

  static @Nullable Value expand(
      Emitter code, Intrinsic intrinsic, Type result, int flags, Value[] arguments) {
    Value expansion = toInstructions(code, intrinsic, result, flags, arguments);
    return expansion != null
        ? expansion
        : LibraryCalls.expand(code, intrinsic, result, flags, arguments);
  }

  /** The same without the C library. */
  static @Nullable Value toInstructions(
      Emitter code, Intrinsic intrinsic, Type result, int flags, Value[] arguments) {
    Value[] operands =
        Arrays.stream(arguments).map(argument -> settled(code, argument)).toArray(Value[]::new);
    Value expansion =
        intrinsic == Intrinsic.EXPERIMENTAL_CTTZ_ELTS && hasFewLanes(arguments[0].type())
            ? firstSetLane(code, operands[0], result)
            : IntegerExpansions.expand(code, intrinsic, result, operands);
    if (expansion == null) {
      expansion = FloatExpansions.expand(code, intrinsic, result, operands);
    }
    // Only an operand that is used twice could be seen as two values.
    for (int i = 0; i < operands.length; i++) {
      if (operands[i] != arguments[i]
          && operands[i] instanceof Instruction freeze
          && freeze.useCount() < 2
          && freeze != expansion) {
        Emitter.replace(freeze, arguments[i]);
      }
    }
    return expansion != null
        ? expansion
        : VectorExpansions.expand(code, intrinsic, result, flags, arguments);
  }

  /** An operand that is one value at all its uses, if the release can say so. */
  private static Value settled(Emitter code, Value operand) {
    Type type = operand.type();
    return (type.isIntOrIntVector() || type.isFloatOrFloatVector())
            && !code.lowering.lacks(Opcode.FREEZE.releases())
            && !FreezeLowering.isWellDefined(operand)
        ? code.insert(Instructions.freeze(operand))
        : operand;
  }

  /** Whether a type is a vector whose lanes can be handled one by one. */
  static boolean hasFewLanes(Type type) {
    return type.kind() == TypeKind.FIXED_VECTOR && type.elementCount() <= LONGEST_UNROLLING;
  }

  private static Value firstSetLane(Emitter code, Value vector, Type result) {
    int count = (int) vector.type().elementCount();
    Value found = Constants.integer(result, count);
    for (int lane = count - 1; lane >= 0; lane--) {
      Value value = code.lane(vector, lane);
      found =
          code.select(
              code.compare(Predicate.NE, value, value.type().zero()),
              Constants.integer(result, lane),
              found);
    }
    return found;
  }
}
