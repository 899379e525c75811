package dev.bitloom.harvest;

import dev.bitloom.harvest.Expression.Input;
import dev.bitloom.harvest.Expression.Literal;
import dev.bitloom.harvest.Expression.Node;
import dev.bitloom.rules.language.Operation;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The values of each input at which a compare turns or a sum wraps. Chance would miss them. */
final class Edges {
  private final Map<Input, Set<Long>> edges = new HashMap<>();

  Edges(Node expression) {
    for (Node node : expression.parts(Node.class)) {
      for (Expression operand : node.operands()) {
        aimNear(operand, 0);
        aimNear(operand, 1L << (operand.width() - 1));
        for (Expression other : node.operands()) {
          if (other instanceof Literal literal) {
            aimNear(operand, literal.value());
          }
        }
      }
    }
  }

  List<Long> of(Input input) {
    return List.copyOf(edges.getOrDefault(input, Set.of(0L)));
  }

  private void aimNear(Expression part, long value) {
    for (int step = -1; step <= 1; step++) {
      aim(part, value + step);
    }
  }

  /** Notes inputs that are likely to give a part this value. */
  private void aim(Expression part, long wanted) {
    long value = wanted & Words.mask(part.width());
    if (part instanceof Input input) {
      edges.computeIfAbsent(input, unused -> new LinkedHashSet<>()).add(value);
    } else if (part instanceof Node node && !node.operation().isCompare()) {
      Expression first = node.operand(0);
      if (node.operands().size() == 2 && node.operand(1) instanceof Literal literal) {
        for (long operand : solve(node.operation(), literal.value(), value)) {
          aim(first, operand);
        }
      } else if (node.operation() == Operation.SUB && first instanceof Literal literal) {
        aim(node.operand(1), literal.value() - value);
      } else {
        node.operands().forEach(operand -> aim(operand, value));
      }
    }
  }

  /** The least and greatest {@code x} for which {@code x operation constant} may be the value. */
  private static long[] solve(Operation operation, long constant, long value) {
    return switch (operation) {
      case ADD -> new long[] {value - constant};
      case XOR -> new long[] {value ^ constant};
      case AND -> new long[] {value, value | ~constant};
      case OR -> new long[] {value & ~constant, value};
      case SHL -> new long[] {value >>> constant};
      case LSHR, ASHR -> new long[] {value << constant, ((value + 1) << constant) - 1};
      case MUL -> new long[] {constant == 0 ? 0 : value / constant};
      case UDIV, SDIV -> new long[] {value * constant, (value + 1) * constant - 1};
      default -> new long[] {value};
    };
  }
}
