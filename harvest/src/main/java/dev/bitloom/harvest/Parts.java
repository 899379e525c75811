package dev.bitloom.harvest;

import static dev.bitloom.rules.language.Operation.*;

import dev.bitloom.harvest.Expression.Input;
import dev.bitloom.harvest.Expression.Literal;
import dev.bitloom.harvest.Expression.Node;
import dev.bitloom.ir.Predicate;
import dev.bitloom.rules.language.Operation;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** What a replacement for an expression may be made of. */
final class Parts {
  private static final List<Operation> CHEAP =
      List.of(ADD, SUB, AND, OR, XOR, SHL, LSHR, ASHR, UMIN, UMAX, SMIN, SMAX, USUB_SAT, MUL);
  private static final List<Operation> LOGIC = List.of(AND, OR, XOR);
  private static final int MOST_CONSTANTS = 48;
  static final List<Predicate> PREDICATES =
      Stream.of(Predicate.values()).filter(predicate -> !predicate.isFloat()).toList();

  /** The values that cost nothing: the inputs, and the instructions that stay anyway. */
  final List<Expression> free = new ArrayList<>();

  private final Set<Operation> arithmetic = new LinkedHashSet<>(CHEAP);
  private final Set<Integer> widths = new TreeSet<>();
  private final Set<Long> constants = new LinkedHashSet<>(List.of(0L, 1L, -1L));

  Parts(Node source) {
    free.addAll(source.parts(Input.class));
    for (Node node : source.parts(Node.class)) {
      widths.add(node.width());
      widths.add(node.operand(0).width());
      if (node.shared()) {
        free.add(node);
      } else if (node.operation().isDivision()) {
        arithmetic.add(node.operation());
      }
    }
    List<Long> given =
        source.parts(Literal.class).stream().map(c -> Words.signed(c.value(), c.width())).toList();
    source.parts(Literal.class).forEach(literal -> constants.add(literal.value()));
    widths.forEach(width -> constants.add(width - 1L));
    given.forEach(c -> constants.addAll(List.of(c, -c, ~c, c - 1, c + 1)));
    for (long a : given) {
      for (long b : given) {
        constants.addAll(List.of(a + b, a - b, a & b, a | b, a ^ b));
        if (b > 0 && b < Long.SIZE) {
          constants.addAll(List.of(a << b, a >> b));
        }
      }
    }
  }

  /** The operations on two numbers of this width. A division is one only if the source has it. */
  Collection<Operation> binary(int width) {
    return width == 1 ? LOGIC : arithmetic;
  }

  /** The expressions of one instruction, with constants that are guessed from the source's. */
  List<Node> instructions() {
    List<Node> all = new ArrayList<>();
    for (Expression a : free) {
      int width = a.width();
      for (int to : widths) {
        casts(width, to).forEach(cast -> all.add(Node.of(to, cast, a)));
      }
      List<Expression> others = operands(width);
      for (Expression b : others) {
        for (Operation operation : binary(width)) {
          all.add(Node.of(width, operation, a, b));
          if (b instanceof Literal && (operation == SUB || operation == SHL || operation == LSHR)) {
            all.add(Node.of(width, operation, b, a));
          }
        }
        PREDICATES.forEach(predicate -> all.add(Node.compare(predicate, a, b)));
      }
      if (width == 1) {
        widths.forEach(to -> addSelects(a, to, all));
      }
    }
    return all;
  }

  private void addSelects(Expression condition, int width, List<Node> all) {
    List<Expression> arms = operands(width);
    arms = arms.subList(0, Math.min(arms.size(), MOST_CONSTANTS / 4));
    for (Expression a : arms) {
      for (Expression b : arms) {
        all.add(Node.of(width, SELECT, condition, a, b));
      }
    }
  }

  private List<Expression> operands(int width) {
    return Stream.concat(
            free.stream().filter(value -> value.width() == width),
            constants.stream().map(c -> new Literal(width, c)).distinct().limit(MOST_CONSTANTS))
        .toList();
  }

  static List<Operation> casts(int from, int to) {
    return from == to ? List.of() : from > to ? List.of(TRUNC) : List.of(ZEXT, SEXT);
  }
}
