package dev.bitloom.prove.internal.meaning;

import static dev.bitloom.prove.internal.smt.Smt.FALSE;
import static dev.bitloom.prove.internal.smt.Smt.and;
import static dev.bitloom.prove.internal.smt.Smt.bit;
import static dev.bitloom.prove.internal.smt.Smt.bits;
import static dev.bitloom.prove.internal.smt.Smt.eq;
import static dev.bitloom.prove.internal.smt.Smt.extract;
import static dev.bitloom.prove.internal.smt.Smt.ite;
import static dev.bitloom.prove.internal.smt.Smt.ne;
import static dev.bitloom.prove.internal.smt.Smt.of;
import static dev.bitloom.prove.internal.smt.Smt.or;
import static dev.bitloom.prove.internal.smt.Smt.resize;
import static dev.bitloom.prove.internal.smt.Smt.signedMax;
import static dev.bitloom.prove.internal.smt.Smt.signedMin;
import static dev.bitloom.prove.internal.smt.Smt.toBit;

import dev.bitloom.prove.internal.smt.Smt;
import dev.bitloom.rules.language.Flag;
import dev.bitloom.rules.language.Operation;
import java.util.ArrayList;
import java.util.List;

/** The meaning of integer instructions. */
public final class Integers {
  private Integers() {}

  public static Meaning meaning(Step step) {
    String a = step.operand(0);
    String b = step.operand(Math.min(1, step.operands().size() - 1));
    String poison = or(step.anyPoison(), makesPoison(step, a, b));
    if (!step.operation().givesPair()) {
      return new Meaning(value(step, a, b), poison);
    }
    String keyword = step.operation().keyword();
    String function = "bv" + keyword.substring(1, 4);
    String overflow = overflows(function, keyword.startsWith("s"), a, b, step.from().bits());
    return new Meaning(of(function, a, b), poison, overflow);
  }

  /** When a division has undefined behaviour. */
  public static String traps(Step step) {
    int width = step.to().bits();
    Meaning a = step.operands().get(0);
    Meaning b = step.operands().get(1);
    boolean signed = step.operation() == Operation.SDIV || step.operation() == Operation.SREM;
    String overflow =
        and(eq(b.bits(), bits(-1, width)), or(a.poison(), eq(a.bits(), signedMin(width))));
    return or(b.poison(), eq(b.bits(), bits(0, width)), signed ? overflow : FALSE);
  }

  private static String value(Step step, String a, String b) {
    int width = step.from().bits();
    int to = step.to().bits();
    String zero = bits(0, width);
    String limit = ite(bit(a, width - 1), signedMin(width), signedMax(width));
    return switch (step.operation()) {
      // As a sum, a disjoint or takes part in the solver's algebra.
      case OR -> of(step.has(Flag.DISJOINT).equals(Smt.TRUE) ? "bvadd" : "bvor", a, b);
      case ADD, SUB, MUL, UDIV, SDIV, UREM, SREM, SHL, LSHR, ASHR, AND, XOR ->
          of("bv" + step.operation().keyword(), a, b);
      case ICMP -> toBit(holds(step.predicate(), a, b));
      case TRUNC, ZEXT, ZCAST -> resize(a, width, to, false);
      case SEXT, SCAST -> resize(a, width, to, true);
      case VALUE -> a;
      case OVERFLOW -> toBit(step.operands().get(0).overflow());
      case UMIN -> ite(of("bvult", a, b), a, b);
      case UMAX -> ite(of("bvult", a, b), b, a);
      case SMIN -> ite(of("bvslt", a, b), a, b);
      case SMAX -> ite(of("bvslt", a, b), b, a);
      case ABS -> abs(a, width);
      case CTPOP -> population(a, width, width);
      case CTLZ -> zeroRun(a, width, true, width);
      case CTTZ -> zeroRun(a, width, false, width);
      case BSWAP -> reverse(a, width, 8);
      case BITREVERSE -> reverse(a, width, 1);
      case FSHL, FSHR -> funnel(step, width);
      case UADD_SAT -> saturate("bvadd", false, a, b, width, bits(-1, width));
      case USUB_SAT -> saturate("bvsub", false, a, b, width, zero);
      case USHL_SAT -> saturate("bvshl", false, a, b, width, bits(-1, width));
      case SADD_SAT -> saturate("bvadd", true, a, b, width, limit);
      case SSUB_SAT -> saturate("bvsub", true, a, b, width, limit);
      case SSHL_SAT -> saturate("bvshl", true, a, b, width, limit);
      case UCMP -> order("bvult", a, b, to);
      case SCMP -> order("bvslt", a, b, to);
      default -> throw new IllegalArgumentException("no meaning for " + step.operation());
    };
  }

