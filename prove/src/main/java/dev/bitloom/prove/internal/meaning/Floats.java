package dev.bitloom.prove.internal.meaning;

import static dev.bitloom.prove.internal.smt.Smt.FALSE;
import static dev.bitloom.prove.internal.smt.Smt.and;
import static dev.bitloom.prove.internal.smt.Smt.bit;
import static dev.bitloom.prove.internal.smt.Smt.bits;
import static dev.bitloom.prove.internal.smt.Smt.extract;
import static dev.bitloom.prove.internal.smt.Smt.ite;
import static dev.bitloom.prove.internal.smt.Smt.not;
import static dev.bitloom.prove.internal.smt.Smt.of;
import static dev.bitloom.prove.internal.smt.Smt.or;
import static dev.bitloom.prove.internal.smt.Smt.resize;
import static dev.bitloom.prove.internal.smt.Smt.toBit;

import dev.bitloom.prove.internal.smt.Formula;
import dev.bitloom.prove.internal.smt.Smt;
import dev.bitloom.rules.language.Flag;
import dev.bitloom.rules.language.Operation;
import java.util.ArrayList;
import java.util.List;

/**
 * The meaning of float instructions. A float is its bits, so that a NaN has a sign; arithmetic
 * gives a NaN of either sign.
 */
public final class Floats {
  public static final int NAN_SIGN = 0;
  private static final int ZERO_SIGN = 1;
  private static final int OPERAND_ZERO_SIGN = 2;
  private static final int VARIANT = 3;

  private final Formula formula;

  private final Rounding rounding;

  public Floats(Formula formula) {
    this.formula = formula;
    this.rounding = (operation, type, operands) -> exactly(operation, operands);
  }

  public Floats(Formula formula, Rounding rounding) {
    this.formula = formula;
    this.rounding = rounding;
  }

  public Meaning meaning(Step step) {
    String poison = or(step.anyPoison(), step.from().isFloat() ? excluded(step) : FALSE);
    String a = step.operand(0);
    Scalar from = step.from();
    return switch (step.operation()) {
      case FCMP -> new Meaning(toBit(holds(step.predicate(), a, step.operand(1), from)), poison);
      case ASINT, ASFLOAT -> new Meaning(a, poison);
      case FPTOUI, FPTOSI -> {
        boolean signed = step.operation() == Operation.FPTOSI;
        int width = step.to().bits();
        yield new Meaning(toInteger(a, from, width), or(poison, not(fits(a, from, width, signed))));
      }
      case UITOFP, SITOFP -> {
        String converted = fromInteger(a, step.to(), step.operation() == Operation.SITOFP);
        yield new Meaning(converted, or(poison, and(step.has(Flag.NNEG), bit(a, from.bits() - 1))));
      }
      default -> withFlags(step, new Meaning(formula.share(value(step)), poison));
    };
  }

  /** Applies what fast-math flags say of an instruction's result. */
  public Meaning withFlags(Step step, Meaning plain) {
    return new Meaning(
        eitherZero(step, plain.bits(), step.to(), ZERO_SIGN),
        or(plain.poison(), excluded(step, plain.bits(), step.to())));
  }

  private String excluded(Step step) {
    return or(step.operands().stream().map(o -> excluded(step, o.bits(), step.from())).toList());
  }

  private String excluded(Step step, String value, Scalar type) {
    return or(
        and(step.has(Flag.NNAN), test("isNaN", value, type)),
        and(step.has(Flag.NINF), test("isInfinite", value, type)));
  }

  private String eitherZero(Step step, String value, Scalar type, int choice) {
    if (step.has(Flag.NSZ).equals(FALSE)) {
      return value;
    }
    String flips =
        and(step.has(Flag.NSZ), test("isZero", value, type), step.choices().apply(choice));
    return formula.share(ite(flips, negate(value, type), value));
  }

  private String value(Step step) {
    Scalar type = step.from();
    String a = step.operand(0);
    return switch (step.operation()) {
      case FNEG -> negate(a, type);
      case FABS -> withSign(a, FALSE, type);
      case COPYSIGN ->
          withSign(a, sign(eitherZero(step, step.operand(1), type, OPERAND_ZERO_SIGN), type), type);
      default ->
          step.operation().isResize() && type.equals(step.to())
              ? a
              : encode(arithmetic(step), step.choices().apply(NAN_SIGN), step.to());
    };
  }

  private String arithmetic(Step step) {
    Scalar type = step.from();
    List<String> x = new ArrayList<>();
    step.operands().forEach(operand -> x.add(decode(operand.bits(), type)));
    String a = x.get(0);
    return switch (step.operation()) {
      case FADD, FSUB, FMUL, FREM, SQRT, FMA -> rounding.apply(step.operation(), type, x);
      case FDIV -> {
        // Negating the quotient instead of a zero divisor lets all choices share one divider.
        String divisor = step.operand(1);
        String quotient = formula.share(rounding.apply(Operation.FDIV, type, x));
        String kept = Smt.eq(divisor, eitherZero(step, divisor, type, OPERAND_ZERO_SIGN));
        yield ite(kept, quotient, of("fp.neg", quotient));
      }
      case FMULADD ->
          ite(
              step.choices().apply(VARIANT),
              rounding.apply(Operation.FMA, type, x),
              rounding.apply(
                  Operation.FADD,
                  type,
                  List.of(rounding.apply(Operation.FMUL, type, x.subList(0, 2)), x.get(2))));
      case FPEXT, FPTRUNC -> of(conversion(step.to()), "RNE", a);
      case FLOOR -> of("fp.roundToIntegral RTN", a);
      case CEIL -> of("fp.roundToIntegral RTP", a);
      case FTRUNC -> of("fp.roundToIntegral RTZ", a);
      case ROUND -> of("fp.roundToIntegral RNA", a);
      case ROUNDEVEN, RINT, NEARBYINT -> of("fp.roundToIntegral RNE", a);
      case MINNUM, MAXNUM, MINIMUM, MAXIMUM, MINIMUMNUM, MAXIMUMNUM -> extreme(step, a, x.get(1));
      default -> throw new IllegalArgumentException("no meaning for " + step.operation());
    };
  }

