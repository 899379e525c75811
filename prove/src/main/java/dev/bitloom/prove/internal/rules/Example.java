package dev.bitloom.prove.internal.rules;

import static dev.bitloom.prove.internal.smt.Smt.not;

import dev.bitloom.prove.internal.meaning.Meaning;
import dev.bitloom.prove.internal.smt.Smt;
import dev.bitloom.prove.internal.smt.Solver;
import dev.bitloom.rules.language.Builtin;
import dev.bitloom.rules.language.Flag;
import dev.bitloom.rules.language.Rule;
import dev.bitloom.rules.language.Term;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;

/**
 * An instance of a rule's pattern on which its guards hold. The variables that an analysis looks at
 * become constants, so that the real analysis can see what the solver did.
 */
final class Example {
  private static final int ELEMENT_SIZE = 4;

  private final Encoding encoding;
  private final Rule rule;
  private final Set<Term> fixed = new HashSet<>();

  Example(Encoding encoding) {
    this.encoding = encoding;
    rule = encoding.rule;
    List<Term> constant = new ArrayList<>();
    rule.guards().stream().filter(guard -> guard.is(Builtin.IS_CONSTANT)).forEach(constant::add);
    encoding.analyses().stream()
        .filter(call -> !call.is(Builtin.SAME_VALUE) && !call.is(Builtin.GIVEN))
        .forEach(constant::add);
    Term.reach(constant, term -> !term.is(Term.Kind.CALL) || !term.builtin().readsTypes()).stream()
        .filter(term -> term.is(Term.Kind.VARIABLE))
        .forEach(fixed::add);
  }

  /** That the root lacks a flag that the rule would add, if it adds any. */
  private static String gainsAFlag(Encoding encoding) {
    Rule rule = encoding.rule;
    List<String> gains = new ArrayList<>();
    for (Flag flag : rule.addedFlags()) {
      gains.add(
          Smt.and(not(encoding.flag(rule.pattern(), flag)), encoding.flag(rule.result(), flag)));
    }
    return gains.isEmpty() ? Smt.TRUE : Smt.or(gains);
  }

  /** That the pattern has a proper value, unless the rule's point is that it has none. */
  static String isWorthRewriting(Encoding encoding) {
    Run run = Run.ofCopy(encoding, 0);
    Term root = encoding.rule.pattern();
    String poison =
        Smt.and(encoding.parts.split(root, run.value(root)).stream().map(Meaning::poison).toList());
    return encoding.rule.result().is(Term.Kind.POISON)
        ? Smt.TRUE
        : Smt.and(not(poison), not(run.traps()), gainsAFlag(encoding));
  }

  String demands() {
    encoding.assumeGuards(1);
    encoding.assumeBestAnswers();
    List<String> demands = new ArrayList<>(List.of(isWorthRewriting(encoding)));
    for (Term term : rule.terms()) {
      if (term.is(Term.Kind.CALL) && term.builtin().isStructural()) {
        demands.add(Smt.eq(encoding.scalar(term), String.valueOf(answer(term))));
      } else if (term.is(Builtin.ZERO_STEP_IS_BASE)) {
        demands.add(encoding.scalar(term));
      } else if (term.is(Term.Kind.ELEMENT)) {
        demands.add(Smt.eq(encoding.scalar(term), Smt.bits(ELEMENT_SIZE, Constants.NUMBER)));
      } else if (fixed.contains(term)) {
        demands.add(not(encoding.variable(term, 0).poison()));
      }
    }
    Run run = Run.ofCopy(encoding, 0);
    premises().forEach((a, b) -> demands.add(Smt.eq(run.value(a).bits(), run.value(b).bits())));
    return Smt.and(demands);
  }

  /** A variable that must imply an instruction becomes it, since no constant implies anything. */
  private Map<Term, Term> premises() {
    Map<Term, Term> premises = new LinkedHashMap<>();
    for (Term guard : rule.guards()) {
      if (guard.is(Builtin.IMPLIES)
          && guard.operand(0).is(Term.Kind.VARIABLE)
          && guard.operand(2).is(Term.Kind.INSTRUCTION)
          && guard.operand(1).is(Builtin.TRUE)
          && guard.operand(3).is(Builtin.TRUE)) {
        premises.put(guard.operand(0), guard.operand(2));
      }
    }
    return premises;
  }

  /** Random values for about this share of the constants, predicates and flags. */
  String hints(Random random, int percent) {
    List<String> hints = new ArrayList<>();
    for (Term term : rule.matched()) {
      if (random.nextInt(100) >= percent) {
        continue;
      }
      if (term.is(Term.Kind.PREDICATE_VARIABLE)) {
        hints.add(
            Smt.eq(encoding.scalar(term), Smt.bits(1 + random.nextInt(14), Constants.PREDICATE)));
      } else if (term.is(Term.Kind.SYMBOL) || fixed.contains(term)) {
        int width = encoding.types.of(term).bits();
        long value = random.nextBoolean() ? random.nextLong() : 1 + random.nextInt(width);
        String unknown =
            fixed.contains(term) ? encoding.variable(term, 0).bits() : encoding.scalar(term);
        hints.add(Smt.eq(unknown, Smt.bits(value, width)));
      } else if (term.is(Term.Kind.INSTRUCTION)) {
        term.operation().flags().stream()
            .filter(flag -> rule.isTested(term, flag) && random.nextBoolean())
            .forEach(flag -> hints.add(encoding.flag(term, flag)));
      }
    }
    return Smt.and(hints);
  }

  private boolean answer(Term question) {
    Term subject = question.operand(0);
    return switch (question.builtin()) {
      case ONE_USE -> rule.users(subject).size() == 1;
      case IS_CONSTANT -> mustBeConstant(subject) || subject.isConstantOperand();
      case IS_VECTOR, CHOOSES_OPERAND -> false;
      default -> true;
    };
  }

  private boolean mustBeConstant(Term variable) {
    return rule.guards().stream()
        .anyMatch(g -> g.is(Builtin.IS_CONSTANT) && g.operand(0) == variable);
  }

  String text(Solver solver) {
    IrPrinter printer = new IrPrinter(encoding, solver, fixed);
    for (Term term : rule.terms()) {
      if (term.is(Term.Kind.CALL)
          && term.builtin().isStructural()
          && fixed.contains(term.operand(0))
          && !mustBeConstant(term.operand(0))) {
        printer.disguise(term.operand(0));
      }
    }
    premises().forEach(printer::alias);
    printer.inventIndices();
    rule.guards().stream().filter(guard -> guard.is(Builtin.GIVEN)).forEach(printer::assume);
    return printer.function("source", rule.pattern()) + printer.declarations();
  }
}
