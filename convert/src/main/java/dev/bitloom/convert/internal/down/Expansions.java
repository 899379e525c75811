package dev.bitloom.convert.internal.down;

import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Predicate;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.TypeKind;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import org.jspecify.annotations.Nullable;

/** The intrinsics that compute a value, as older instructions. Each gives null if it cannot. */
final class Expansions {
  /** The most lanes, or bits of a carry-less product, for which code is spelled out. */
  static final int LONGEST_UNROLLING = 4096;

  private Expansions() {}

  static @Nullable Value expand(
      Emitter code, Intrinsic intrinsic, Type result, int flags, Value[] arguments) {
    if (intrinsic == Intrinsic.EXPERIMENTAL_CTTZ_ELTS && hasFewLanes(arguments[0].type())) {
      return firstSetLane(code, arguments[0], result);
    }
    Value expansion = IntegerExpansions.expand(code, intrinsic, result, arguments);
    if (expansion == null) {
      expansion = FloatExpansions.expand(code, intrinsic, result, arguments);
    }
    if (expansion == null) {
      expansion = VectorExpansions.expand(code, intrinsic, result, flags, arguments);
    }
    return expansion != null
        ? expansion
        : LibraryCalls.expand(code, intrinsic, result, flags, arguments);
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
