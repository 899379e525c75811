package dev.bitloom.prove.internal.meaning;

import static dev.bitloom.prove.internal.smt.Smt.*;

import dev.bitloom.prove.internal.smt.Formula;
import dev.bitloom.rules.language.Operation;
import java.util.List;

/**
 * Float arithmetic without its circuits: the signs, the symmetries and the results that need no
 * rounding. The rest is asked of a core, which may be an unknown function.
 */
public final class FloatOutline {
  /** Gives the bits of an operation's result from those of its operands. */
  @FunctionalInterface
  public interface Core {
    String apply(Operation operation, String... operands);
  }

  private final Formula formula;
  private final Scalar type;
  private final Core core;
  private final String zero;
  private final String one;
  private final String infinity;
  private final String nan;

  public FloatOutline(Formula formula, Scalar type, Core core) {
    this.formula = formula;
    this.type = type;
    this.core = core;
    zero = Floats.constant(0, type);
    one = Floats.constant(1, type);
    infinity = Floats.constant(Double.POSITIVE_INFINITY, type);
    nan = Floats.constant(Double.NaN, type);
  }

  /** An operation of a {@link Rounding}, from floats to a float. */
  public String apply(Operation operation, List<String> operands) {
    List<String> x = operands.stream().map(this::bitsOf).toList();
    String a = x.get(0);
    String result =
        switch (operation) {
          case FADD -> sum(a, x.get(1));
          case FSUB -> sum(a, formula.share(Floats.negate(x.get(1), type)));
          case FMUL -> product(a, x.get(1));
          case FDIV -> quotient(a, x.get(1));
          case FREM -> remainder(a, x.get(1));
          case FMA -> fused(a, x.get(1), x.get(2));
          case SQRT -> root(a);
          default -> throw new IllegalArgumentException("no outline for " + operation);
        };
    return formula.share(of(Floats.conversion(type), result));
  }

  private String bitsOf(String number) {
    String shared = formula.share(number);
    return formula.share(ite(of("fp.isNaN", shared), nan, of("fp.to_ieee_bv", shared)));
  }

  private String sum(String a, String b) {
    String larger = larger(a, b);
    String smaller = smaller(a, b);
    String opposed = opposed(a, b);
    String size =
        ite(
            or(eq(smaller, zero), eq(larger, infinity)),
            larger,
            number(Operation.FADD, larger, signed(smaller, opposed)));
    String negative = ite(eq(larger, size(a)), sign(a), sign(b));
    return unless(
        isNan(larger),
        ite(
            and(opposed, eq(larger, smaller)),
            ite(eq(larger, infinity), nan, zero),
            signed(size, negative)));
  }

  private String product(String a, String b) {
    String larger = larger(a, b);
    String smaller = smaller(a, b);
    String size =
        ite(
            or(eq(smaller, zero), eq(larger, one)),
            smaller,
            ite(
                or(eq(smaller, one), eq(larger, infinity)),
                larger,
                number(Operation.FMUL, larger, smaller)));
    return unless(
        or(isNan(larger), and(eq(smaller, zero), eq(larger, infinity))),
        signed(size, opposed(a, b)));
  }

  private String quotient(String a, String b) {
    String x = size(a);
    String y = size(b);
    String size =
        ite(
            or(eq(x, zero), eq(y, infinity)),
            zero,
            ite(
                or(eq(x, infinity), eq(y, zero)),
                infinity,
                ite(eq(y, one), x, ite(eq(x, y), one, number(Operation.FDIV, x, y)))));
    return unless(
        or(isNan(x), isNan(y), and(eq(x, y), or(eq(x, zero), eq(x, infinity)))),
        signed(size, opposed(a, b)));
  }

  private String remainder(String a, String b) {
    String x = size(a);
    String y = size(b);
    return unless(
        or(isNan(x), isNan(y), eq(x, infinity), eq(y, zero)),
        signed(ite(of("bvult", x, y), x, number(Operation.FREM, x, y)), sign(a)));
  }

  private String fused(String a, String b, String c) {
    String larger = larger(a, b);
    String smaller = smaller(a, b);
    String isExact = or(eq(smaller, zero), eq(smaller, one), eq(larger, one), eq(larger, infinity));
    return unless(
        or(isNan(larger), isNan(size(c))),
        ite(
            isExact,
            sum(product(a, b), c),
            core.apply(Operation.FMA, larger, signed(smaller, opposed(a, b)), c)));
  }

  private String root(String a) {
    return ite(
        or(eq(size(a), zero), eq(a, infinity)),
        a,
        unless(or(isNan(size(a)), sign(a)), number(Operation.SQRT, a)));
  }

  /** The magnitude of a result that cannot be a NaN. */
  private String number(Operation operation, String... operands) {
    String size = size(core.apply(operation, operands));
    return ite(isNan(size), infinity, size);
  }

  private String unless(String isNan, String bits) {
    return formula.share(ite(isNan, nan, bits));
  }

  private String isNan(String size) {
    return of("bvugt", size, infinity);
  }

  private String larger(String a, String b) {
    return formula.share(ite(of("bvult", size(a), size(b)), size(b), size(a)));
  }

  private String smaller(String a, String b) {
    return formula.share(ite(of("bvult", size(a), size(b)), size(a), size(b)));
  }

  private String opposed(String a, String b) {
    return formula.share(ne(sign(a), sign(b)));
  }

  private String size(String a) {
    return signed(a, FALSE);
  }

  private String sign(String a) {
    return Floats.sign(a, type);
  }

  private String signed(String size, String negative) {
    return formula.share(Floats.withSign(size, negative, type));
  }
}
