package dev.bitloom.passes.internal.fold;

import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.DataLayout;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import java.util.Arrays;
import java.util.Collections;
import org.jspecify.annotations.Nullable;

/** The intrinsics that reduce vectors, or move or number their lanes. */
final class VectorIntrinsics {
  private final CallFold calls;
  private final FloatFold floats;

  VectorIntrinsics(CallFold calls, FloatFold floats) {
    this.calls = calls;
    this.floats = floats;
  }

  @Nullable Constant fold(Intrinsic intrinsic, Type type, Constant[] arguments) {
    if (intrinsic.isIn("vector.reduce.")) {
      return reduce(intrinsic, type, arguments);
    }
    if (intrinsic.isIn("vector.interleave") || intrinsic.isIn("experimental.vector.interleave")) {
      return interleave(type, arguments);
    }
    if (intrinsic.isIn("vector.deinterleave")
        || intrinsic.isIn("experimental.vector.deinterleave")) {
      return deinterleave(type, arguments[0]);
    }
    return switch (intrinsic) {
      case VECTOR_REVERSE, EXPERIMENTAL_VECTOR_REVERSE ->
          gather(type, arguments[0], type.elementCount() - 1, -1);
      case VECTOR_EXTRACT, EXPERIMENTAL_VECTOR_EXTRACT ->
          arguments[1] instanceof IntConstant start
              ? gather(type, arguments[0], start.longValue(), 1)
              : null;
      case VECTOR_INSERT, EXPERIMENTAL_VECTOR_INSERT -> insert(arguments);
      case GET_ACTIVE_LANE_MASK -> activeLanes(type, arguments);
      default -> null;
    };
  }

  private @Nullable Constant reduce(Intrinsic intrinsic, Type type, Constant[] arguments) {
    Constant vector = arguments[arguments.length - 1];
    if (vector.isPoison()) {
      return type.poison();
    }
    Constant[] lanes = Lanes.elements(vector);
    if (lanes == null) {
      // Any number of equal lanes reduce to the lane itself if two do.
      Constant lane = arguments.length == 1 ? vector.splatValue() : null;
      return lane != null && step(intrinsic, lane, lane) == lane ? lane : null;
    }
    Constant result = arguments.length == 2 ? step(intrinsic, arguments[0], lanes[0]) : lanes[0];
    for (int i = 1; i < lanes.length && result != null; i++) {
      result = step(intrinsic, result, lanes[i]);
    }
    return result;
  }

  private @Nullable Constant step(Intrinsic reduction, Constant a, Constant b) {
    return switch (reduction) {
      case VECTOR_REDUCE_ADD -> integers(Opcode.ADD, a, b);
      case VECTOR_REDUCE_MUL -> integers(Opcode.MUL, a, b);
      case VECTOR_REDUCE_AND -> integers(Opcode.AND, a, b);
      case VECTOR_REDUCE_OR -> integers(Opcode.OR, a, b);
      case VECTOR_REDUCE_XOR -> integers(Opcode.XOR, a, b);
      case VECTOR_REDUCE_FADD -> floats.binary(Opcode.FADD, Flags.NONE, a, b);
      case VECTOR_REDUCE_FMUL -> floats.binary(Opcode.FMUL, Flags.NONE, a, b);
      case VECTOR_REDUCE_SMAX -> call(Intrinsic.SMAX, a, b);
      case VECTOR_REDUCE_SMIN -> call(Intrinsic.SMIN, a, b);
      case VECTOR_REDUCE_UMAX -> call(Intrinsic.UMAX, a, b);
      case VECTOR_REDUCE_UMIN -> call(Intrinsic.UMIN, a, b);
      case VECTOR_REDUCE_FMAX -> call(Intrinsic.MAXNUM, a, b);
      case VECTOR_REDUCE_FMIN -> call(Intrinsic.MINNUM, a, b);
      case VECTOR_REDUCE_FMAXIMUM -> call(Intrinsic.MAXIMUM, a, b);
      case VECTOR_REDUCE_FMINIMUM -> call(Intrinsic.MINIMUM, a, b);
      default -> null;
    };
  }

  private static @Nullable Constant integers(Opcode opcode, Constant a, Constant b) {
    return IntegerFold.binary(opcode, Flags.NONE, a, b, DataLayout.DEFAULT);
  }

  private @Nullable Constant call(Intrinsic intrinsic, Constant a, Constant b) {
    return calls.intrinsic(intrinsic, a.type(), new Constant[] {a, b});
  }

  /** The vector of every {@code stride}th lane of the source, from {@code start} on. */
  private static @Nullable Constant gather(Type type, Constant source, long start, int stride) {
    Constant common = source.splatValue();
    if (common != null || !Lanes.canSpellOut(type)) {
      return Lanes.splat(type, common);
    }
    Constant[] lanes = new Constant[(int) type.elementCount()];
    for (int i = 0; i < lanes.length; i++) {
      Constant lane = source.element(start + (long) i * stride);
      if (lane == null) {
        return null;
      }
      lanes[i] = lane;
    }
    return Constants.aggregate(type, lanes);
  }

  private static @Nullable Constant insert(Constant[] arguments) {
    Constant[] lanes = Lanes.elements(arguments[0]);
    Constant[] part = Lanes.elements(arguments[1]);
    if (lanes == null || part == null || !(arguments[2] instanceof IntConstant index)) {
      return null;
    }
    int start = index.value().limitedValue(lanes.length);
    if (start + part.length > lanes.length) {
      return null;
    }
    System.arraycopy(part, 0, lanes, start, part.length);
    return Constants.vector(lanes);
  }

  private static @Nullable Constant interleave(Type type, Constant[] parts) {
    if (!Lanes.canSpellOut(type)) {
      boolean alike = Collections.frequency(Arrays.asList(parts), parts[0]) == parts.length;
      return alike ? Lanes.splat(type, parts[0].splatValue()) : null;
    }
    Constant[] lanes = new Constant[(int) type.elementCount()];
    for (int i = 0; i < lanes.length; i++) {
      Constant lane = parts[i % parts.length].element(i / parts.length);
      if (lane == null) {
        return null;
      }
      lanes[i] = lane;
    }
    return Constants.vector(lanes);
  }

  private static @Nullable Constant deinterleave(Type type, Constant source) {
    Constant[] parts = new Constant[(int) type.elementCount()];
    for (int i = 0; i < parts.length; i++) {
      Constant part = gather(type.elementType(i), source, i, parts.length);
      if (part == null) {
        return null;
      }
      parts[i] = part;
    }
    return Constants.aggregate(type, parts);
  }

  private static @Nullable Constant activeLanes(Type type, Constant[] arguments) {
    if (!(arguments[0] instanceof IntConstant base && arguments[1] instanceof IntConstant end)) {
      return null;
    }
    int active = end.value().usubSat(base.value()).limitedValue(Integer.MAX_VALUE);
    if (active == 0 || !Lanes.canSpellOut(type)) {
      return active == 0 ? type.zero() : null;
    }
    Constant[] lanes = new Constant[(int) type.elementCount()];
    for (int i = 0; i < lanes.length; i++) {
      lanes[i] = Constants.bool(type.scalarType(), i < active);
    }
    return Constants.vector(lanes);
  }
}
