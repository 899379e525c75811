package dev.bitloom.rules.language;

import dev.bitloom.rules.language.Term.Kind;
import dev.bitloom.rules.language.Term.Sort;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Parses {@code pattern (if guard | let name = term)* => result}, loops and macros unrolled. */
final class RewriteParser {
  /** Binary operators, from the loosest to the tightest. */
  private static final List<List<String>> LEVELS =
      List.of(
          List.of("||"),
          List.of("&&"),
          List.of("in == != < <= > >= <u <=u >u >=u <s <=s >s >=s".split(" ", -1)),
          List.of("|"),
          List.of("^"),
          List.of("&"),
          List.of("<<", ">>u", ">>s"),
          List.of("+", "-"),
          List.of("*", "/", "%", "/u", "/s", "%u", "%s"));

  private static final Map<String, Operation> SHORTHANDS =
      Map.of(
          "not", Operation.XOR,
          "neg", Operation.SUB,
          "land", Operation.SELECT,
          "lor", Operation.SELECT);

  private static final Token END = new Token("the end of the line", false);

  private final List<Token> tokens;
  private final Location location;
  private final Calls calls;
  private final Map<String, Term> names = new HashMap<>();
  private final Set<Term> bound = new HashSet<>();
  private final Map<Flag, List<Term>> carriers = new EnumMap<>(Flag.class);
  private final List<Term> guards = new ArrayList<>();
  private final List<Rewrite.Annotation> annotations = new ArrayList<>();
  private boolean inPattern = true;
  private int at;

  RewriteParser(List<Token> tokens, Location location) {
    this.tokens = tokens;
    this.location = location;
    calls = new Calls(location);
  }

  Rewrite parse() {
    Term pattern = term();
    if (!pattern.is(Kind.INSTRUCTION)) {
      throw fault("a pattern starts with an instruction");
    }
    inPattern = false;
    define("root", pattern);
    while (!skip("=>")) {
      if (skip("if")) {
        addGuard(require(Sort.TRUTH, expression(0), "a guard"));
      } else {
        expect("let");
        String name = next().text();
        expect("=");
        define(name, term());
      }
    }
    Map<Flag, Term> added = skip("with") ? addedFlags(pattern.operation()) : Map.of();
    Term result = added.isEmpty() ? value(term()) : withFlags(pattern, added);
    if (at < tokens.size()) {
      throw fault("unexpected '" + peek(0).text() + "'");
    }
    return new Rewrite(pattern, guards, result, added.keySet(), annotations);
  }

  private Map<Flag, Term> addedFlags(Operation operation) {
    Map<Flag, Term> added = flags(operation, new ArrayList<>());
    if (added.isEmpty()
        || operation.isIntrinsic()
        || added.keySet().stream().anyMatch(Flag::isFastMath)) {
      throw fault("'with' adds flags to an instruction, other than fast-math flags");
    }
    return added;
  }

  /** What the root is once it has gained flags, so that it is proved like any other result. */
  private static Term withFlags(Term root, Map<Flag, Term> added) {
    Map<Flag, Term> flags = new EnumMap<>(Flag.class);
    root.operation().flags().forEach(flag -> flags.put(flag, flagTest(flag, List.of(root))));
    added.forEach(
        (flag, condition) ->
            flags.merge(flag, condition, (had, gains) -> Calls.of(Builtin.EITHER, had, gains)));
    Term predicate = root.operation().isCompare() ? root.predicate() : null;
    Term result = Term.instruction(root.operation(), flags, predicate, root.operands());
    result.elements().putAll(root.elements());
    return result;
  }

  private void addGuard(Term guard) {
    if (guard.is(Builtin.BOTH)) {
      guard.operands().forEach(this::addGuard);
    } else if (!guard.is(Builtin.TRUE)) {
      guards.add(guard);
    }
  }

  private Term term() {
    String word = peek(0).text();
    Operation operation = SHORTHANDS.getOrDefault(word, Operation.named(word));
    return operation == null || peek(1).opensCall() ? expression(0) : instruction(operation);
  }

