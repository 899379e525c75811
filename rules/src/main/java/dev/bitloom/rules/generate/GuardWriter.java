package dev.bitloom.rules.generate;

import dev.bitloom.rules.language.Flag;
import dev.bitloom.rules.language.Operation;
import dev.bitloom.rules.language.Rule;
import dev.bitloom.rules.language.Term;
import dev.bitloom.rules.language.Term.Kind;
import dev.bitloom.rules.language.TypeVariable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Writes the tests that follow a match, cheapest first, and computes the result's constants. */
final class GuardWriter {
  private final Scope scope;
  private final Rule rule;
  private final Expressions expressions;

  GuardWriter(Scope scope, Expressions expressions) {
    this.scope = scope;
    this.expressions = expressions;
    rule = scope.rule;
  }

  void write() {
    requireGuards(false, false);
    if (rule.addedFlags().isEmpty()) {
      rule.built().forEach(this::requireBuildable);
    }
    requireProfit();
    List<Term> varying = varyingResults();
    boolean hasLanes =
        !varying.isEmpty() || rule.guards().stream().anyMatch(Expressions::variesByLane);
    String count = hasLanes ? computeLanes(varying) : "";
    for (Term term : rule.matched()) {
      if (term.flags().containsKey(Flag.DISJOINT) || term.flags().containsKey(Flag.NNEG)) {
        scope.require("r.keepsPromise(" + scope.name(term) + ")");
      }
    }
    requireGuards(false, true);
    List<Term> constants = varying.stream().filter(term -> term.is(Kind.IMMEDIATE)).toList();
    for (int slot = 0; slot < constants.size(); slot++) {
      Term constant = constants.get(slot);
      scope.bind(constant, "r.take(" + slot + ", " + count + ", " + scope.type(constant) + ")");
    }
  }

  private void requireGuards(boolean byLane, boolean analyses) {
    for (Term guard : rule.guards()) {
      if (Expressions.variesByLane(guard) == byLane
          && Expressions.asksAnalysis(guard) == analyses) {
        scope.require(expressions.of(guard));
      }
    }
  }

  private void requireBuildable(Term term) {
    Operation operation = term.operation();
    Term operand = term.operand(0);
    if (operation.isIntrinsic()) {
      scope.require("r.has(Intrinsic." + operation.irName() + ")");
    }
    switch (operation) {
      case FREEZE, FNEG -> scope.require("r.has(Opcode." + operation.irName() + ")");
      case ZEXT, SEXT -> scope.require(scope.width(operand) + " <= " + scope.width(term));
      case TRUNC -> scope.require(scope.width(operand) + " >= " + scope.width(term));
      case FPEXT ->
          scope.require("extendsTo(" + scope.format(operand) + ", " + scope.format(term) + ")");
      case FPTRUNC ->
          scope.require("extendsTo(" + scope.format(term) + ", " + scope.format(operand) + ")");
      case ASINT ->
          scope.require("hasPlainBits(" + scope.format(operand) + ", " + scope.width(term) + ")");
      case ASFLOAT ->
          scope.require("hasPlainBits(" + scope.format(term) + ", " + scope.width(operand) + ")");
      case GEP -> requirePath(term);
      case EXTRACTVALUE, INSERTVALUE -> {
        String path = scope.name(term.operand(operation.arity() - 1));
        scope.require(
            "memberType("
                + scope.type(operand)
                + ", "
                + path
                + ") == "
                + scope.type(term.member()));
      }
      case BSWAP -> scope.require(scope.width(term) + " % 16 == 0");
      case UCMP, SCMP -> scope.require(scope.width(term) + " >= 2");
      case SELECT -> {
        if (rule.typing().shape(operand) != rule.typing().shape(term)) {
          scope.require("canSelect(" + scope.shape(operand) + ", " + scope.shape(term) + ")");
        }
      }
      default -> {}
    }
  }

  /** Each index must step over the type that it stepped over in the pattern. */
  private void requirePath(Term gep) {
    StringBuilder path = new StringBuilder("new IndexPath(" + scope.type(gep.operand(0)) + ")");
    for (int i = 1; i < gep.operands().size(); i++) {
      Term element = gep.elements().get(i);
      path.append(
          element == null
              ? ".run(" + scope.name(gep.operand(i)) + ")"
              : ".single(" + scope.name(element) + ", " + scope.shape(gep.operand(i)) + ")");
    }
    scope.bind(gep, scope.declare("IndexPath", path.toString()));
    scope.require(scope.name(gep) + ".gives(root.type())");
  }

