package dev.bitloom.fuzz.internal.generate;

import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.FloatConstant;
import dev.bitloom.ir.FloatFormat;
import dev.bitloom.ir.FloatType;
import dev.bitloom.ir.IntType;
import dev.bitloom.ir.IrContext;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.TypeKind;
import dev.bitloom.ir.VectorType;
import dev.bitloom.ir.internal.Feature;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;

/** The few types and constants of one runnable function. Few, so that patterns recur. */
final class Palette {
  private final IrContext context;
  private final Dice dice;
  private final Type shape;
  private final List<IntType> integers;
  private final List<FloatType> reals;
  private final List<ApInt> numbers = new ArrayList<>();
  private final boolean usesReals;
  private final boolean usesUndefined;

  Palette(IrContext context, Dice dice, Abilities abilities) {
    this.context = context;
    this.dice = dice;
    boolean scalable =
        Feature.SCALABLE_SHUFFLE_CONSTANT.isIn(context.release())
            && dice.oneIn(6)
            && abilities.scalableVectors();
    this.shape =
        dice.oneIn(4) && abilities.vectors()
            ? VectorType.of(context.boolType(), dice.pick(2, 2, 3, 4), scalable)
            : context.boolType();
    IntType main =
        context.intType(
            dice.pick(
                8, 8, 8, 4, 5, 16, 32, 32, 64, 1, 2, 33, abilities.wideIntegers() ? 128 : 64));
    this.integers =
        List.of(
            main,
            main,
            main,
            context.intType(dice.pick(8, 16, 32, 64)),
            context.intType(dice.pick(3, 8, 16, 32)));
    FloatType real =
        context.floatType(dice.pick(FloatFormat.HALF, FloatFormat.FLOAT, FloatFormat.DOUBLE));
    this.reals =
        List.of(real, real, context.floatType(dice.pick(FloatFormat.FLOAT, FloatFormat.DOUBLE)));
    this.usesReals = dice.oneIn(4) && abilities.floats();
    this.usesUndefined = dice.oneIn(6);
  }

  boolean usesReals() {
    return usesReals;
  }

  /** A vector type of the function's shape or, if that is scalar, of two lanes. */
  Type vectorOf(Type scalar) {
    return shape.isVector() ? shape.withScalarType(scalar) : VectorType.fixed(scalar, 2);
  }

  IntType integer() {
    return dice.pick(integers);
  }

  FloatType real() {
    return dice.pick(reals);
  }

  Type scalar() {
    return usesReals && dice.flip() ? real() : dice.oneIn(4) ? context.boolType() : integer();
  }

  Type any() {
    return shape.withScalarType(scalar());
  }

  Constant constant(Type type) {
    return type.isPointer() ? type.zero() : lanes(type, () -> scalarConstant(type.scalarType()));
  }

  /** A constant from 0 up to but without the width of its type. */
  Constant shiftAmount(Type type) {
    int width = type.scalarBits();
    return lanes(
        type,
        () ->
            Constants.integer(
                type.scalarType(),
                dice.oneIn(4) ? width - 1 : dice.below(dice.flip() ? width : Math.min(width, 4))));
  }

  /** A constant that has no zero or undefined lane. */
  Constant divisor(Type type) {
    ApInt value = Constants.intValue(scalarConstant(type.scalarType()));
    return value == null || value.isZero()
        ? Constants.integer(type, 3)
        : Constants.integer(type, value);
  }

  /** Usually a splat; else lanes that differ, or a splat with holes. */
  private Constant lanes(Type type, Supplier<Constant> scalar) {
    Constant common = scalar.get();
    if (type.kind() != TypeKind.FIXED_VECTOR || !dice.oneIn(3)) {
      return Constants.splat(type, common);
    }
    Constant[] lanes = new Constant[(int) type.elementCount()];
    Arrays.setAll(
        lanes,
        i -> dice.flip() ? common : dice.oneIn(3) ? undefined(type.scalarType()) : scalar.get());
    return Constants.vector(lanes);
  }

  private Constant undefined(Type type) {
    return dice.flip() ? type.undef() : type.poison();
  }

  private Constant scalarConstant(Type type) {
    if (usesUndefined && dice.oneIn(6)) {
      return undefined(type);
    }
    if (type instanceof FloatType real) {
      return FloatConstant.of(real, dice.real(real.format()));
    }
    int width = type.scalarBits();
    ApInt value =
        numbers.isEmpty() || !dice.oneIn(3)
            ? dice.integer(width)
            : related(dice.pick(numbers).sext(width));
    numbers.add(value);
    return Constants.integer(type, value);
  }

  private ApInt related(ApInt value) {
    ApInt power = ApInt.one(value.width()).shl(value.limitedValue(value.width()));
    return dice.pick(
        value,
        value,
        value.not(),
        value.negate(),
        value.add(1),
        value.add(-1),
        power,
        power.add(-1));
  }
}