  private Term instruction(Operation operation) {
    String keyword = next().text();
    List<Flag> carried = new ArrayList<>();
    Map<Flag, Term> flags = flags(operation, carried);
    Term predicate = operation.isCompare() ? predicate() : null;
    List<Term> operands = new ArrayList<>();
    Map<Integer, Term> elements = new HashMap<>();
    do {
      int position = operands.size();
      if (operation == Operation.GEP && position > 0) {
        operands.add(index(element -> elements.put(position, element)));
      } else if (operation.movesMembers() && position == operation.arity() - 1) {
        operands.add(member());
      } else {
        operands.add(operand(expression(0)));
      }
    } while (skip(","));
    switch (keyword) {
      case "not" -> operands.add(value(Term.ofNumber(-1)));
      case "neg" -> operands.add(0, value(Term.ofNumber(0)));
      case "land" -> operands.add(truthLiteral(false));
      case "lor" -> operands.add(1, truthLiteral(true));
      default -> {}
    }
    if (operation == Operation.GEP ? operands.size() < 2 : operands.size() != operation.arity()) {
      throw fault("wrong number of operands for " + keyword);
    }
    Term instruction = Term.instruction(operation, flags, predicate, operands);
    instruction.elements().putAll(elements);
    if (inPattern && operands.stream().filter(term -> term.is(Kind.INDICES)).count() > 1) {
      throw fault("a gep in a pattern has at most one run of indices");
    }
    for (Flag flag : carried) {
      carriers.computeIfAbsent(flag, unused -> new ArrayList<>()).add(instruction);
    }
    return instruction;
  }

  /** {@code a...} or {@code T[i]}; the latter's {@code T} is handed on. */
  private Term index(Consumer<Term> elements) {
    Token name = next();
    if (name.text().endsWith("...")) {
      Term run = namedAs(name.text(), Kind.INDICES, Sort.INDICES);
      if (inPattern && !bound.add(run)) {
        throw fault("a pattern cannot repeat " + name.text());
      }
      return run;
    }
    if (!name.isWord() || !skip("[")) {
      throw fault("an index is written T[i], and a run of them a...");
    }
    elements.accept(namedAs(name.text(), Kind.ELEMENT, Sort.NUMBER));
    Term index = operand(term());
    expect("]");
    return index;
  }

  private Term member() {
    Token name = next();
    if (!name.isWord()) {
      throw fault("a member is given by a name, such as M");
    }
    return namedAs(name.text(), Kind.MEMBER, Sort.MEMBER);
  }

  private Term namedAs(String name, Kind kind, Sort sort) {
    if (inPattern) {
      names.putIfAbsent(name, Term.leaf(kind, sort, name));
    }
    Term term = named(name);
    if (!term.is(kind)) {
      throw fault("'" + name + "' already stands for something else");
    }
    return term;
  }

  private Map<Flag, Term> flags(Operation operation, List<Flag> carried) {
    Map<Flag, Term> flags = new EnumMap<>(Flag.class);
    for (Set<Flag> group; (group = Flag.named(peek(0).text())) != null; ) {
      String word = next().text();
      if (skip("?")) {
        if (inPattern) {
          carried.addAll(group);
        } else {
          carry(word, group).forEach(test -> flags.put(test.flag(), test));
        }
      } else if (!inPattern && skip("[")) {
        Term condition = expression(0);
        expect("]");
        for (Flag flag : group) {
          flags.put(
              flag,
              condition.is(Kind.INSTRUCTION)
                  ? flagTest(flag, List.of(condition))
                  : require(Sort.TRUTH, condition, "a flag's condition"));
        }
      } else if (operation.flags().containsAll(group)) {
        group.forEach(flag -> flags.put(flag, Calls.of(Builtin.TRUE)));
      } else {
        throw fault(operation.keyword() + " cannot be " + word);
      }
    }
    flags.keySet().retainAll(operation.flags());
    return flags;
  }

