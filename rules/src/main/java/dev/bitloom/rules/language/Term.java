package dev.bitloom.rules.language;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A node of a pattern, guard or result. Every mention of a name is the same object. */
public final class Term {
  /** What a term is. */
  public enum Kind {
    /** Any value: {@code x}. */
    VARIABLE,
    /** Any constant: {@code C1}. */
    SYMBOL,
    INSTRUCTION,
    /** Any number of a getelementptr's indices: {@code a...}. */
    INDICES,
    /** The type that an index steps over, which as a number is its size: {@code T}. */
    ELEMENT,
    /** The path to a member of an aggregate: {@code M}. */
    MEMBER,
    /** A number or decimal, its one operand, used as a value. */
    LITERAL,
    /** A constant expression, its one operand, used as a value. */
    IMMEDIATE,
    POISON,
    UNDEF,
    NUMBER,
    DECIMAL,
    PREDICATE,
    PREDICATE_VARIABLE,
    CALL,
    /** Whether all its operands have the flag. */
    FLAG_TEST
  }

  /** What a term stands for. A number has no type; a constant is one lane of a typed constant. */
  public enum Sort {
    VALUE,
    CONSTANT,
    NUMBER,
    TRUTH,
    PREDICATE,
    INDICES,
    MEMBER
  }

  private final Kind kind;
  private final Sort sort;
  private final Object detail;
  private final List<Term> operands;
  private final Map<Flag, Term> flags = new EnumMap<>(Flag.class);
  private final Map<Integer, Term> elements = new TreeMap<>();
  private @Nullable Term predicate;

  Term(Kind kind, Sort sort, Object detail, List<Term> operands) {
    this.kind = kind;
    this.sort = sort;
    this.detail = detail;
    this.operands = List.copyOf(operands);
  }

  static Term leaf(Kind kind, Sort sort, Object detail) {
    return new Term(kind, sort, detail, List.of());
  }

  static Term ofNumber(long value) {
    return leaf(Kind.NUMBER, Sort.NUMBER, value);
  }

  static Term instruction(
      Operation operation, Map<Flag, Term> flags, @Nullable Term predicate, List<Term> operands) {
    Term term = new Term(Kind.INSTRUCTION, Sort.VALUE, operation, operands);
    term.flags.putAll(flags);
    term.predicate = predicate;
    return term;
  }

  public Kind kind() {
    return kind;
  }

  public Sort sort() {
    return sort;
  }

  public boolean is(Kind expected) {
    return kind == expected;
  }

  public boolean is(Operation expected) {
    return detail.equals(expected);
  }

  public boolean is(Builtin expected) {
    return detail.equals(expected);
  }

  Object detail() {
    return detail;
  }

  public String name() {
    return (String) detail;
  }

  public long number() {
    return (Long) detail;
  }

  /** The value of a decimal, or of a number taken as one. */
  public double decimal() {
    return ((Number) detail).doubleValue();
  }

  public Operation operation() {
    return (Operation) detail;
  }

  public Builtin builtin() {
    return (Builtin) detail;
  }

  public Flag flag() {
    return (Flag) detail;
  }

  public List<Term> operands() {
    return operands;
  }

  public Term operand(int index) {
    return operands.get(index);
  }

  public Term predicate() {
    return Objects.requireNonNull(predicate);
  }

  /** The flags that a pattern requires, or that a result sets, each with its condition. */
  public Map<Flag, Term> flags() {
    return flags;
  }

  /** What each single index of a getelementptr steps over, by the operand's position. */
  public Map<Integer, Term> elements() {
    return elements;
  }

  /** Whether this is a constant in the place of an operand. */
  public boolean isConstantOperand() {
    return switch (kind) {
      case SYMBOL, LITERAL, IMMEDIATE, POISON, UNDEF -> true;
      default -> false;
    };
  }

  /** Whether this is the literal 0, which also stands for a null pointer. */
  public boolean isZeroLiteral() {
    return kind == Kind.LITERAL && operand(0).is(Kind.NUMBER) && operand(0).number() == 0;
  }

  public boolean movesLanes() {
    return kind == Kind.INSTRUCTION && operation().movesLanes();
  }

  public boolean movesMembers() {
    return kind == Kind.INSTRUCTION && operation().movesMembers();
  }

  /** The member that an {@code extractvalue} gives, or an {@code insertvalue} takes. */
  public Term member() {
    return is(Operation.EXTRACTVALUE) ? this : operand(1);
  }

  public boolean isPair() {
    return kind == Kind.INSTRUCTION && operation().givesPair();
  }

  /** Operands, predicate, element types and the conditions of flags. */
  public List<Term> parts() {
    if (predicate == null && flags.isEmpty() && elements.isEmpty()) {
      return operands;
    }
    List<Term> parts = new ArrayList<>(operands);
    if (predicate != null) {
      parts.add(predicate);
    }
    parts.addAll(elements.values());
    parts.addAll(flags.values());
    return parts;
  }

  /** The roots and their parts, parts first, without going below terms that {@code enter} fails. */
  public static Set<Term> reach(List<Term> roots, Predicate<Term> enter) {
    Set<Term> found = new LinkedHashSet<>();
    roots.forEach(root -> root.collect(enter, found));
    return found;
  }

  private void collect(Predicate<Term> enter, Set<Term> found) {
    if (!found.contains(this)) {
      if (enter.test(this)) {
        parts().forEach(part -> part.collect(enter, found));
      }
      found.add(this);
    }
  }
}
