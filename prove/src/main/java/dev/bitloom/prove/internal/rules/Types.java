package dev.bitloom.prove.internal.rules;

import dev.bitloom.prove.internal.meaning.Scalar;
import dev.bitloom.rules.language.Operation;
import dev.bitloom.rules.language.Rule;
import dev.bitloom.rules.language.Term;
import dev.bitloom.rules.language.TypeVariable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** A concrete type for each type variable of a rule. */
final class Types {
  private static final int NARROWEST_INDEX = 4;

  private final Rule rule;
  private final Map<TypeVariable, Scalar> scalars;

  private Types(Rule rule, Map<TypeVariable, Scalar> scalars) {
    this.rule = rule;
    this.scalars = scalars;
  }

  /** The types that the rule leaves open. That of an index decides those of the pointers. */
  static List<TypeVariable> open(Rule rule) {
    return rule.terms().stream()
        .filter(term -> term.sort() == Term.Sort.VALUE || term.sort() == Term.Sort.CONSTANT)
        .map(rule.typing()::type)
        .map(type -> type.isPointer() ? rule.typing().indexType() : type)
        .filter(type -> type.width() == 0)
        .distinct()
        .toList();
  }

  /** Every way to pick from these types that gives valid instructions. */
  static List<Types> all(Rule rule, List<Integer> widths, List<Scalar> formats) {
    List<Map<TypeVariable, Scalar>> picks = List.of(Map.of());
    for (TypeVariable type : open(rule)) {
      List<Map<TypeVariable, Scalar>> longer = new ArrayList<>();
      for (Map<TypeVariable, Scalar> pick : picks) {
        for (Scalar scalar :
            type.isFloat() ? formats : widths.stream().distinct().map(Scalar::integer).toList()) {
          Map<TypeVariable, Scalar> next = new LinkedHashMap<>(pick);
          next.put(type, scalar);
          longer.add(next);
        }
      }
      picks = longer;
    }
    return picks.stream().map(pick -> new Types(rule, pick)).filter(Types::isValid).toList();
  }

  Scalar of(Term term) {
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
        && rule.terms().stream().allMatch(this::isValid);
  }

  private boolean isValid(Term term) {
    return switch (term.kind()) {
      case INSTRUCTION -> accepts(term, of(term.operand(0)).bits(), of(term).bits());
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
    return scalars.isEmpty()
        ? "fixed"
        : scalars.values().stream().map(Scalar::toString).collect(Collectors.joining("/"));
  }
}