  private List<Term> carry(String word, Set<Flag> group) {
    List<Term> tests = new ArrayList<>();
    carriers.forEach(
        (flag, instructions) -> {
          if (group.contains(flag)) {
            tests.add(flagTest(flag, instructions));
          }
        });
    if (tests.isEmpty()) {
      throw fault("nothing in the pattern is marked " + word + "?");
    }
    return tests;
  }

  private static Term flagTest(Flag flag, List<Term> instructions) {
    return new Term(Kind.FLAG_TEST, Sort.TRUTH, flag, instructions);
  }

  private Term predicate() {
    Term predicate = require(Sort.PREDICATE, primary(), "a compare's first word");
    boolean plain =
        !inPattern
            || predicate.is(Kind.PREDICATE)
            || (predicate.is(Kind.PREDICATE_VARIABLE) && bound.add(predicate));
    return plain ? predicate : equalTo(predicate, Kind.PREDICATE_VARIABLE, Sort.PREDICATE);
  }

  private Term operand(Term term) {
    if (!inPattern || term.sort() == Sort.VALUE || term.is(Kind.NUMBER) || term.is(Kind.DECIMAL)) {
      return value(term);
    }
    if (term.is(Builtin.TRUE) || term.is(Builtin.FALSE)) {
      return value(term);
    }
    return term.is(Kind.SYMBOL) && bound.add(term)
        ? term
        : equalTo(term, Kind.SYMBOL, Sort.CONSTANT);
  }

  /** A computed part of a pattern is a new name, and a guard that compares the two. */
  private Term equalTo(Term expected, Kind kind, Sort sort) {
    Term found = Term.leaf(kind, sort, "K." + guards.size());
    guards.add(calls.binary("==", found, expected));
    return found;
  }

  private Term value(Term term) {
    if (term.is(Builtin.TRUE) || term.is(Builtin.FALSE)) {
      return truthLiteral(term.is(Builtin.TRUE));
    }
    Term value = Calls.asValue(term);
    if (value == null) {
      throw fault("a predicate is not a value");
    }
    return value;
  }

  private Term truthLiteral(boolean truth) {
    Term literal = value(Term.ofNumber(truth ? -1 : 0));
    annotations.add(new Rewrite.Annotation(literal, null, "i1"));
    return literal;
  }

  private Term expression(int level) {
    if (level == LEVELS.size()) {
      return unary();
    }
    Term left = expression(level + 1);
    while (LEVELS.get(level).contains(peek(0).text())) {
      String operator = next().text();
      left =
          operator.equals("in") ? among(left) : calls.binary(operator, left, expression(level + 1));
    }
    return left;
  }

  private Term among(Term subject) {
    return arguments().stream()
        .map(member -> calls.binary("==", subject, member))
        .reduce((a, b) -> Calls.of(Builtin.EITHER, a, b))
        .orElseThrow();
  }

  private Term unary() {
    if (skip("-")) {
      return calls.negate(unary());
    }
    if (peek(0).is("!") || peek(0).is("~")) {
      return calls.call(next().text(), unary());
    }
    Term term = primary();
    if (!skip(":")) {
      return term;
    }
    Term subject = term.sort() == Sort.NUMBER ? Calls.of(Builtin.FROM_NUMBER, term) : term;
    String type = next().text();
    boolean keyword = type.matches("i[1-9]\\d{0,2}|int|float|ptr|index");
    annotations.add(new Rewrite.Annotation(subject, keyword ? null : named(type), type));
    return subject;
  }

  private Term primary() {
    Token token = next();
    if (token.is("(")) {
      Term inner = term();
      expect(")");
      return inner;
    }
    if (token.isNumber()) {
      return number(token.text());
    }
    if (!token.isWord()) {
      throw fault("unexpected '" + token.text() + "'");
    }
    if (peek(0).opensCall()) {
      return call(token.text(), arguments());
    }
    if (skip("=")) {
      Term named = primary();
      define(token.text(), named);
      return named;
    }
    Set<Flag> group = Flag.named(token.text());
    if (group != null && skip("?")) {
      return carry(token.text(), group).get(0);
    }
    Term keyword = keyword(token.text());
    if (token.text().endsWith("...")) {
      throw fault("only a gep takes a run of indices");
    }
    return keyword != null ? keyword : named(token.text());
  }

