package dev.bitloom.prove.internal.smt;

import static dev.bitloom.prove.internal.smt.Smt.*;

import com.microsoft.z3.BitVecExpr;
import com.microsoft.z3.BitVecNum;
import com.microsoft.z3.Expr;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Restates a formula on bit-vectors in whole numbers, where products, quotients and long sums are
 * algebra and not circuits. A vector is its unsigned value. What has no such meaning is a new
 * unknown, so a solution shows nothing, but the lack of one carries over.
 */
final class WholeNumbers {
  private static final int MOST_TERMS = 1_500;
  private static final int WIDEST = 256;

  private record Division(String quotient, String remainder) {}

  private final Formula formula = new Formula();
  private final Map<Integer, String> translated = new HashMap<>();
  private final Map<List<String>, Division> divisions = new HashMap<>();
  private int visits;
  private boolean isHopeless;

  private WholeNumbers() {}

  /** Commands that assert the same; null if the formula is too large, or has floats. */
  static @Nullable String restate(Expr<?>[] assertions) {
    WholeNumbers numbers = new WholeNumbers();
    String goal = and(Arrays.stream(assertions).map(numbers::term).toList());
    return numbers.isHopeless ? null : numbers.formula.asserting(goal);
  }

  private String term(Expr<?> term) {
    String known = translated.get(term.getId());
    if (known == null) {
      isHopeless |=
          ++visits > MOST_TERMS
              || term.isQuantifier()
              || !(term.isBool() || (term.isBV() && width(term) <= WIDEST));
      if (isHopeless) {
        return "0";
      }
      List<String> operands = Arrays.stream(term.getArgs()).map(this::term).toList();
      known = isHopeless ? "0" : formula.share(meaning(term, operands));
      translated.put(term.getId(), known);
    }
    return known;
  }

  private String meaning(Expr<?> term, List<String> x) {
    if (term instanceof BitVecNum number) {
      return number.getBigInteger().toString();
    }
    String name = term.getFuncDecl().getName().toString();

    return switch (name) {
      case TRUE, FALSE -> name;
      case "and", "or", "not", "=" -> of(name, String.join(" ", x));
      case "if", "ite" -> ite(x.get(0), x.get(1), x.get(2));
      default -> x.isEmpty() ? unknown(term) : operation(name, term, x);
    };
  }

  private String operation(String name, Expr<?> term, List<String> x) {
    Expr<?>[] operands = term.getArgs();
    if (!operands[0].isBV() || (x.size() > 2 && !name.equals("concat"))) {
      return unknown(term);
    }
    int width = width(operands[0]);
    String a = x.get(0);
    String b = x.get(x.size() - 1);
    return switch (name) {
      case "bvult", "bvule", "bvugt", "bvuge" -> of(relation(name), a, b);
      case "bvslt", "bvsle", "bvsgt", "bvsge" ->
          of(relation(name), signed(a, width), signed(b, width));
      case "bvadd" -> {
        String sum = formula.share(of("+", a, b));
        yield ite(of("<", sum, power(width)), sum, of("-", sum, power(width)));
      }
      case "bvsub" -> unsigned(of("-", a, b), width);
      case "bvneg" -> unsigned(of("-", a), width);
      case "bvnot" -> of("-", power(width), "1", a);
      case "bvmul" -> product(a, b, width);
      case "bvumulo" -> of(">=", of("*", a, b), power(width));
      case "bvsmulo" -> not(fitsSigned(signedProduct(a, b, width), width));
      case "bvudiv" -> ite(eq(b, "0"), unknown(term), divide(a, b).quotient);
      case "bvurem" -> ite(eq(b, "0"), a, divide(a, b).remainder);
      case "bvsdiv" -> {
        String size = divide(size(a, width), size(b, width)).quotient;
        String agree = eq(isNegative(a, width), isNegative(b, width));
        yield ite(eq(b, "0"), unknown(term), ite(agree, size, unsigned(of("-", size), width)));
      }
      case "bvsrem" -> {
        String size = divide(size(a, width), size(b, width)).remainder;
        yield ite(eq(b, "0"), a, ite(isNegative(a, width), unsigned(of("-", size), width), size));
      }
      case "bvshl", "bvlshr", "bvashr" ->
          operands[1] instanceof BitVecNum amount
              ? shift(
                  name, a, amount.getBigInteger().min(BigInteger.valueOf(width)).intValue(), width)
              : unknown(term);
      case "bvand" -> common(a, b, width);
      case "bvor" -> of("-", of("+", a, b), common(a, b, width));
      case "bvxor" -> of("-", of("+", a, b), of("*", "2", common(a, b, width)));
      case "zero_extend" -> a;
      case "sign_extend" -> unsigned(signed(a, width), width(term));
      case "extract" ->
          field(a, term.getFuncDecl().getParameters()[1].getInt(), width(term), width);
      case "concat" -> {
        String whole = a;
        for (int i = 1; i < x.size(); i++) {
          whole = of("+", of("*", power(width(operands[i])), whole), x.get(i));
        }
        yield whole;
      }
      default -> unknown(term);
    };
  }

