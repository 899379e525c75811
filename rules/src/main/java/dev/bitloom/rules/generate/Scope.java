package dev.bitloom.rules.generate;

import dev.bitloom.rules.language.Rule;
import dev.bitloom.rules.language.Term;
import dev.bitloom.rules.language.TypeVariable;
import dev.bitloom.rules.language.Typing;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The method that is being written for a rule: its local variables, and how it gives up. */
final class Scope {
  final Rule rule;
  final Lines lines;
  private final Map<Term, String> names = new HashMap<>();
  private int locals;
  private int loops;

  Scope(Rule rule, Lines lines) {
    this.rule = rule;
    this.lines = lines;
  }

  /** The Java that stands for a term, if the method has it yet. */
  @Nullable String find(Term term) {
    return names.get(term);
  }

  String name(Term term) {
    return Objects.requireNonNull(names.get(term));
  }

  void bind(Term term, String java) {
    names.put(term, java);
  }

  String declare(String type, String value) {
    String name = Character.toLowerCase(type.charAt(0)) + Integer.toString(locals++);
    lines.add(type + " " + name + " = " + value + ";");
    return name;
  }

  /** Tries the rest of the method with 0 and then 1; returns the variable that holds which. */
  String bothWays() {
    String way = "way" + loops;
    lines.open("try" + loops++ + ": for (int " + way + " = 0; " + way + " < 2; " + way + "++)");
    return way;
  }

  void require(String condition) {
    String giveUp = loops == 0 ? "return null;" : "continue try" + (loops - 1) + ";";
    lines.add("if (!(" + condition + ")) " + giveUp);
  }

  void finish() {
    for (int i = 0; i < loops; i++) {
      lines.close();
    }
    if (loops > 0) {
      lines.add("return null;");
    }
  }

  /** The values of the pattern that have an element type and a shape. */
  List<Term> values() {
    return rule.matched().stream()
        .filter(term -> term.sort() == Term.Sort.VALUE || term.is(Term.Kind.SYMBOL))
        .filter(term -> !term.isPair() && names.containsKey(term))
        .toList();
  }

  private Term ofSameElement(Term term) {
    TypeVariable type = rule.typing().type(term);
    return values().stream().filter(v -> rule.typing().type(v) == type).findFirst().orElseThrow();
  }

  /** One of the pattern's pointers, which are all in the same address space. */
  String pointer() {
    return name(
        values().stream().filter(v -> rule.typing().type(v).isPointer()).findFirst().orElseThrow());
  }

  boolean isIndex(Term term) {
    return rule.typing().type(term) == rule.typing().indexType();
  }

  String width(Term term) {
    if (isIndex(term)) {
      return "r.indexWidth(" + pointer() + ")";
    }
    int fixed = rule.typing().type(term).width();
    return fixed != 0 ? Integer.toString(fixed) : "width(" + name(ofSameElement(term)) + ")";
  }

  String format(Term term) {
    return "format(" + name(ofSameElement(term)) + ")";
  }

  /** The value of the pattern that has the same shape. */
  String shape(Term term) {
    TypeVariable shape = rule.typing().shape(term);
    return name(
        values().stream().filter(v -> rule.typing().shape(v) == shape).findFirst().orElseThrow());
  }

  String type(Term term) {
    Typing typing = rule.typing();
    for (Term value : values()) {
      if (typing.type(value) == typing.type(term) && typing.shape(value) == typing.shape(term)) {
        return name(value) + ".type()";
      }
    }
    String element =
        typing.type(term).width() != 0 || isIndex(term) ? width(term) : name(ofSameElement(term));
    return "shaped(" + shape(term) + ", " + element + ")";
  }

  boolean isFloat(Term term) {
    return rule.typing().type(term).isFloat();
  }
}
