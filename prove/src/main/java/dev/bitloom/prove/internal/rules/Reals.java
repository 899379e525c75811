package dev.bitloom.prove.internal.rules;

import static dev.bitloom.prove.internal.smt.Smt.of;

import dev.bitloom.prove.internal.meaning.Floats;
import dev.bitloom.prove.internal.meaning.Scalar;
import dev.bitloom.prove.internal.smt.Formula;
import dev.bitloom.prove.internal.smt.Smt;
import dev.bitloom.rules.language.Builtin;
import dev.bitloom.rules.language.Flag;
import dev.bitloom.rules.language.Operation;
import dev.bitloom.rules.language.Rule;
import dev.bitloom.rules.language.Term;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A float rule as a claim about real numbers, which is all that {@code reassoc} and {@code arcp}
 * ask for. Whatever is not arithmetic is an unknown.
 */
final class Reals {
  private final Rule rule;
  private final Formula formula = new Formula();
  private final Map<Term, String> meanings = new HashMap<>();

  Reals(Rule rule) {
    this.rule = rule;
  }

  static boolean applies(Rule rule) {
    Map<Flag, Term> flags = rule.pattern().flags();
    return flags.containsKey(Flag.REASSOC) || flags.containsKey(Flag.ARCP);
  }

  /**
   * Narrows the inputs to zeros and ones, and the pattern to finite steps, where any order must
   * give the same bits.
   */
  static void assumeNoRounding(Encoding encoding) {
    Run run = Run.ofCopy(encoding, 0);
    for (Term term : encoding.rule.matched()) {
      boolean isValue = term.sort() == Term.Sort.VALUE;
      if ((!isValue && term.sort() != Term.Sort.CONSTANT) || !encoding.types.of(term).isFloat()) {
        continue;
      }
      Scalar type = encoding.types.of(term);
      String bits = isValue ? run.value(term).bits() : encoding.scalar(term);
      if (term.is(Term.Kind.INSTRUCTION)) {
        encoding.formula.assume(
            Smt.not(
                Smt.or(
                    encoding.floats.test("isNaN", bits, type),
                    encoding.floats.test("isInfinite", bits, type))));
      } else if (term.operands().isEmpty() && !term.is(Term.Kind.DECIMAL)) {

        encoding.formula.assume(
            Smt.or(
                Stream.of(0.0, -0.0, 1.0, -1.0)
                    .map(exact -> Smt.eq(bits, Floats.constant(exact, type)))
                    .toList()));
      }
    }
  }

  /** Commands that are satisfiable if the two sides can differ where the pattern is defined. */
  String refutation() {
    rule.guards().forEach(guard -> formula.assume(meaning(guard)));
    return formula.asserting(Smt.ne(meaning(rule.pattern()), meaning(rule.result())));
  }

  private String meaning(Term term) {
    String known = meanings.get(term);
    if (known == null) {
      known = isReal(term) ? real(term) : truth(term);
      meanings.put(term, known);
    }
    return known;
  }

  private boolean isReal(Term term) {
    return term.sort() == Term.Sort.NUMBER || rule.typing().type(term).isFloat();
  }

  private String real(Term term) {
    if ((term.is(Term.Kind.NUMBER) || term.is(Term.Kind.DECIMAL))
        && Double.isFinite(term.decimal())) {
      String size =
          new BigDecimal(Math.abs(term.decimal())).add(new BigDecimal("0.0")).toPlainString();
      return term.decimal() < 0 ? of("-", size) : size;
    }
    List<String> x = term.operands().stream().map(this::meaning).toList();
    if (term.is(Term.Kind.LITERAL)
        || term.is(Term.Kind.IMMEDIATE)
        || term.is(Builtin.FROM_NUMBER)) {
      return x.get(0);
    }
    String name =
        term.is(Term.Kind.INSTRUCTION)
            ? term.operation().name()
            : term.is(Term.Kind.CALL) ? term.builtin().name() : "";
    return switch (name) {
      case "FADD", "ADD" -> of("+", x.get(0), x.get(1));
      case "FSUB", "SUB" -> of("-", x.get(0), x.get(1));
      case "FMUL", "MUL" -> of("*", x.get(0), x.get(1));
      case "FNEG", "NEGATE" -> of("-", x.get(0));
      case "FABS", "ABS" -> of("abs", x.get(0));
      case "FMA", "FMULADD" -> of("+", of("*", x.get(0), x.get(1)), x.get(2));
      case "FPEXT", "FPTRUNC", "FPCAST" -> x.get(0);
      case "SELECT" -> Smt.ite(x.get(0), x.get(1), x.get(2));
      case "FDIV" -> quotient(term, x.get(0), x.get(1));
      case "SQRT" -> root(term, x.get(0));
      default -> formula.unknown("Real");
    };
  }

  private String quotient(Term term, String a, String b) {
    String quotient = formula.unknown("Real");
    return define(term, quotient, Smt.ne(b, "0.0"), Smt.eq(of("*", quotient, b), a));
  }

  private String root(Term term, String a) {
    String root = formula.unknown("Real");
    String property = Smt.and(of(">=", root, "0.0"), Smt.eq(of("*", root, root), a));
    return define(term, root, of(">=", a, "0.0"), property);
  }

  /** The pattern is taken to be defined. Where the result is not, it may be anything. */
  private String define(Term term, String unknown, String defined, String property) {
    formula.assume(
        rule.matched().contains(term) ? Smt.and(defined, property) : of("=>", defined, property));
    return unknown;
  }

  private String truth(Term term) {
    List<String> x = term.operands().stream().map(this::meaning).toList();
    if (term.is(Builtin.BOTH) || term.is(Builtin.EITHER)) {
      return term.is(Builtin.BOTH) ? Smt.and(x) : Smt.or(x);
    }
    if ((term.is(Builtin.EQUAL) || term.is(Builtin.IS_NUMBER)) && isReal(term.operand(0))) {
      return Smt.eq(x.get(0), x.get(1));
    }
    if (term.is(Operation.FCMP) && term.predicate().is(Term.Kind.PREDICATE)) {
      int code = rule.typing().predicateCode(term.predicate());
      return Smt.or(
          (code & 1) == 0 ? Smt.FALSE : Smt.eq(x.get(0), x.get(1)),
          (code & 2) == 0 ? Smt.FALSE : of(">", x.get(0), x.get(1)),
          (code & 4) == 0 ? Smt.FALSE : of("<", x.get(0), x.get(1)));
    }
    return formula.unknown("Bool");
  }
}