  private Term number(String text) {
    try {
      if (text.contains(".")) {
        return Term.leaf(Kind.DECIMAL, Sort.CONSTANT, Double.parseDouble(text));
      }
      return Term.ofNumber(Long.decode(text));
    } catch (NumberFormatException e) {
      throw fault(text + " does not fit in 63 bits");
    }
  }

  private List<Term> arguments() {
    List<Term> arguments = new ArrayList<>();
    expect("(");
    do {
      arguments.add(expression(0));
    } while (skip(","));
    expect(")");
    return arguments;
  }

  private Term call(String name, List<Term> arguments) {
    Set<Flag> group = Flag.named(name);
    if (group == null) {
      return calls.call(name, arguments.toArray(new Term[0]));
    }
    if (group.size() > 1 || !arguments.stream().allMatch(term -> term.is(Kind.INSTRUCTION))) {
      throw fault(name + "(...) tests one flag of named instructions");
    }
    return flagTest(group.iterator().next(), arguments);
  }

  private @Nullable Term keyword(String word) {
    return switch (word) {
      case "true", "false", "SMIN", "SMAX" -> calls.call(word);
      case "INF" -> Term.leaf(Kind.DECIMAL, Sort.CONSTANT, Double.POSITIVE_INFINITY);
      case "NAN" -> Term.leaf(Kind.DECIMAL, Sort.CONSTANT, Double.NaN);
      case "poison" -> Term.leaf(Kind.POISON, Sort.VALUE, "");
      case "undef" -> Term.leaf(Kind.UNDEF, Sort.VALUE, "");
      // SMIN has no type of its own, so it takes the rule's only one.
      case "width" -> Calls.of(Builtin.WIDTH, Calls.of(Builtin.SMIN));
      default -> Predicates.isName(word) ? Term.leaf(Kind.PREDICATE, Sort.PREDICATE, word) : null;
    };
  }

  private Term named(String name) {
    Term term = names.get(name);
    if (term != null) {
      return term;
    }
    if (Operation.named(name) != null || SHORTHANDS.containsKey(name)) {
      throw fault("an instruction that is an operand needs parentheses: " + name);
    }
    if (!inPattern) {
      throw fault("'" + name + "' is not defined");
    }
    if (name.matches("[PQ]\\d*")) {
      term = Term.leaf(Kind.PREDICATE_VARIABLE, Sort.PREDICATE, name);
    } else if (Character.isUpperCase(name.charAt(0))) {
      term = Term.leaf(Kind.SYMBOL, Sort.CONSTANT, name);
    } else {
      term = Term.leaf(Kind.VARIABLE, Sort.VALUE, name);
    }
    names.put(name, term);
    return term;
  }

  private void define(String name, Term term) {
    if (names.putIfAbsent(name, term) != null) {
      throw fault("'" + name + "' is defined twice, or used before it is defined");
    }
  }

  private Term require(Sort sort, Term term, String role) {
    if (term.sort() != sort) {
      throw fault(role + (sort == Sort.TRUTH ? " must be true or false" : " must be a predicate"));
    }
    return term;
  }

  private Token peek(int ahead) {
    return at + ahead < tokens.size() ? tokens.get(at + ahead) : END;
  }

  private Token next() {
    if (at == tokens.size()) {
      throw fault("the line ends too soon");
    }
    return tokens.get(at++);
  }

  private boolean skip(String text) {
    boolean found = peek(0).is(text);
    at += found ? 1 : 0;
    return found;
  }

  private void expect(String text) {
    if (!skip(text)) {
      throw fault(
          (text.equals("let") ? "unexpected '" : "expected '" + text + "' before '")
              + peek(0).text()
              + "'");
    }
  }

  private RuleException fault(String reason) {
    return new RuleException(location, reason);
  }
}
