package dev.bitloom.harvest;

import dev.bitloom.ir.Predicate;
import dev.bitloom.rules.language.Operation;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An expression of integers of up to 64 bits. Equal parts of it are one instruction. */
sealed interface Expression {
  int width();

  /** Any value. The inputs of an expression are numbered from 0. */
  record Input(int width, int index) implements Expression {}

  /** A constant, extended with zeros. */
  record Literal(int width, long value) implements Expression {
    public Literal {
      value &= Words.mask(width);
    }
  }

  /**
   * An instruction.
   *
   * @param shared whether it has other uses, and so stays whatever becomes of the root
   */
  record Node(
      int width,
      Operation operation,
      @Nullable Predicate predicate,
      int flags,
      boolean shared,
      List<Expression> operands)
      implements Expression {
    static Node of(int width, Operation operation, Expression... operands) {
      return new Node(width, operation, null, 0, false, List.of(operands));
    }

    static Node compare(Predicate predicate, Expression left, Expression right) {
      return new Node(1, Operation.ICMP, predicate, 0, false, List.of(left, right));
    }

    Expression operand(int index) {
      return operands.get(index);
    }
  }

  /** Its distinct parts of one kind, each after its operands. */
  default <T extends Expression> List<T> parts(Class<T> kind) {
    Set<T> parts = new LinkedHashSet<>();
    collect(this, kind, parts);
    return List.copyOf(parts);
  }

  private static <T> void collect(Expression part, Class<T> kind, Set<T> parts) {
    if (part instanceof Node node) {
      node.operands().forEach(operand -> collect(operand, kind, parts));
    }
    if (kind.isInstance(part)) {
      parts.add(kind.cast(part));
    }
  }

  /** How many instructions exist for its sake alone. */
  default int cost() {
    return (int) parts(Node.class).stream().filter(node -> !node.shared()).count();
  }
}
