package dev.bitloom.convert.internal.down;

import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Instructions;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.ShuffleMasks;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import java.util.Arrays;
import java.util.Locale;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Intrinsics on vectors of a fixed length, as shuffles and operations on lanes. */
final class VectorExpansions {
  private VectorExpansions() {}

  static @Nullable Value expand(
      Emitter code, Intrinsic intrinsic, Type result, int flags, Value[] arguments) {
    if (arguments.length == 0) {
      boolean steps =
          intrinsic == Intrinsic.STEPVECTOR || intrinsic == Intrinsic.EXPERIMENTAL_STEPVECTOR;
      return steps && Expansions.hasFewLanes(result) ? steps(result) : null;
    }
    if (intrinsic.baseName().contains("vector.reduce.")) {
      return Expansions.hasFewLanes(arguments[arguments.length - 1].type())
          ? reduce(code, intrinsic.baseName(), flags, arguments)
          : null;
    }
    Value a = arguments[0];
    if (!Expansions.hasFewLanes(a.type()) || !Expansions.hasFewLanes(result)) {
      return null;
    }
    int lanes = (int) a.type().elementCount();
    int offset =
        arguments[arguments.length - 1] instanceof IntConstant last
            ? (int) last.signedLongValue()
            : 0;
    return switch (intrinsic) {
      case VECTOR_REVERSE, EXPERIMENTAL_VECTOR_REVERSE ->
          shuffle(code, a, a, result, i -> lanes - 1 - i);
      case VECTOR_INTERLEAVE2, EXPERIMENTAL_VECTOR_INTERLEAVE2 ->
          shuffle(code, a, arguments[1], result, i -> i / 2 + i % 2 * lanes);
      case VECTOR_EXTRACT, EXPERIMENTAL_VECTOR_EXTRACT ->
          shuffle(code, a, a, result, i -> i + offset);
      case VECTOR_SPLICE, EXPERIMENTAL_VECTOR_SPLICE, VECTOR_SPLICE_LEFT ->
          shuffle(code, a, arguments[1], result, i -> i + (offset < 0 ? lanes + offset : offset));
      case VECTOR_SPLICE_RIGHT -> shuffle(code, a, arguments[1], result, i -> i + lanes - offset);
      default -> null;
    };
  }

  private static Constant steps(Type vector) {
    Constant[] lanes = new Constant[(int) vector.elementCount()];
    Arrays.setAll(lanes, i -> Constants.integer(vector.scalarType(), i));
    return Constants.vector(lanes);
  }

  private static Value shuffle(
      Emitter code, Value a, Value b, Type result, IntUnaryOperator source) {
    int[] lanes = new int[(int) result.elementCount()];
    Arrays.setAll(lanes, source);
    return code.insert(Instructions.shuffle(a, b, ShuffleMasks.of(code.context, lanes)));
  }

  /** Combines the lanes in order, after the starting value if there is one. */
  private static Value reduce(Emitter code, String name, int flags, Value[] arguments) {
    String operation = name.substring(name.lastIndexOf('.') + 1);
    Value vector = arguments[arguments.length - 1];
    boolean hasStart = arguments.length > 1;
    Value total = hasStart ? arguments[0] : code.lane(vector, 0);
    for (int i = hasStart ? 0 : 1; i < vector.type().elementCount(); i++) {
      total = combine(code, operation, flags, total, code.lane(vector, i));
    }
    return total;
  }

  private static Value combine(Emitter code, String operation, int flags, Value a, Value b) {
    Intrinsic intrinsic =
        switch (operation) {
          case "fmax" -> Intrinsic.MAXNUM;
          case "fmin" -> Intrinsic.MINNUM;
          case "fmaximum" -> Intrinsic.MAXIMUM;
          case "fminimum" -> Intrinsic.MINIMUM;
          default -> Intrinsic.byName(Intrinsic.PREFIX + operation);
        };
    return intrinsic != Intrinsic.NONE
        ? code.intrinsic(intrinsic, a.type(), flags, a, b)
        : code.insert(
            Instructions.binary(Opcode.valueOf(operation.toUpperCase(Locale.ROOT)), a, b), flags);
  }
}
