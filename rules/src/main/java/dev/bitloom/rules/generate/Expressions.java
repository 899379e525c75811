package dev.bitloom.rules.generate;

import dev.bitloom.rules.language.Builtin;
import dev.bitloom.rules.language.Flag;
import dev.bitloom.rules.language.Term;
import dev.bitloom.rules.language.Term.Kind;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** Translates guards and constant expressions to Java. */
final class Expressions {
  private final Scope scope;
  private final Map<Term, String> lanes = new HashMap<>();

  Expressions(Scope scope) {
    this.scope = scope;
  }

  /** The terms that are computed to find this one's value. */
  static Set<Term> evaluated(List<Term> roots) {
    return Term.reach(
        roots,
        term -> term.is(Kind.IMMEDIATE) || (term.is(Kind.CALL) && !term.builtin().readsTypes()));
  }

  static boolean variesByLane(Term term) {
    return evaluated(List.of(term)).stream().anyMatch(part -> part.is(Kind.SYMBOL));
  }

  static boolean asksAnalysis(Term term) {
    return evaluated(List.of(term)).stream()
        .anyMatch(t -> t.is(Kind.CALL) && t.builtin().isAnalysis());
  }

  /** Reads one lane of a symbol, for the expressions that follow. */
  void readLane(Term symbol) {
    boolean isFloat = scope.isFloat(symbol);
    String read = (isFloat ? "floatLane(" : "integerLane(") + scope.name(symbol) + ", lane)";
    lanes.put(symbol, scope.declare(isFloat ? "SoftFloat" : "ApInt", read));
  }

  String of(Term term) {
    return switch (term.kind()) {
      case SYMBOL -> Objects.requireNonNull(lanes.get(term));
      case NUMBER -> "(" + term.number() + "L)";
      case DECIMAL -> "SoftFloat.of(" + scope.format(term) + ", " + decimal(term.decimal()) + ")";
      case PREDICATE -> Integer.toString(scope.rule.typing().predicateCode(term));
      case ELEMENT -> "r.sizeOf(" + scope.name(term) + ", " + scope.pointer() + ")";
      case FLAG_TEST -> flagTest(term);
      case CALL -> call(term);
      case IMMEDIATE -> "constant(" + scope.type(term) + ", " + of(term.operand(0)) + ")";
      case LITERAL -> scope.rule.matched().contains(term) ? scope.name(term) : literal(term);
      case POISON -> scope.type(term) + ".poison()";
      case UNDEF -> scope.type(term) + ".undef()";
      default -> scope.name(term);
    };
  }

  private String literal(Term term) {
    if (term.isZeroLiteral()) {
      return scope.type(term) + ".zero()";
    }
    return scope.isFloat(term)
        ? "decimal(" + scope.type(term) + ", " + decimal(term.operand(0).decimal()) + ")"
        : "Constants.integer(" + scope.type(term) + ", " + term.operand(0).number() + "L)";
  }

  private String flagTest(Term test) {
    return test.operands().stream()
        .map(
            t ->
                t.operation().flags().contains(test.flag())
                    ? hasFlags(t, scope.name(t), Set.of(test.flag()))
                    : "false")
        .collect(Collectors.joining(" && ", "(", ")"));
  }

  private String call(Term call) {
    Builtin builtin = call.builtin();
    String java = builtin.java();
    if (call.sort() == Term.Sort.CONSTANT) {
      java = java.replace("$t", scope.isFloat(call) ? "$f" : "$w");
      java = java.contains("$w") ? java.replace("$w", scope.width(call)) : java;
      java = java.contains("$f") ? java.replace("$f", scope.format(call)) : java;
    }
    for (int i = 0; i < call.operands().size(); i++) {
      Term argument = call.operand(i);
      boolean readsFormat = builtin == Builtin.PRECISION || builtin == Builtin.MAX_EXPONENT;
      String text =
          readsFormat
              ? scope.format(argument)
              : builtin.readsTypes() ? scope.width(argument) : of(argument);
      java = java.replace("$" + i, text);
    }
    return java;
  }

  static String hasFlags(Term instruction, String value, Set<Flag> flags) {
    return instruction.operation().hasFlagArgument()
        ? "hasFlagArgument(" + value + ")"
        : value + ".hasFlags(" + mask(flags) + ")";
  }

  static String mask(Collection<Flag> flags) {
    // The builder takes any flag at all as "true" for the argument that NZ stands for.
    return flags.stream()
        .map(flag -> "Flags." + (flag == Flag.NZ ? Flag.NUW : flag))
        .collect(Collectors.joining(" | "));
  }

  static String decimal(double value) {
    if (Double.isFinite(value)) {
      return Double.toString(value);
    }
    return Double.isNaN(value)
        ? "Double.NaN"
        : value > 0 ? "Double.POSITIVE_INFINITY" : "Double.NEGATIVE_INFINITY";
  }
}
