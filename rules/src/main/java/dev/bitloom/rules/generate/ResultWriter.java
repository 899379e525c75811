package dev.bitloom.rules.generate;

import static java.util.Objects.requireNonNull;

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

  /** The flags that the rule may add, the root lacks and the release has. */
  String requireMissingFlags() {
    String missing =
        scope.declare("int", "missingFlags(root, " + Expressions.mask(rule.addedFlags()) + ")");
    scope.require(missing + " != 0");
    return missing;
  }

  /** Those of them whose condition holds. */
  String requireGainedFlags(String missing) {
    List<String> parts = new ArrayList<>();
    for (Flag flag : rule.addedFlags()) {
      String bit = "(" + missing + " & " + Expressions.mask(List.of(flag)) + ")";
      String holds = part(requireNonNull(rule.result().flags().get(flag)));
      parts.add("(" + bit + " != 0 && " + holds + " ? " + bit + " : 0)");
    }
    String gained = scope.declare("int", String.join(" | ", parts));
    scope.require(gained + " != 0");
    return gained;
  }

  private String part(Term term) {
    String known = scope.find(term);
    return known != null && !term.is(Kind.SYMBOL) ? known : expressions.of(term);
  }

  private String instruction(Term term) {
    Operation operation = term.operation();
    if (operation == Operation.GEP) {
      return gep(term);
    }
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
      case EXTRACTELEMENT -> "r.builder.extractElement(" + operands + ")";
      case INSERTELEMENT -> "r.builder.insertElement(" + operands + ")";
      case EXTRACTVALUE -> "r.builder.extractValue(" + operands + ")";
      case INSERTVALUE -> "r.builder.insertValue(" + operands + ")";
      case SHUFFLE -> "r.shuffle(" + operands + ")";
      case FNEG -> "r.fneg(" + flags + operands + ")";
      case VALUE, OVERFLOW ->
          "r.field(" + operands + ", " + (operation == Operation.VALUE ? 0 : 1) + ")";
      default -> "r.binary(" + opcode + flags + operands + ")";
    };
  }

  /** The guards have bound the term to its checked path. */
  private String gep(Term gep) {
    String singles =
        gep.elements().keySet().stream()
            .map(position -> ", " + part(gep.operand(position)))
            .collect(Collectors.joining());
    return "r.gep("
        + flags(gep)
        + ", "
        + scope.name(gep)
        + ", "
        + part(gep.operand(0))
        + singles
        + ")";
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
