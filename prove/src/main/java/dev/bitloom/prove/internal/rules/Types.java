package dev.bitloom.prove.internal.rules;

import dev.bitloom.prove.internal.meaning.Scalar;
import dev.bitloom.rules.language.Operation;
import dev.bitloom.rules.language.Rule;
import dev.bitloom.rules.language.Term;
import dev.bitloom.rules.language.TypeVariable;
import dev.bitloom.rules.language.Typing;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** A concrete type for each type variable of a rule. */
final class Types {
  private static final int NARROWEST_INDEX = 4;
  private static final List<Integer> LENGTHS = List.of(2, 1, 5);

  private final Rule rule;
  private final Map<TypeVariable, Scalar> scalars;

  private final Map<TypeVariable, Integer> lengths;

  private Types(Rule rule, Map<TypeVariable, Scalar> scalars, Map<TypeVariable, Integer> lengths) {
    this.lengths = lengths;
    this.rule = rule;
    this.scalars = scalars;
  }

  /** The types that the rule leaves open. That of an index decides those of the pointers. */
  static List<TypeVariable> open(Rule rule) {
    return rule.terms().stream()
        .filter(term -> term.sort() == Term.Sort.VALUE || term.sort() == Term.Sort.CONSTANT)
        .filter(term -> !rule.typing().isAggregate(term))
        .map(rule.typing()::type)
        .map(type -> type.isPointer() ? rule.typing().indexType() : type)
        .filter(type -> type.width() == 0)
        .distinct()
        .toList();
  }

  /** Every way to pick from these types that gives valid instructions. */
  static List<Types> all(Rule rule, List<Integer> widths, List<Scalar> formats) {
    List<Scalar> integers = widths.stream().distinct().map(Scalar::integer).toList();
    Typing typing = rule.typing();
    List<TypeVariable> vectors =
        rule.terms().stream().filter(typing::isVector).map(typing::shape).distinct().toList();
    List<Types> all = new ArrayList<>();
    for (Map<TypeVariable, Scalar> scalars :
        picks(open(rule), type -> type.isFloat() ? formats : integers)) {
      picks(vectors, shape -> LENGTHS)
          .forEach(lengths -> all.add(new Types(rule, scalars, lengths)));
    }
    return all.stream().filter(Types::isValid).toList();
  }

  private static <T> List<Map<TypeVariable, T>> picks(
      List<TypeVariable> variables, Function<TypeVariable, List<T>> candidates) {
    List<Map<TypeVariable, T>> picks = List.of(Map.of());
    for (TypeVariable variable : variables) {
      List<Map<TypeVariable, T>> longer = new ArrayList<>();
      for (Map<TypeVariable, T> pick : picks) {
        for (T candidate : candidates.apply(variable)) {
          Map<TypeVariable, T> next = new LinkedHashMap<>(pick);
          next.put(variable, candidate);
          longer.add(next);
        }
      }
      picks = longer;
    }
    return picks;
  }

  /** How many of a term's lanes the proof sees. */
  int lanes(Term term) {
    return lengths.getOrDefault(rule.typing().shape(term), 1);
  }

  /** The type of a term's lanes. An aggregate has none, and gives that of no bits. */
  Scalar of(Term term) {
    if (rule.typing().isAggregate(term)) {
      return Scalar.integer(0);
    }
    TypeVariable type = rule.typing().type(term);
    if (type.isPointer()) {
      return Scalar.integer(Pointers.FIELDS * indexBits());
    }
    return type.width() != 0
        ? Scalar.integer(type.width())
        : Objects.requireNonNull(scalars.get(type));
  }

  boolean isPointer(Term term) {
    return rule.typing().type(term).isPointer();
  }

  /** The width of an address and of an index, or 0 in a rule without pointers. */
  int indexBits() {
    return scalars.getOrDefault(rule.typing().indexType(), Scalar.integer(0)).bits();
  }

  boolean comparesFloats(Term predicate) {
    return rule.typing().type(predicate).isFloat();
  }

  int widestInteger() {
    return scalars.values().stream()
        .filter(s -> !s.isFloat())
        .mapToInt(Scalar::bits)
        .max()
        .orElse(0);
  }

  private boolean isValid() {
    return (!rule.hasPointers() || indexBits() >= NARROWEST_INDEX)
        // Some lane and member must be left that the rule does not name.
        && count(term -> term.is(Term.Kind.MEMBER)) < Parts.MEMBERS
        && count(term -> term.is(Operation.INSERTELEMENT)) < Collections.max(LENGTHS)
        && rule.terms().stream().allMatch(this::isValid);
  }

  private long count(Predicate<Term> test) {
    return rule.terms().stream().filter(test).count();
  }

  private boolean isValid(Term term) {
    return switch (term.kind()) {
      case INSTRUCTION ->
          term.movesMembers() || accepts(term, of(term.operand(0)).bits(), of(term).bits());
      case DECIMAL -> of(term).holds(term.decimal());
      // A pattern's number matches only itself, while a result's is cut to the width.
      case LITERAL ->
          term.operand(0).is(Term.Kind.DECIMAL)
              || of(term).holds(term.operand(0).number())
              || (!rule.matched().contains(term) && !of(term).isFloat());
      default -> true;
    };
  }

  private boolean accepts(Term instruction, int from, int to) {
    Operation operation = instruction.operation();
    if (operation.isResize() && from == to) {
      return !rule.matched().contains(instruction);
    }
    return switch (operation) {
      case TRUNC, FPTRUNC -> from > to;
      case ZEXT, SEXT, FPEXT -> from < to;
      case ASINT, ASFLOAT -> from == to;
      case BSWAP -> to % 16 == 0;
      case UCMP, SCMP -> to >= 2;
      default -> true;
    };
  }

  @Override
  public String toString() {
    String elements =
        scalars.values().stream().map(Scalar::toString).collect(Collectors.joining("/"));
    return (scalars.isEmpty() ? "fixed" : elements)
        + lengths.values().stream().map(length -> "x" + length).collect(Collectors.joining());
  }
}
