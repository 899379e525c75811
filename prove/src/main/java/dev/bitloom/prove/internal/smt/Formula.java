package dev.bitloom.prove.internal.smt;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The unknowns, shared subterms and assumptions of one query. */
public final class Formula {
  private static final Pattern NAME = Pattern.compile("\\b[tu]\\d+");

  private final StringBuilder declarations = new StringBuilder();
  private final Map<String, String> names = new LinkedHashMap<>();
  private final List<String> quantified = new ArrayList<>();
  private final List<String> assumptions = new ArrayList<>();
  private final Set<String> constants = new HashSet<>();
  private int count;
  private long size;
  private boolean asserted;

  /** An unknown that the solver picks, against the rule. */
  public String unknown(String sort) {
    if (asserted) {
      // Only a report asks this late, about something that the answer did not depend on.
      return sort.equals("Bool") ? Smt.FALSE : sort.replace("BitVec", "bv0");
    }
    String name = "u" + count++;
    declarations.append(Smt.of("declare-const", name, sort));
    return name;
  }

  /** An unknown that may be picked in the source's favour: a counterexample beats every value. */
  public String favourable(String sort) {
    // The quantifier hides the declaration, which gives the name a value in reports.
    String name = unknown(sort);
    quantified.add(Smt.of(name, sort));
    return name;
  }

  public boolean isQuantified() {
    return !quantified.isEmpty();
  }

  /** How many characters the shared terms have. */
  public long size() {
    return size;
  }

  /** A short name for a term that will be used many times. */
  public String share(String term) {
    return term.startsWith("(") ? names.computeIfAbsent(term, this::newName) : term;
  }

  private String newName(String term) {
    size += term.length();
    String name = "t" + count++;
    if (isConstant(term)) {
      constants.add(name);
    }
    return name;
  }

  /** Whether a term depends on no unknown. */
  public boolean isConstant(String term) {
    return NAME.matcher(term).results().allMatch(name -> constants.contains(name.group()));
  }

  public void assume(String fact) {
    assumptions.add(fact);
  }

  /** Commands that assert the assumptions and the goal. */
  public String asserting(String goal) {
    asserted = true;
    return asserting(goal, List.of());
  }

  /**
   * The same without ending the formula, and with these unknowns picked in the source's favour too.
   */
  public String asserting(String goal, List<String> favoured) {
    List<String> bound = new ArrayList<>(quantified);
    bound.addAll(favoured);
    // A choice that breaks an assumption is none, and must not make the whole false.
    Set<String> chosen = dependents(favoured);
    Map<Boolean, List<String>> facts =
        assumptions.stream().collect(Collectors.partitioningBy(fact -> mentions(fact, chosen)));
    String body =
        close(
            Smt.and(
                Smt.and(facts.getOrDefault(false, List.of())),
                Smt.or(Smt.not(Smt.and(facts.getOrDefault(true, List.of()))), goal)));
    if (!bound.isEmpty()) {
      body = Smt.of("forall", "(" + String.join(" ", bound) + ")", body);
    }
    return declarations + Smt.of("assert", body);
  }

  /** The names in some declarations, and of the shared terms that depend on those. */
  private Set<String> dependents(List<String> declared) {
    Set<String> found = new HashSet<>(namesIn(String.join(" ", declared)));
    names.forEach(
        (term, name) -> {
          if (mentions(term, found)) {
            found.add(name);
          }
        });
    return found;
  }

  private static boolean mentions(String term, Set<String> some) {
    return !some.isEmpty() && namesIn(term).stream().anyMatch(some::contains);
  }

  /** The term with its shared parts defined around it. */
  public String close(String term) {
    StringBuilder text = new StringBuilder();
    names.forEach((value, name) -> text.append("(let ((" + name + " " + value + ")) "));
    return text.append(term).append(")".repeat(names.size())).toString();
  }

  /** The same with only the parts that the term needs. */
  public String closeOver(String term) {
    Set<String> needed = new HashSet<>(namesIn(term));
    Deque<Map.Entry<String, String>> parts = new ArrayDeque<>();
    List<Map.Entry<String, String>> all = new ArrayList<>(names.entrySet());
    for (int i = all.size() - 1; i >= 0; i--) {
      if (needed.contains(all.get(i).getValue())) {
        needed.addAll(namesIn(all.get(i).getKey()));
        parts.push(all.get(i));
      }
    }
    StringBuilder text = new StringBuilder();
    parts.forEach(part -> text.append("(let ((" + part.getValue() + " " + part.getKey() + ")) "));
    return text.append(term).append(")".repeat(parts.size())).toString();
  }

  private static List<String> namesIn(String term) {
    return NAME.matcher(term).results().map(java.util.regex.MatchResult::group).toList();
  }
}
