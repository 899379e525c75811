package dev.bitloom.rules.prove;

import static dev.bitloom.rules.prove.Smt.not;

import dev.bitloom.rules.language.Builtin;
import dev.bitloom.rules.language.Rule;
import dev.bitloom.rules.language.Term;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * An instance of a rule's pattern on which its guards hold. The variables that an analysis looks
 * at become constants, so that the real analysis can see what the solver did.
 */
final class Example {
  private final Encoding encoding;
  private final Rule rule;
  private final Set<Term> fixed = new HashSet<>();

  Example(Encoding encoding) {
    this.encoding = encoding;
    rule = encoding.rule;
    List<Term> constant = new ArrayList<>();
    rule.guards().stream().filter(guard -> guard.is(Builtin.IS_CONSTANT)).forEach(constant::add);
    encoding.analyses().stream().filter(call -> !call.is(Builtin.SAME_VALUE)).forEach(constant::add);
    Term.reach(constant, term -> !term.is(Term.Kind.CALL) || !term.builtin().readsTypes()).stream()
        .filter(term -> term.is(Term.Kind.VARIABLE))
        .forEach(fixed::add);
  }

  /** That the pattern has a proper value, unless the rule's point is that it has none. */
  static String isWorthRewriting(Encoding encoding) {
    Run run = Run.ofCopy(encoding, 0);
    String poison = run.value(encoding.rule.pattern()).poison();
    return encoding.rule.result().is(Term.Kind.POISON) ? Smt.TRUE : Smt.and(not(poison), not(run.traps()));
  }

  String demands() {
    encoding.assumeGuards(1);
    encoding.assumeBestAnswers();
    List<String> demands = new ArrayList<>(List.of(isWorthRewriting(encoding)));
    for (Term term : rule.terms()) {
      if (term.is(Term.Kind.CALL) && term.builtin().isStructural()) {
        demands.add(Smt.eq(encoding.scalar(term), String.valueOf(answer(term))));
      } else if (fixed.contains(term)) {
        demands.add(not(encoding.variable(term, 0).poison()));
      }
    }
    return Smt.and(demands);
  }

  private boolean answer(Term question) {
    Term subject = question.operand(0);
    return switch (question.builtin()) {
      case ONE_USE -> rule.users(subject).size() == 1 && !fixed.contains(subject);
      case IS_CONSTANT -> fixed.contains(subject) || subject.isConstantOperand();
      case IS_VECTOR -> false;
      default -> true;
    };
  }

  String text(Solver solver) {
    IrPrinter printer = new IrPrinter(encoding, solver, fixed);
    return printer.function("source", rule.pattern()) + printer.declarations();
  }
}
