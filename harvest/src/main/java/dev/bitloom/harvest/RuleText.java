package dev.bitloom.harvest;

import dev.bitloom.harvest.Expression.Input;
import dev.bitloom.harvest.Expression.Literal;
import dev.bitloom.harvest.Expression.Node;
import dev.bitloom.ir.Flags;
import dev.bitloom.rules.language.Operation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** Writes a rewrite in the rule language, at the widths and constants that it was found with. */
final class RuleText {
  private final List<Node> named = new ArrayList<>();
  private final Set<Expression> written = new HashSet<>();

  private RuleText() {}

  static String rewrite(Node source, Expression target) {
    RuleText writer = new RuleText();
    List<Expression> uses = new ArrayList<>();
    source.parts(Node.class).forEach(node -> uses.addAll(node.operands()));
    for (Node node : source.parts(Node.class)) {
      if (node.shared() || Collections.frequency(uses, node) > 1) {
        writer.named.add(node);
      }
    }
    return writer.term(source, true) + " => " + writer.term(target, true);
  }

  /**
   * What is left of a rewrite without its types, constants and flags, which groups its instances.
   */
  static String shape(Expression expression) {
    if (expression instanceof Node node) {
      return node.operands().stream()
          .map(RuleText::shape)
          .collect(Collectors.joining(", ", "(" + node.operation().keyword() + " ", ")"));
    }
    return expression instanceof Input input ? name(input) : "C";
  }

  private String term(Expression expression, boolean outermost) {
    if (expression instanceof Literal literal) {
      // The language has no number this large.
      return literal.value() == Long.MIN_VALUE ? "SMIN" : literal(literal);
    }
    boolean first = written.add(expression);
    String type = ":i" + expression.width();
    if (expression instanceof Input input) {
      return name(input) + (first ? type : "");
    }
    Node node = (Node) expression;
    String name = named.contains(node) ? String.valueOf((char) ('a' + named.indexOf(node))) : "";
    if (!first && !name.isEmpty()) {
      return name;
    }
    StringJoiner text = new StringJoiner(", ", head(node) + " ", "");
    node.operands().forEach(operand -> text.add(term(operand, false)));
    boolean needsType =
        node.operation().isCast()
            || node.operation() == Operation.SELECT && node.operand(1) instanceof Literal;
    if (outermost && !needsType) {
      return text.toString();
    }
    return (name.isEmpty() ? "" : name + "=") + "(" + text + ")" + (needsType ? type : "");
  }

  /** The operation with its flags and predicate, which IR spells in the same way. */
  static String head(Node node) {
    StringJoiner words = new StringJoiner(" ").add(node.operation().keyword());
    for (int rest = node.flags(); rest != 0; rest &= rest - 1) {
      words.add(Flags.keyword(Integer.lowestOneBit(rest)));
    }
    if (node.predicate() != null) {
      words.add(node.predicate().keyword());
    }
    return words.toString();
  }

  static String name(Input input) {
    return String.valueOf("xyzw".charAt(input.index()));
  }

  static String literal(Literal literal) {
    return literal.width() == 1
        ? String.valueOf(literal.value() != 0)
        : String.valueOf(Words.signed(literal.value(), literal.width()));
  }
}