  /** What IEEE says of the operations of a {@link Rounding}. */
  public String exactly(Operation operation, List<String> x) {
    return switch (operation) {
      case FREM -> modulus(x.get(0), x.get(1));
      default -> {
        String name = operation.keyword();
        String stem = operation == Operation.FMA ? name : name.replaceFirst("^f", "");
        yield of("fp." + stem + " RNE", String.join(" ", x));
      }
    };
  }

  /** C's fmod, from IEEE's remainder, which rounds the quotient to nearest instead. */
  private String modulus(String a, String b) {
    String near = formula.share(of("fp.rem", of("fp.abs", a), of("fp.abs", b)));
    String size =
        formula.share(
            ite(of("fp.isNegative", near), of("fp.add RNE", near, of("fp.abs", b)), near));
    return ite(of("fp.isNegative", a), of("fp.neg", size), size);
  }

  private static String extreme(Step step, String a, String b) {
    Operation operation = step.operation();
    boolean least = operation.keyword().startsWith("min");
    String tie =
        operation == Operation.MINNUM || operation == Operation.MAXNUM
            ? step.choices().apply(VARIANT)
            : of(least ? "fp.isNegative" : "fp.isPositive", a);
    String ordered = ite(ite(of("fp.eq", a, b), tie, of(least ? "fp.lt" : "fp.gt", a, b)), a, b);
    boolean spreadsNan = operation == Operation.MINIMUM || operation == Operation.MAXIMUM;
    return ite(
        of("fp.isNaN", a), spreadsNan ? a : b, ite(of("fp.isNaN", b), spreadsNan ? b : a, ordered));
  }

  public String holds(String predicate, String left, String right, Scalar type) {
    String a = decode(left, type);
    String b = decode(right, type);
    String unequal = ite(of("fp.gt", a, b), bit(predicate, 1), bit(predicate, 3));
    return ite(
        of("fp.eq", a, b), bit(predicate, 0), ite(of("fp.lt", a, b), bit(predicate, 2), unequal));
  }

  /** The one bit of the mask of is.fpclass that the value has. */
  public String classOf(String value, Scalar type, int to) {
    String result = ite(bit(value, type.precision() - 2), bits(2, to), bits(1, to));
    String[] tests = {"isInfinite", "isNormal", "isSubnormal", "isZero"};
    for (int i = 0; i < tests.length; i++) {
      String found = ite(sign(value, type), bits(4L << i, to), bits(512 >> i, to));
      result = ite(test(tests[i], value, type), found, result);
    }
    return result;
  }

  /** Rounds towards zero. The result means nothing unless the value {@link #fits}. */
  public String toInteger(String value, Scalar type, int width) {
    return resize(wideInteger(value, type, width), width + 2, width, false);
  }

  private String wideInteger(String value, Scalar type, int width) {
    return formula.share(of("(_ fp.to_sbv " + (width + 2) + ") RTZ", decode(value, type)));
  }

  public String fits(String value, Scalar type, int width, boolean signed) {
    double limit = Math.scalb(1.0, width);
    String small =
        type.holds(limit)
            ? of("fp.leq", of("fp.abs", decode(value, type)), decode(constant(limit, type), type))
            : not(or(test("isNaN", value, type), test("isInfinite", value, type)));
    String back = resize(toInteger(value, type, width), width, width + 2, signed);
    return and(small, Smt.eq(back, wideInteger(value, type, width)));
  }

  public String fromInteger(String value, Scalar type, boolean signed) {
    // Z3 cannot convert an integer that is narrower than the exponent.
    String wide = of(signed ? "(_ sign_extend 12)" : "(_ zero_extend 12)", value);
    return encode(of(conversion(type), "RNE", wide), FALSE, type);
  }

  public String test(String property, String value, Scalar type) {
    return of("fp." + property, decode(value, type));
  }

  public String decode(String value, Scalar type) {
    return formula.share(of(conversion(type), value));
  }

  public String encode(String number, String nanSign, Scalar type) {
    String shared = formula.share(number);
    String nan = withSign(constant(Double.NaN, type), nanSign, type);
    return formula.share(ite(of("fp.isNaN", shared), nan, of("fp.to_ieee_bv", shared)));
  }

  public static String conversion(Scalar type) {
    return "(_ to_fp " + type.exponentBits() + " " + type.precision() + ")";
  }

  public static String constant(double value, Scalar type) {
    return bits(type.encode(value), type.bits());
  }

  public static String sign(String value, Scalar type) {
    return bit(value, type.bits() - 1);
  }

  public static String negate(String value, Scalar type) {
    return of("bvxor", value, Smt.signedMin(type.bits()));
  }

  public static String withSign(String value, String negative, Scalar type) {
    return of("concat", toBit(negative), extract(value, type.bits() - 2, 0));
  }
}