  private static String relation(String name) {
    return (name.charAt(3) == 'l' ? "<" : ">") + (name.endsWith("e") ? "=" : "");
  }

  /** Says the same of both readings, since the solver would not get from one to the other. */
  private String product(String a, String b, int width) {
    String whole = formula.share(of("*", a, b));
    String result = formula.share(of("mod", whole, power(width)));
    String signed = signedProduct(a, b, width);
    formula.assume(or(of(">=", whole, power(width)), eq(result, whole)));
    formula.assume(or(not(fitsSigned(signed, width)), eq(signed(result, width), signed)));
    return result;
  }

  private String signedProduct(String a, String b, int width) {
    return formula.share(of("*", signed(a, width), signed(b, width)));
  }

  private static String fitsSigned(String number, int width) {
    return and(of(">=", number, of("-", power(width - 1))), of("<", number, power(width - 1)));
  }

  /** Means nothing for a divisor of zero. */
  private Division divide(String a, String b) {
    return divisions.computeIfAbsent(
        List.of(a, b),
        unused -> {
          String quotient = formula.unknown("Int");
          String remainder = formula.unknown("Int");
          formula.assume(and(of("<=", "0", quotient, a), of("<=", "0", remainder, a)));
          formula.assume(
              or(
                  eq(b, "0"),
                  and(eq(a, of("+", of("*", quotient, b), remainder)), of("<", remainder, b))));
          return new Division(quotient, remainder);
        });
  }

  private String shift(String name, String a, int amount, int width) {
    return switch (name) {
      case "bvshl" -> of("*", power(amount), field(a, 0, width - amount, width));
      case "bvlshr" -> of("div", a, power(amount));
      default -> unsigned(of("div", signed(a, width), power(amount)), width);
    };
  }

  /** The bits that two numbers share: exactly if one is a numeral, and otherwise within bounds. */
  private String common(String a, String b, int width) {
    if (!isNumeral(a) && !isNumeral(b)) {
      String both = formula.unknown("Int");
      formula.assume(
          and(
              of("<=", "0", both, a),
              of("<=", both, b),
              of("<", of("-", of("+", a, b), both), power(width))));
      return both;
    }
    BigInteger mask = new BigInteger(isNumeral(a) ? a : b);
    List<String> runs = new ArrayList<>(List.of("0", "0"));
    while (mask.signum() != 0) {
      int low = mask.getLowestSetBit();
      int length = mask.shiftRight(low).not().getLowestSetBit();
      runs.add(of("*", power(low), field(isNumeral(a) ? b : a, low, length, width)));
      mask = mask.shiftRight(low + length).shiftLeft(low + length);
    }
    return of("+", String.join(" ", runs));
  }

  private static boolean isNumeral(String term) {
    return Character.isDigit(term.charAt(0));
  }

  private String field(String a, int low, int length, int width) {
    if (low == width - 1 && length == 1) {
      return ite(isNegative(a, width), "1", "0");
    }
    String high = low == 0 ? a : of("div", a, power(low));
    return low + length == width ? high : of("mod", high, power(length));
  }

  private String size(String a, int width) {
    return formula.share(ite(isNegative(a, width), of("-", power(width), a), a));
  }

  private String signed(String a, int width) {
    return formula.share(ite(isNegative(a, width), of("-", a, power(width)), a));
  }

  /** For a number whose magnitude has at most so many bits. */
  private String unsigned(String number, int width) {
    String shared = formula.share(number);
    return ite(of("<", shared, "0"), of("+", shared, power(width)), shared);
  }

  private static String isNegative(String a, int width) {
    return of(">=", a, power(width - 1));
  }

  private String unknown(Expr<?> term) {
    if (term.isBool()) {
      return formula.unknown("Bool");
    }
    String number = formula.unknown("Int");
    formula.assume(and(of("<=", "0", number), of("<", number, power(width(term)))));
    return number;
  }

  private static int width(Expr<?> term) {
    return ((BitVecExpr) term).getSortSize();
  }

  private static String power(int exponent) {
    return BigInteger.ONE.shiftLeft(exponent).toString();
  }
}
