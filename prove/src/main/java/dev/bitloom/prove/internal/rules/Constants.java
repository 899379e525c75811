package dev.bitloom.prove.internal.rules;

import static dev.bitloom.prove.internal.smt.Smt.FALSE;
import static dev.bitloom.prove.internal.smt.Smt.TRUE;
import static dev.bitloom.prove.internal.smt.Smt.and;
import static dev.bitloom.prove.internal.smt.Smt.bit;
import static dev.bitloom.prove.internal.smt.Smt.bits;
import static dev.bitloom.prove.internal.smt.Smt.eq;
import static dev.bitloom.prove.internal.smt.Smt.ite;
import static dev.bitloom.prove.internal.smt.Smt.not;
import static dev.bitloom.prove.internal.smt.Smt.of;
import static dev.bitloom.prove.internal.smt.Smt.or;
import static dev.bitloom.prove.internal.smt.Smt.resize;

import dev.bitloom.prove.internal.meaning.Floats;
import dev.bitloom.prove.internal.meaning.Integers;
import dev.bitloom.prove.internal.meaning.Scalar;
import dev.bitloom.prove.internal.smt.Smt;
import dev.bitloom.rules.language.Builtin;
import dev.bitloom.rules.language.Term;
import java.util.List;
import java.util.Locale;

/** The meaning of the builtins that compute with constants, numbers, truths and predicates. */
final class Constants {
  /** Numbers are Java's longs. */
  static final int NUMBER = Long.SIZE;

  /** A predicate is its four outcome bits. */
  static final int PREDICATE = 4;

  private final Types types;
  private final Floats floats;

  Constants(Types types, Floats floats) {
    this.types = types;
    this.floats = floats;
  }

  String call(Term call, List<String> x) {
    String a = x.isEmpty() ? "" : x.get(0);
    String b = x.size() < 2 ? "" : x.get(1);
    return switch (call.builtin()) {
      case TRUE -> TRUE;
      case FALSE -> FALSE;
      case NOT -> not(a);
      case BOTH -> and(a, b);
      case EITHER -> or(a, b);
      case WHEN_NUMBER, WHEN_TRUTH, WHEN_PREDICATE, WHEN_CONSTANT -> ite(a, b, x.get(2));
      case NUMBER_EQUAL, TRUTH_EQUAL, PREDICATE_EQUAL, EQUAL -> eq(a, b);
      case APART -> not(eq(a, b));
      case NUMBER_LESS, SLT -> of("bvslt", a, b);
      case ULT -> of("bvult", a, b);
      case NUMBER_ADD -> of("bvadd", a, b);
      case NUMBER_SUB -> of("bvsub", a, b);
      case NUMBER_MUL -> of("bvmul", a, b);
      case NUMBER_DIV, SDIV -> of("bvsdiv", a, b);
      case NUMBER_REM, SREM -> of("bvsrem", a, b);
      case UDIV -> of("bvudiv", a, b);
      case UREM -> of("bvurem", a, b);
      case NUMBER_AND, AND -> of("bvand", a, b);
      case NUMBER_OR, OR -> of("bvor", a, b);
      case NUMBER_XOR, XOR -> of("bvxor", a, b);
      case NUMBER_NOT, COMPLEMENT -> of("bvnot", a);
      case NUMBER_NEGATE -> of("bvneg", a);
      case FROM_TRUTH -> Smt.toBit(a);
      case OUTCOMES -> resize(a, PREDICATE, NUMBER, false);
      case WIDTH -> bits(types.of(call.operand(0)).bits(), NUMBER);
      case PRECISION -> bits(types.of(call.operand(0)).precision(), NUMBER);
      case MAX_EXPONENT -> bits(types.of(call.operand(0)).maxExponent(), NUMBER);
      case HOLDS -> holds(a, b, x.get(2), types.of(call.operand(1)));
      case SMIN -> Smt.signedMin(types.of(call).bits());
      case SMAX -> Smt.signedMax(types.of(call).bits());
      case FROM_NUMBER -> fromNumber(a, call.operand(0), types.of(call));
      case UITOFP, SITOFP -> floats.fromInteger(a, types.of(call), call.is(Builtin.SITOFP));
      default -> {
        if (call.sort() == Term.Sort.PREDICATE) {
          yield predicate(call, a, b);
        }
        Scalar type = types.of(call.operand(0));
        yield type.isFloat() ? onFloats(call, a, b, type) : onIntegers(call, a, b, type.bits());
      }
    };
  }

  String holds(String predicate, String a, String b, Scalar type) {
    return type.isFloat() ? floats.holds(predicate, a, b, type) : Integers.holds(predicate, a, b);
  }

  private String fromNumber(String number, Term source, Scalar type) {
    if (!type.isFloat()) {
      return resize(number, NUMBER, type.bits(), true);
    }
    return source.is(Term.Kind.NUMBER) && type.holds(source.number())
        ? Floats.constant(source.decimal(), type)
        : floats.fromInteger(number, type, true);
  }

