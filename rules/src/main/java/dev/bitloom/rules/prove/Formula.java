package dev.bitloom.rules.prove;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The unknowns, shared subterms and assumptions of one query. */
final class Formula {
  private final StringBuilder declarations = new StringBuilder();
  private final Map<String, String> names = new LinkedHashMap<>();
  private final List<String> quantified = new ArrayList<>();
  private final List<String> assumptions = new ArrayList<>();
  private int count;
  private boolean asserted;

  /** An unknown that the solver picks, against the rule. */
  String unknown(String sort) {
    if (asserted) {
      // Only a report asks this late, about something that the answer did not depend on.
      return sort.equals("Bool") ? Smt.FALSE : sort.replace("BitVec", "bv0");
    }
    String name = "u" + count++;
    declarations.append(Smt.of("declare-const", name, sort));
    return name;
  }

  /** An unknown that may be picked in the rule's favour: a counterexample beats every value. */
  String favourable(String sort) {
    // The quantifier hides the declaration, which gives the name a value in reports.
    String name = unknown(sort);
    quantified.add(Smt.of(name, sort));
    return name;
  }

  boolean isQuantified() {
    return !quantified.isEmpty();
  }

  /** A short name for a term that will be used many times. */
  String share(String term) {
    return term.startsWith("(") ? names.computeIfAbsent(term, unused -> "t" + count++) : term;
  }

  void assume(String fact) {
    assumptions.add(fact);
  }

  /** Commands that assert the assumptions and the goal. */
  String asserting(String goal) {
    asserted = true;
    String body = close(Smt.and(Smt.and(assumptions), goal));
    if (isQuantified()) {
      body = Smt.of("forall", "(" + String.join(" ", quantified) + ")", body);
    }
    return declarations + Smt.of("assert", body);
  }

  /** The term with its shared parts defined around it. */
  String close(String term) {
    StringBuilder text = new StringBuilder();
    names.forEach((value, name) -> text.append("(let ((" + name + " " + value + ")) "));
    return text.append(term).append(")".repeat(names.size())).toString();
  }
}