  /** The rule may make no more instructions than die with the root. */
  private void requireProfit() {
    int free = 1 + rule.heading().growth();
    if (rule.made().size() <= free) {
      return;
    }
    List<Term> dying = new ArrayList<>(rule.dying());
    Collections.reverse(dying);
    Map<Term, String> dies = new LinkedHashMap<>();
    for (Term term : dying.subList(1, dying.size())) {
      List<String> conditions = new ArrayList<>();
      rule.users(term).stream()
          .distinct()
          .filter(dies::containsKey)
          .map(dies::get)
          .forEach(conditions::add);
      conditions.add("dies(" + scope.name(term) + ", " + rule.users(term).size() + ")");
      dies.put(term, scope.declare("int", String.join(" & ", conditions)));
    }
    String cost = rule.made().stream().map(this::cost).collect(Collectors.joining(" + "));
    scope.require(
        cost
            + " <= "
            + free
            + dies.values().stream().map(d -> " + " + d).collect(Collectors.joining()));
  }

  private String cost(Term made) {
    List<Term> inputs = made.operands().stream().filter(term -> !term.isConstantOperand()).toList();
    boolean mayFold = inputs.size() == 1 && inputs.get(0).is(Kind.VARIABLE);
    String cost = mayFold ? "costOn(" + scope.name(inputs.get(0)) + ")" : "1";
    return made.operation().isResize()
        ? "(" + scope.width(made) + " == " + scope.width(made.operand(0)) + " ? 0 : " + cost + ")"
        : cost;
  }

  /** The constants, predicates and conditions of flags in the result that depend on a symbol. */
  private List<Term> varyingResults() {
    Set<Term> parts = new LinkedHashSet<>(List.of(rule.result()));
    boolean inPlace = !rule.addedFlags().isEmpty();
    rule.built().forEach(term -> parts.addAll(inPlace ? term.flags().values() : term.parts()));
    return parts.stream().filter(Expressions::variesByLane).toList();
  }

  /** Tests the guards and computes the results for each lane; returns how many lanes there are. */
  private String computeLanes(List<Term> varying) {
    List<Term> roots = new ArrayList<>(rule.guards());
    roots.addAll(varying);
    List<Term> symbols =
        Expressions.evaluated(roots).stream().filter(t -> t.is(Kind.SYMBOL)).toList();
    String most =
        symbols.stream()
            .map(s -> "lanes(" + scope.name(s) + ")")
            .reduce((a, b) -> "Math.max(" + a + ", " + b + ")")
            .orElseThrow();
    String count = scope.declare("int", most);
    requireOneShape(count, symbols, varying);
    Map<Term, String> shared = new HashMap<>();
    for (Term term : varying) {
      if (!term.is(Kind.IMMEDIATE)) {
        shared.put(
            term,
            term.sort() == Term.Sort.TRUTH
                ? scope.declare("boolean", "true")
                : scope.declare("int", "0"));
      }
    }
    scope.lines.open("for (int lane = 0; lane < " + count + "; lane++)");
    symbols.forEach(expressions::readLane);
    requireGuards(true, false);
    requireGuards(true, true);
    int slot = 0;
    for (Term term : varying) {
      if (term.is(Kind.IMMEDIATE)) {
        scope.lines.add("r.put(" + slot++ + ", lane, " + expressions.of(term.operand(0)) + ");");
      } else if (term.sort() == Term.Sort.TRUTH) {
        scope.lines.add(shared.get(term) + " &= " + expressions.of(term) + ";");
      } else {
        String predicate = scope.declare("int", expressions.of(term));
        scope.require("lane == 0 || " + predicate + " == " + shared.get(term));
        scope.lines.add(shared.get(term) + " = " + predicate + ";");
      }
    }
    scope.lines.close();
    varying.stream()
        .filter(shared::containsKey)
        .forEach(term -> scope.bind(term, String.valueOf(shared.get(term))));
    return count;
  }

  /** A select may mix scalars with vectors, and a scalar cannot hold a result for each lane. */
  private void requireOneShape(String count, List<Term> symbols, List<Term> varying) {
    for (Term constant : varying) {
      TypeVariable shape = rule.typing().shape(constant);
      if (constant.is(Kind.IMMEDIATE)
          && symbols.stream().anyMatch(s -> rule.typing().shape(s) != shape)) {
        scope.require(count + " == 1 || isVector(" + scope.shape(constant) + ")");
      }
    }
  }
}
