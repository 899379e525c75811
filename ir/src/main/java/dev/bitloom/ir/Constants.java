package dev.bitloom.ir;

import dev.bitloom.ir.internal.Feature;
import dev.bitloom.ir.internal.Limits;
import dev.bitloom.ir.internal.number.SoftFloat;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Makes constants in their canonical form, and looks at scalars and their splats alike. */
public final class Constants {
  private Constants() {}

  /** An integer, sign-extended or truncated to the type; a splat if the type is a vector. */
  public static Constant integer(Type type, long value) {
    return splat(type, IntConstant.of((IntType) type.scalarType(), value));
  }

  /** An integer; a splat if the type is a vector. */
  public static Constant integer(Type type, ApInt value) {
    return splat(type, IntConstant.of(type.context(), value));
  }

  /** {@code true} or {@code false}; a splat if the type is a vector. */
  public static Constant bool(Type type, boolean value) {
    return integer(type, value ? 1 : 0);
  }

  /** The float with these bits; a splat if the type is a vector. */
  public static Constant floating(Type type, ApInt bits) {
    return splat(type, FloatConstant.of((FloatType) type.scalarType(), bits));
  }

  /** The nearest float of the type; a splat if the type is a vector. */
  public static Constant floating(Type type, double value) {
    return floating(type, SoftFloat.of(type.floatFormat(), value).bits());
  }

  /** An array of {@code i8} with these bytes and no terminator added. */
  public static Constant string(IrContext context, String byteString) {
    byte[] bytes = ByteStrings.bytes(ByteStrings.checked(byteString));
    return DataConstant.of(ArrayType.of(context.intType(8), bytes.length), bytes);
  }

  /** A vector with the scalar in every lane, or the scalar itself if that is the type. */
  public static Constant splat(Type type, Constant scalar) {
    ResultTypes.require("a lane", scalar, type.scalarType());
    if (!(type instanceof VectorType vector)) {
      return scalar;
    }
    if (scalar.isZero()) {
      return type.zero();
    }
    if (scalar instanceof UndefConstant) {
      return UndefConstant.of(type, scalar.isPoison());
    }
    if (vector.isScalable()) {
      return scalableSplat(vector, scalar);
    }
    if (vector.lanes() > Limits.EXPANDED_ELEMENTS) {
      throw new UnsupportedIrException(
          "a splat has more than " + Limits.EXPANDED_ELEMENTS + " lanes");
    }
    type.context().constants.accountForSplat(vector, scalar);
    Constant[] lanes = new Constant[vector.lanes()];
    Arrays.fill(lanes, scalar);
    return aggregate(type, lanes);
  }

  private static Constant scalableSplat(VectorType type, Constant scalar) {
    IrContext context = type.context();
    int indexWidth = Feature.SPLAT_INDEX_I64.isIn(context.release()) ? 64 : 32;
    Constant first =
        ConstantExpr.insertElement(type.poison(), scalar, context.intType(indexWidth).zero());
    return ConstantExpr.shuffle(
        first, type.poison(), type.withScalarType(context.intType(32)).zero());
  }

  /** A fixed vector of these lanes. */
  public static Constant vector(Constant... lanes) {
    return aggregate(VectorType.fixed(lanes[0].type(), lanes.length), lanes);
  }

  /** A struct, array or fixed vector: zero, undef, poison or packed data where it can be. */
  public static Constant aggregate(Type type, Constant... elements) {
    boolean spelledOut = type.isAggregate() || type.kind() == TypeKind.FIXED_VECTOR;
    if (!spelledOut || type.elementCount() != elements.length) {
      throw new InvalidIrException(
          "a constant of type " + type + " cannot have " + elements.length + " elements");
    }
    int zeros = 0;
    int undefs = 0;
    int poisons = 0;
    int numbers = 0;
    for (int i = 0; i < elements.length; i++) {
      Constant element = elements[i];
      ResultTypes.require("an element", element, type.elementType(i));
      zeros += element.isZero() ? 1 : 0;
      undefs += element instanceof UndefConstant ? 1 : 0;
      poisons += element.isPoison() ? 1 : 0;
      numbers += element instanceof IntConstant || element instanceof FloatConstant ? 1 : 0;
    }
    if (zeros == elements.length) {
      return type.zero();
    }
    if (undefs == elements.length && (poisons == 0 || poisons == undefs)) {
      return UndefConstant.of(type, poisons > 0);
    }
    if (numbers == elements.length && DataConstant.canHold(type)) {
      return packed(type, elements);
    }
    return type.context().constants.intern(new AggregateConstant(type, Constant.copyOf(elements)));
  }

  private static Constant packed(Type type, Constant[] elements) {
    long[] bits = new long[elements.length];
    for (int i = 0; i < bits.length; i++) {
      bits[i] =
          elements[i] instanceof IntConstant integer
              ? integer.longValue()
              : ((FloatConstant) elements[i]).bits().longValue();
    }
    return DataConstant.of(type, bits, 0, bits.length);
  }

  /** The value if it is a scalar constant, its lane if it is a constant splat, else null. */
  public static @Nullable Constant scalarOrSplat(Value value) {
    if (!(value instanceof Constant constant)) {
      return null;
    }
    return constant.type().isVector() ? constant.splatValue() : constant;
  }

  /** The integer that the value is, or has in every lane; else null. */
  public static @Nullable ApInt intValue(Value value) {
    return scalarOrSplat(value) instanceof IntConstant integer ? integer.value() : null;
  }

  /** The float that the value is, or has in every lane; else null. */
  public static @Nullable FloatConstant floatValue(Value value) {
    return scalarOrSplat(value) instanceof FloatConstant real ? real : null;
  }

  /** Whether the value is a constant whose bits are all zero. */
  public static boolean isZero(Value value) {
    return value instanceof Constant constant && constant.isZero();
  }

  /** Whether the value is {@code poison} as a whole. */
  public static boolean isPoison(Value value) {
    return value instanceof Constant constant && constant.isPoison();
  }
}
