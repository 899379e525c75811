package dev.bitloom.rules.generate;

import dev.bitloom.rules.language.Builtin;
import dev.bitloom.rules.language.Flag;
import dev.bitloom.rules.language.Operation;
import dev.bitloom.rules.language.Rule;
import dev.bitloom.rules.language.Term;
import dev.bitloom.rules.language.Term.Kind;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Writes the code that builds a rule's result. */
final class ResultWriter {
  private final Scope scope;
  private final Rule rule;
  private final Expressions expressions;

  ResultWriter(Scope scope, Expressions expressions) {
    this.scope = scope;
    this.expressions = expressions;
    rule = scope.rule;
  }

  void write() {
    for (Term term : rule.built()) {
      scope.bind(term, scope.declare("Value", instruction(term)));
    }
    scope.lines.add("return " + part(rule.result()) + ";");
  }

  private String part(Term term) {
    String known = scope.find(term);
    return known != null && !term.is(Kind.SYMBOL) ? known : expressions.of(term);
  }

  private String instruction(Term term) {
    Operation operation = term.operation();
    String operands = term.operands().stream().map(this::part).collect(Collectors.joining(", "));
    String opcode = "Opcode." + operation.irName() + ", ";
    String flags = flags(term) + ", ";
    if (operation.isIntrinsic()) {
      String type =
          operation == Operation.UCMP || operation == Operation.SCMP ? scope.type(term) + ", " : "";
      return "r.call(Intrinsic." + operation.irName() + ", " + flags + type + operands + ")";
    }
    if (operation.isCast()) {
      return "r.cast(" + opcode + flags + operands + ", " + scope.type(term) + ")";
    }
    return switch (operation) {
      case ICMP, FCMP -> "r.compare(" + part(term.predicate()) + ", " + flags + operands + ")";
      case SELECT -> "r.select(" + flags + operands + ")";
      case FREEZE -> "r.freeze(" + operands + ")";
      case FNEG -> "r.fneg(" + flags + operands + ")";
      case VALUE, OVERFLOW ->
          "r.field(" + operands + ", " + (operation == Operation.VALUE ? 0 : 1) + ")";
      default -> "r.binary(" + opcode + flags + operands + ")";
    };
  }

  /** Flags that share a condition, or are carried from the same instructions, go together. */
  private String flags(Term term) {
    Map<String, List<Flag>> groups = new LinkedHashMap<>();
    term.flags()
        .forEach(
            (flag, condition) ->
                groups
                    .computeIfAbsent(selector(flag, condition), k -> new ArrayList<>())
                    .add(flag));
    List<String> parts = new ArrayList<>();
    groups.forEach(
        (selector, flags) ->
            parts.add(selector.replace("$m", "(" + Expressions.mask(flags) + ")")));
    return parts.isEmpty() ? "0" : String.join(" | ", parts);
  }

  private String selector(Flag flag, Term condition) {
    if (condition.is(Builtin.TRUE)) {
      return "$m";
    }
    boolean carried =
        condition.is(Kind.FLAG_TEST)
            && condition.flag() == flag
            && condition.operands().stream()
                .noneMatch(t -> t.operation().hasFlagArgument() || t.operation().isEitherLogic())
            && flag != Flag.NZ;
    if (carried) {
      return condition.operands().stream()
          .map(t -> scope.name(t) + ".flags() & ")
          .collect(Collectors.joining("", "(", "$m)"));
    }
    return "(" + part(condition) + " ? $m : 0)";
  }
}
