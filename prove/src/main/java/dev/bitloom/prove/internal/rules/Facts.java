package dev.bitloom.prove.internal.rules;

import static dev.bitloom.prove.internal.smt.Smt.and;
import static dev.bitloom.prove.internal.smt.Smt.bit;
import static dev.bitloom.prove.internal.smt.Smt.bits;
import static dev.bitloom.prove.internal.smt.Smt.eq;
import static dev.bitloom.prove.internal.smt.Smt.ite;
import static dev.bitloom.prove.internal.smt.Smt.not;
import static dev.bitloom.prove.internal.smt.Smt.of;
import static dev.bitloom.prove.internal.smt.Smt.or;

import dev.bitloom.prove.internal.meaning.Floats;
import dev.bitloom.prove.internal.meaning.Integers;
import dev.bitloom.prove.internal.meaning.Meaning;
import dev.bitloom.prove.internal.meaning.Scalar;
import dev.bitloom.prove.internal.smt.Smt;
import dev.bitloom.rules.language.Builtin;
import dev.bitloom.rules.language.Term;
import java.util.List;
import java.util.Locale;

/** What the answer of an analysis promises about the values that it was asked about. */
final class Facts {
  private final Types types;
  private final Constants constants;
  private final Floats floats;

  Facts(Types types, Constants constants, Floats floats) {
    this.types = types;
    this.constants = constants;
    this.floats = floats;
  }

  /**
   * What follows from an answer.
   *
   * @param x the arguments
   * @param elsewhere the first argument as another use may see it, should it be undef
   */
  String promise(Term call, String answer, List<Meaning> x, Meaning elsewhere) {
    String best = bestAnswer(call, x, elsewhere);
    if (call.sort() == Term.Sort.TRUTH) {
      return or(not(answer), best);
    }
    String weaker =
        switch (call.builtin()) {
          case ZEROS, ONES -> eq(of("bvand", answer, best), answer);
          case CLASSES -> eq(of("bvand", answer, best), best);
          case UNSIGNED_MIN, SIGN_BITS -> of("bvule", answer, best);
          case UNSIGNED_MAX -> of("bvuge", answer, best);
          case SIGNED_MIN -> of("bvsle", answer, best);
          case SIGNED_MAX -> of("bvsge", answer, best);
          default -> throw new IllegalArgumentException("no meaning for " + call.builtin());
        };
    String sane =
        switch (call.builtin()) {
          case CLASSES -> of("bvult", answer, bits(1024, Constants.NUMBER));
          case SIGN_BITS ->
              of("bvule", answer, bits(types.of(call.operand(0)).bits(), Constants.NUMBER));
          default -> Smt.TRUE;
        };
    return and(sane, or(x.get(0).poison(), weaker));
  }

  /** The answer of an analysis that knew everything. */
  String bestAnswer(Term call, List<Meaning> x, Meaning elsewhere) {
    Meaning a = x.get(0);
    Meaning b = x.get(x.size() - 1);
    return switch (call.builtin()) {
      case NO_POISON -> not(a.poison());
      case NO_UNDEF -> and(not(a.poison()), eq(a.bits(), elsewhere.bits()));
      case NOT_UNDEF -> same(a, elsewhere);
      case IMPLIES_POISON -> or(not(a.poison()), b.poison());
      case SAME_VALUE -> same(a, b);
      default -> {
        String plain = plainAnswer(call, x.stream().map(Meaning::bits).toList());
        String poison = or(x.stream().map(Meaning::poison).toList());
        yield call.sort() == Term.Sort.TRUTH ? or(poison, plain) : plain;
      }
    };
  }

  private static String same(Meaning a, Meaning b) {
    return and(eq(a.poison(), b.poison()), or(a.poison(), eq(a.bits(), b.bits())));
  }

  private String plainAnswer(Term call, List<String> x) {
    if (call.is(Builtin.KNOWN) || call.is(Builtin.GIVEN)) {
      return constants.holds(x.get(0), x.get(1), x.get(2), types.of(call.operand(1)));
    }
    Scalar type = types.of(call.operand(0));
    int width = type.bits();
    String a = x.get(0);
    String zero = bits(0, width);
    String oneBitAtMost = eq(of("bvand", a, of("bvsub", a, bits(1, width))), zero);
    return switch (call.builtin()) {
      case ZEROS -> of("bvnot", a);
      case ONES, UNSIGNED_MIN, UNSIGNED_MAX, SIGNED_MIN, SIGNED_MAX -> a;
      case SIGN_BITS ->
          Integers.zeroRun(
              ite(bit(a, width - 1), of("bvnot", a), a), width, true, Constants.NUMBER);
      case NON_ZERO -> not(eq(a, zero));
      case NON_NEGATIVE, SIGN_CLEAR -> not(bit(a, width - 1));
      case NEGATIVE -> bit(a, width - 1);
      case POWER_OF_TWO -> and(oneBitAtMost, not(eq(a, zero)));
      case POWER_OF_TWO_OR_ZERO -> oneBitAtMost;
      case NO_COMMON_BITS -> eq(of("bvand", a, x.get(1)), zero);
      case ADD_NUW, ADD_NSW, SUB_NUW, SUB_NSW, MUL_NUW, MUL_NSW -> {
        String name = call.builtin().name().toLowerCase(Locale.ROOT);
        yield not(
            Integers.overflows(
                "bv" + name.substring(0, 3), name.endsWith("nsw"), a, x.get(1), width));
      }
      case SHL_NUW, SHL_NSW ->
          or(
              of("bvuge", x.get(1), bits(width, width)),
              not(Integers.overflows("bvshl", call.is(Builtin.SHL_NSW), a, x.get(1), width)));
      case IMPLIES -> or(not(eq(bit(a, 0), x.get(1))), eq(bit(x.get(2), 0), x.get(3)));
      case CLASSES -> floats.classOf(a, type, Constants.NUMBER);
      default -> throw new IllegalArgumentException("no meaning for " + call.builtin());
    };
  }
}