  private String predicate(Term call, String p, String q) {
    boolean integer = !types.comparesFloats(call);
    String outcomes = integer ? "#x7" : "#xf";
    String signed =
        integer && !q.isEmpty() && !call.is(Builtin.WITH_OUTCOMES)
            ? of("bvand", of("bvor", p, q), "#x8")
            : "#x0";
    String result =
        switch (call.builtin()) {
          case PREDICATE_AND -> of("bvor", of("bvand", p, q), signed);
          case PREDICATE_OR -> of("bvor", p, q);
          case PREDICATE_XOR -> of("bvor", of("bvxor", p, q), signed);
          case SWAPPED -> ite(isOrder(p), of("bvxor", p, "#x6"), p);
          case INVERSE -> of("bvxor", p, outcomes);
          case WITH_OUTCOMES -> resize(q, NUMBER, PREDICATE, false);
          default -> throw new IllegalArgumentException("no meaning for " + call.builtin());
        };
    return integer ? ite(isOrder(result), result, of("bvand", result, outcomes)) : result;
  }

  static String isOrder(String predicate) {
    return of("xor", bit(predicate, 1), bit(predicate, 2));
  }

  private String onIntegers(Term call, String a, String b, int width) {
    int wide = Math.max(width, NUMBER) + 1;
    return switch (call.builtin()) {
      case IS_NUMBER -> {
        String extended =
            ite(bit(b, NUMBER - 1), resize(a, width, wide, true), resize(a, width, wide, false));
        yield eq(extended, resize(b, NUMBER, wide, true));
      }
      case UNSIGNED_ORDER, SIGNED_ORDER -> {
        String extended = resize(a, width, wide, call.is(Builtin.SIGNED_ORDER));
        yield Integers.order("bvslt", extended, resize(b, NUMBER, wide, true), NUMBER);
      }
      case ADD, SUB, MUL -> of(function(call), a, b);
      case NEGATE -> of("bvneg", a);
      case ABS -> Integers.abs(a, width);
      case SHL, LSHR, ASHR -> {
        String inRange = of("bvult", b, bits(width, NUMBER));
        yield of(
            function(call), a, ite(inRange, resize(b, NUMBER, width, false), bits(width, width)));
      }
      case BSWAP -> Integers.reverse(a, width, 8);
      case BITREVERSE -> Integers.reverse(a, width, 1);
      case CTPOP -> Integers.population(a, width, NUMBER);
      case CTLZ, CTTZ -> Integers.zeroRun(a, width, call.is(Builtin.CTLZ), NUMBER);
      case UADD_OVERFLOWS,
          USUB_OVERFLOWS,
          UMUL_OVERFLOWS,
          SADD_OVERFLOWS,
          SSUB_OVERFLOWS,
          SMUL_OVERFLOWS -> {
        String name = call.builtin().name().toLowerCase(Locale.ROOT);
        yield Integers.overflows("bv" + name.substring(1, 4), name.startsWith("s"), a, b, width);
      }
      case TO_NUMBER -> {
        String number = resize(a, width, NUMBER, false);
        yield width < Integer.SIZE
            ? number
            : ite(
                of("bvult", a, bits(Integer.MAX_VALUE, width)),
                number,
                bits(Integer.MAX_VALUE, NUMBER));
      }
      case ZEXT, TRUNC, ASFLOAT, SEXT ->
          resize(a, width, types.of(call).bits(), call.is(Builtin.SEXT));
      default -> throw new IllegalArgumentException("no meaning for " + call.builtin());
    };
  }

  private static String function(Term call) {
    return "bv" + call.builtin().name().toLowerCase(Locale.ROOT);
  }

  private String onFloats(Term call, String a, String b, Scalar type) {
    return switch (call.builtin()) {
      case IS_NUMBER -> eq(a, fromNumber(b, call.operand(1), type));
      case ADD -> arithmetic("fp.add", a, b, type);
      case SUB -> arithmetic("fp.sub", a, b, type);
      case MUL -> arithmetic("fp.mul", a, b, type);
      case FDIV -> arithmetic("fp.div", a, b, type);
      case NEGATE -> Floats.negate(a, type);
      case ABS -> Floats.withSign(a, FALSE, type);
      case FLOOR -> rounded(of("fp.roundToIntegral RTN", floats.decode(a, type)), type);
      case FPCAST ->
          rounded(
              of(Floats.conversion(types.of(call)), "RNE", floats.decode(a, type)), types.of(call));
      case FPTOUI, FPTOSI -> {
        int width = types.of(call).bits();
        String fits = floats.fits(a, type, width, call.is(Builtin.FPTOSI));
        yield ite(fits, floats.toInteger(a, type, width), bits(0, width));
      }
      case ASINT -> resize(a, type.bits(), types.of(call).bits(), false);
      case CLASS_OF -> floats.classOf(a, type, NUMBER);
      case SIGN_OF -> Floats.sign(a, type);
      case NO_FRACTION ->
          Smt.eq(Smt.extract(a, type.precision() - 2, 0), Smt.bits(0, type.precision() - 1));
      default -> throw new IllegalArgumentException("no meaning for " + call.builtin());
    };
  }

  private String arithmetic(String function, String a, String b, Scalar type) {
    return rounded(of(function, "RNE", floats.decode(a, type), floats.decode(b, type)), type);
  }

  private String rounded(String number, Scalar type) {
    return floats.encode(number, FALSE, type);
  }
}
