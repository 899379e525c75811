package dev.bitloom.fuzz.internal.run;

import dev.bitloom.ir.Call;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import java.util.Arrays;
import java.util.Collections;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The intrinsics that move or combine the lanes of a vector. */
final class VectorIntrinsics {
  private static final String REDUCE = "vector.reduce.";

  private VectorIntrinsics() {}

  /** The result; null if the intrinsic is none of these. */
  static Lane @Nullable [] apply(Run run, Call call, Intrinsic intrinsic, Lane[][] arguments) {
    return switch (intrinsic) {
      case VECTOR_REVERSE, EXPERIMENTAL_VECTOR_REVERSE -> {
        Lane[] reversed = arguments[0].clone();
        Collections.reverse(Arrays.asList(reversed));
        yield reversed;
      }
      case STEPVECTOR, EXPERIMENTAL_STEPVECTOR -> {
        Lane[] steps = new Lane[run.shapes.leaves(call.type()).size()];
        Arrays.setAll(steps, i -> Lane.of(call.type().scalarBits(), i));
        yield steps;
      }
      case VECTOR_EXTRACT, EXPERIMENTAL_VECTOR_EXTRACT -> {
        int start = start(run, call.type(), arguments[0], arguments[1][0]);
        yield Arrays.copyOfRange(
            arguments[0], start, start + run.shapes.leaves(call.type()).size());
      }
      case VECTOR_INSERT, EXPERIMENTAL_VECTOR_INSERT -> {
        Lane[] lanes = arguments[0].clone();
        System.arraycopy(
            arguments[1],
            0,
            lanes,
            start(run, call.argument(1).type(), lanes, arguments[2][0]),
            arguments[1].length);
        yield lanes;
      }
      default -> reduce(run, call, intrinsic.baseName(), arguments);
    };
  }

  private static int start(Run run, Type part, Lane[] whole, Lane index) {
    int start =
        index.bits().limitedValue(whole.length) * (part.isScalable() ? run.shapes.vscale() : 1);
    if (start + run.shapes.leaves(part).size() > whole.length) {
      throw Stop.unknown("a subvector lies outside its vector");
    }
    return start;
  }

  private static Lane @Nullable [] reduce(Run run, Call call, String name, Lane[][] arguments) {
    Function<Lane[], Lane> step =
        name.contains(REDUCE) ? step(run, call, name.substring(name.lastIndexOf('.') + 1)) : null;
    if (step == null) {
      return null;
    }
    Lane[] vector = arguments[arguments.length - 1];
    Lane total = arguments[0][0];
    for (int i = arguments.length == 1 ? 1 : 0; i < vector.length; i++) {
      total = step.apply(new Lane[] {total, vector[i]});
    }
    return new Lane[] {total};
  }

  private static @Nullable Function<Lane[], Lane> step(Run run, Call call, String word) {
    String constant = word.toUpperCase(Locale.ROOT);
    return switch (word) {
      case "add", "mul", "and", "or", "xor" ->
          in -> run.operations.integers.binary(Opcode.valueOf(constant), Flags.NONE, in[0], in[1]);
      case "fadd", "fmul" ->
          in ->
              run.operations.floats.binary(
                  Opcode.valueOf(constant),
                  call.flags(),
                  FloatOps.format(call.type()),
                  in[0],
                  in[1]);
      case "smax", "smin", "umax", "umin" ->
          IntegerIntrinsics.of(run, Intrinsic.valueOf(constant), call.type().scalarBits());
      case "fmax", "fmin" ->
          FloatIntrinsics.of(run, call, word.equals("fmax") ? Intrinsic.MAXNUM : Intrinsic.MINNUM);
      case "fmaximum", "fminimum" ->
          FloatIntrinsics.of(run, call, Intrinsic.valueOf(constant.substring(1)));
      default -> null;
    };
  }
}