  private static String makesPoison(Step step, String a, String b) {
    int width = step.from().bits();
    String zero = bits(0, width);
    String tooFar = of("bvuge", b, bits(width, width));
    return switch (step.operation()) {
      case ADD, SUB, MUL -> wraps(step, a, b);
      case SHL -> or(tooFar, wraps(step, a, b));
      case LSHR, ASHR ->
          or(tooFar, and(step.has(Flag.EXACT), ne(of("bvshl", of("bvlshr", a, b), b), a)));
      case USHL_SAT, SSHL_SAT -> tooFar;
      case UDIV -> and(step.has(Flag.EXACT), ne(of("bvurem", a, b), zero));
      case SDIV -> and(step.has(Flag.EXACT), ne(of("bvsrem", a, b), zero));
      case OR -> and(step.has(Flag.DISJOINT), ne(of("bvand", a, b), zero));
      case ICMP -> and(step.has(Flag.SAMESIGN), bit(of("bvxor", a, b), width - 1));
      // A cast between equal widths is left out, and its flags with it.
      case ZEXT -> width == step.to().bits() ? FALSE : and(step.has(Flag.NNEG), bit(a, width - 1));
      case TRUNC -> {
        int to = step.to().bits();
        String low = resize(a, width, to, false);
        yield or(
            and(step.has(Flag.NUW), ne(resize(low, to, width, false), a)),
            and(step.has(Flag.NSW), ne(resize(low, to, width, true), a)));
      }
      case ABS -> and(step.has(Flag.NSW), eq(a, signedMin(width)));
      case CTLZ, CTTZ -> and(step.has(Flag.NZ), eq(a, zero));
      default -> FALSE;
    };
  }

  private static String wraps(Step step, String a, String b) {
    String function = "bv" + step.operation().keyword();
    int width = step.from().bits();
    return or(
        and(step.has(Flag.NUW), overflows(function, false, a, b, width)),
        and(step.has(Flag.NSW), overflows(function, true, a, b, width)));
  }

  public static String overflows(String function, boolean signed, String a, String b, int width) {
    String result = of(function, a, b);
    if (function.equals("bvshl")) {
      return ne(of(signed ? "bvashr" : "bvlshr", result, b), a);
    }
    if (function.equals("bvmul")) {
      return of(signed ? "bvsmulo" : "bvumulo", a, b);
    }
    int wide = width + 1;
    return ne(
        of(function, resize(a, width, wide, signed), resize(b, width, wide, signed)),
        resize(result, width, wide, signed));
  }

  private static String saturate(
      String function, boolean signed, String a, String b, int width, String limit) {
    return ite(overflows(function, signed, a, b, width), limit, of(function, a, b));
  }

  private static String funnel(Step step, int width) {
    String both = of("concat", step.operand(0), step.operand(1));
    String amount =
        resize(of("bvurem", step.operand(2), bits(width, width)), width, 2 * width, false);
    return step.operation() == Operation.FSHL
        ? extract(of("bvshl", both, amount), 2 * width - 1, width)
        : extract(of("bvlshr", both, amount), width - 1, 0);
  }

  public static String holds(String predicate, String a, String b) {
    String less = ite(bit(predicate, 3), of("bvslt", a, b), of("bvult", a, b));
    return ite(eq(a, b), bit(predicate, 0), ite(less, bit(predicate, 2), bit(predicate, 1)));
  }

  /** -1, 0 or 1. */
  public static String order(String less, String a, String b, int to) {
    return ite(eq(a, b), bits(0, to), ite(of(less, a, b), bits(-1, to), bits(1, to)));
  }

  public static String abs(String a, int width) {
    return ite(bit(a, width - 1), of("bvneg", a), a);
  }

  public static String population(String a, int width, int to) {
    int needed = Integer.SIZE - Integer.numberOfLeadingZeros(width);
    String sum = bits(0, needed);
    for (int i = 0; i < width; i++) {
      sum = of("bvadd", sum, resize(extract(a, i, i), 1, needed, false));
    }
    return resize(sum, needed, to, false);
  }

  public static String zeroRun(String a, int width, boolean leading, int to) {
    String count = bits(width, to);
    for (int i = width - 1; i >= 0; i--) {
      count = ite(bit(a, leading ? width - 1 - i : i), bits(i, to), count);
    }
    return count;
  }

  /** Reverses groups of bits; a width that is not a whole number of groups is left alone. */
  public static String reverse(String a, int width, int group) {
    if (width % group != 0 || width == group) {
      return a;
    }
    List<String> groups = new ArrayList<>();
    for (int low = 0; low < width; low += group) {
      groups.add(extract(a, low + group - 1, low));
    }
    return of("concat", String.join(" ", groups));
  }
}
