package dev.bitloom.rules.language;

import dev.bitloom.rules.language.Term.Kind;
import dev.bitloom.rules.language.Term.Sort;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Resolves operators and functions to builtins, converting arguments where needed. */
final class Calls {
  private final Location location;

  Calls(Location location) {
    this.location = location;
  }

  static Term of(Builtin builtin, Term... arguments) {
    return new Term(Kind.CALL, sortOf(builtin.resultLetter()), builtin, List.of(arguments));
  }

  /** The term in the place of an operand, or null if it is a predicate. */
  static @Nullable Term asValue(Term term) {
    if (term.sort() == Sort.VALUE) {
      return term;
    }
    if (term.is(Kind.NUMBER) || term.is(Kind.DECIMAL)) {
      return new Term(Kind.LITERAL, Sort.VALUE, "", List.of(term));
    }
    Term constant = term.sort() == Sort.TRUTH ? of(Builtin.FROM_TRUTH, term) : convert(term, 'c');
    return constant == null ? null : new Term(Kind.IMMEDIATE, Sort.VALUE, "", List.of(constant));
  }

  Term call(String spelling, Term... arguments) {
    List<Builtin> candidates = Builtin.spelled(spelling);
    if (candidates.isEmpty()) {
      throw new RuleException(location, "there is no function '" + spelling + "'");
    }
    for (Builtin builtin : candidates) {
      List<Term> converted = new ArrayList<>();
      for (int i = 0; i < arguments.length && builtin.arity() == arguments.length; i++) {
        Term argument = convert(arguments[i], builtin.argumentLetter(i));
        if (argument != null) {
          converted.add(argument);
        }
      }
      if (converted.size() == arguments.length && builtin.arity() == arguments.length) {
        return of(builtin, converted.toArray(new Term[0]));
      }
    }
    List<String> sorts = new ArrayList<>();
    for (Term argument : arguments) {
      sorts.add(argument.sort().name().toLowerCase(Locale.ROOT));
    }
    throw new RuleException(
        location, "'" + spelling + "' does not apply to (" + String.join(", ", sorts) + ")");
  }

  Term negate(Term term) {
    if (term.is(Kind.NUMBER)) {
      return Term.ofNumber(-term.number());
    }
    return term.is(Kind.DECIMAL)
        ? Term.leaf(Kind.DECIMAL, Sort.CONSTANT, -term.decimal())
        : call("-", term);
  }

  Term binary(String operator, Term left, Term right) {
    if (operator.equals("==") || operator.equals("!=")) {
      Term equal = left.sort() == Sort.NUMBER ? call("==", right, left) : call("==", left, right);
      return operator.equals("==") ? equal : of(Builtin.NOT, equal);
    }
    if (!operator.matches("[<>]=?[us]?")) {
      return call(operator, left, right);
    }
    String signedness = operator.replaceFirst("[<>]=?", "");
    boolean inclusive = operator.contains("=");
    Term less =
        operator.startsWith("<") == inclusive
            ? less(signedness, right, left)
            : less(signedness, left, right);
    return inclusive ? of(Builtin.NOT, less) : less;
  }

  /** A constant and a number are compared as they are: the number is not cut to the width. */
  private Term less(String signedness, Term left, Term right) {
    boolean leftIsNumber = left.sort() == Sort.NUMBER;
    boolean rightIsNumber = right.sort() == Sort.NUMBER;
    if (signedness.isEmpty() || (leftIsNumber && rightIsNumber)) {
      return call("<", left, right);
    }
    if (rightIsNumber) {
      return call("<", call(signedness + "order", left, right), Term.ofNumber(0));
    }
    return leftIsNumber
        ? call("<", Term.ofNumber(0), call(signedness + "order", right, left))
        : call("<" + signedness, left, right);
  }

  private static @Nullable Term convert(Term term, char letter) {
    Sort from = term.sort();
    if (letter == 't' || letter == 'z') {
      return from == Sort.VALUE || from == Sort.CONSTANT ? term : null;
    }
    Sort to = sortOf(letter);
    if (from == to) {
      return term;
    }
    if (to == Sort.VALUE) {
      return asValue(term);
    }
    if (to == Sort.CONSTANT && from == Sort.NUMBER) {
      return of(Builtin.FROM_NUMBER, term);
    }
    return letter == 'k' && from == Sort.CONSTANT ? of(Builtin.TO_NUMBER, term) : null;
  }

  private static Sort sortOf(char letter) {
    return switch (letter) {
      case 'n', 'k' -> Sort.NUMBER;
      case 'b' -> Sort.TRUTH;
      case 'p' -> Sort.PREDICATE;
      case 'm' -> Sort.MEMBER;
      case 'i', 'f', 'c', 'j', 'g', '1' -> Sort.CONSTANT;
      default -> Sort.VALUE;
    };
  }
}
