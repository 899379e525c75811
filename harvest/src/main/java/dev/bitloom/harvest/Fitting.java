package dev.bitloom.harvest;

import static java.util.Objects.requireNonNull;

import dev.bitloom.harvest.Expression.Literal;
import dev.bitloom.harvest.Expression.Node;
import dev.bitloom.ir.Predicate;
import dev.bitloom.rules.language.Operation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the last instruction of a replacement. Its constant is solved for, not guessed. */
final class Fitting {
  private final Parts parts;
  private final long[] wanted;
  private final int width;
  private final List<Column> free;
  private final Map<Operation, Long> bounds = new EnumMap<>(Operation.class);

  /** An expression, and its value on each sample. */
  record Column(Expression expression, long[] values) {
    int width() {
      return expression.width();
    }
  }

  Fitting(Parts parts, Samples samples, int width) {
    this.parts = parts;
    this.width = width;
    wanted = samples.results();
    free = parts.free.stream().map(value -> new Column(value, samples.values(value))).toList();
    // The tightest mask or limit that lets every result through.
    bound(Operation.AND, Operation.OR);
    bound(Operation.UMIN, Operation.UMAX);
    bound(Operation.SMIN, Operation.SMAX);
  }

  private void bound(Operation operation, Operation dual) {
    bounds.put(operation, reduce(dual));
    bounds.put(dual, reduce(operation));
  }

  private long reduce(Operation operation) {
    return Arrays.stream(wanted).reduce((a, b) -> Words.binary(operation, width, a, b)).orElse(0);
  }

  /** The instructions that use this operand and give the wanted result on every sample. */
  List<Node> over(Column a) {
    List<Node> found = new ArrayList<>();
    for (Operation cast : Parts.casts(a.width(), width)) {
      keep(Node.of(width, cast, a.expression), found, a, a, a);
    }
    if (a.width() == width) {
      addArithmetic(a, found);
    }
    if (width == 1 && a.width() > 1) {
      addCompares(a, found);
    }
    if (a.width() == 1) {
      addSelects(a, a, found);
    }
    for (Column condition : free) {
      if (condition.width() == 1 && a.width() == width) {
        addSelects(condition, a, found);
      }
    }
    return found;
  }

  private void addArithmetic(Column a, List<Node> found) {
    for (Operation operation : parts.binary(width)) {
      for (Column b : free) {
        if (b.width() == width) {
          keepBinary(operation, a, b, found);
          if (!operation.commutes()) {
            keepBinary(operation, b, a, found);
          }
        }
      }
      if (operation == Operation.SUB) {
        keepBinary(operation, constant(width, wanted[0] + a.values[0]), a, found);
      } else {
        keepBinary(operation, a, constant(width, solve(operation, a.values)), found);
      }
    }
  }

  /** The only constant, or the likeliest, that makes {@code a operation constant} the result. */
  private long solve(Operation operation, long[] a) {
    int i = 0;
    while (i < a.length - 1 && (wanted[i] == 0 || wanted[i] == Words.mask(width))) {
      i++;
    }
    return switch (operation) {
      case ADD -> wanted[i] - a[i];
      case XOR -> wanted[i] ^ a[i];
      case USUB_SAT -> a[i] - wanted[i];
      case SHL -> Long.numberOfTrailingZeros(wanted[i]) - Long.numberOfTrailingZeros(a[i]);
      case LSHR -> Long.numberOfLeadingZeros(wanted[i]) - Long.numberOfLeadingZeros(a[i]);
      case ASHR -> signBits(wanted[i]) - signBits(a[i]);
      case MUL -> wanted[least(a)] / Math.max(1, a[least(a)]);
      case UDIV, SDIV -> a[least(wanted)] / Math.max(1, wanted[least(wanted)]);
      case UREM, SREM -> requireNonNull(bounds.get(Operation.SMIN)) + 1;
      default -> requireNonNull(bounds.get(operation));
    };
  }

  private int signBits(long value) {
    long signed = Words.signed(value, width);
    return Long.numberOfLeadingZeros(signed ^ (signed >> 63));
  }

  /** Where the least positive value is. */
  private static int least(long[] values) {
    int least = 0;
    for (int i = 1; i < values.length; i++) {
      if (Long.compareUnsigned(values[i] - 1, values[least] - 1) < 0) {
        least = i;
      }
    }
    return least;
  }

  private void addCompares(Column a, List<Node> found) {
    for (Predicate predicate : Parts.PREDICATES) {
      for (Column b : free) {
        if (b.width() == a.width()) {
          keep(Node.compare(predicate, a.expression, b.expression), found, a, b, b);
        }
      }
      if (predicate.isEquality() || !predicate.holdsWhenEqual()) {
        Column limit = constant(a.width(), limit(predicate, a));
        keep(Node.compare(predicate, a.expression, limit.expression), found, a, limit, limit);
      }
    }
  }

  /** Of the values on the same side as the limit itself, the one nearest to the other side. */
  private long limit(Predicate predicate, Column a) {
    long side = predicate.holdsWhenEqual() ? 1 : 0;
    long limit = 0;
    boolean any = false;
    for (int i = 0; i < wanted.length; i++) {
      if (wanted[i] == side && (!any || Words.holds(predicate, a.width(), a.values[i], limit))) {
        limit = a.values[i];
        any = true;
      }
    }
    return limit;
  }

  private void addSelects(Column condition, Column extra, List<Node> found) {
    Column ifTrue = arm(condition, 1, extra);
    Column ifFalse = ifTrue == null ? null : arm(condition, 0, extra);
    if (ifTrue != null && ifFalse != null) {
      found.add(
          Node.of(
              width,
              Operation.SELECT,
              condition.expression,
              ifTrue.expression,
              ifFalse.expression));
    }
  }

  /** A value that is right wherever the condition has this outcome. */
  private @Nullable Column arm(Column condition, long outcome, Column extra) {
    int first = 0;
    while (first < wanted.length - 1 && condition.values[first] != outcome) {
      first++;
    }
    List<Column> arms = new ArrayList<>(List.of(constant(width, wanted[first])));
    arms.addAll(free);
    arms.add(extra);
    for (Column arm : arms) {
      int i = first;
      while (i < wanted.length && (condition.values[i] != outcome || at(arm, i) == wanted[i])) {
        i++;
      }
      if (i == wanted.length && arm.width() == width) {
        return arm;
      }
    }
    return null;
  }

  private static Column constant(int width, long value) {
    Literal literal = new Literal(width, value);
    return new Column(literal, new long[] {literal.value()});
  }

  /** A constant's column has one row. */
  private static long at(Column column, int row) {
    return column.values[Math.min(row, column.values.length - 1)];
  }

  private void keepBinary(Operation operation, Column a, Column b, List<Node> found) {
    for (int i = 0; i < wanted.length; i++) {
      if (Words.binary(operation, width, at(a, i), at(b, i)) != wanted[i]) {
        return;
      }
    }
    found.add(Node.of(width, operation, a.expression, b.expression));
  }

  private void keep(Node node, List<Node> found, Column a, Column b, Column c) {
    for (int i = 0; i < wanted.length; i++) {
      if (Words.apply(node, at(a, i), at(b, i), at(c, i)) != wanted[i]) {
        return;
      }
    }
    found.add(node);
  }
}
