package dev.bitloom.harvest;

import dev.bitloom.harvest.Expression.Input;
import dev.bitloom.harvest.Expression.Literal;
import dev.bitloom.harvest.Expression.Node;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Test vectors: inputs on which an expression is defined, with what it gives for them. */
final class Samples {
  private static final int DRAWS = 1500;
  private static final int WANTED = 400;

  private final Node source;
  private final List<long[]> vectors;
  private final long[] results;

  private Samples(Node source, List<long[]> vectors) {
    this.source = source;
    this.vectors = vectors;
    results = values(source);
  }

  /** The same vectors on every run. The first few already show the rarer results. */
  static Samples draw(Node source) {
    SplittableRandom random = new SplittableRandom(1);
    Edges edges = new Edges(source);
    List<Input> inputs = source.parts(Input.class);
    List<List<Long>> choices = inputs.stream().map(edges::of).toList();
    Map<Long, Integer> repeats = new HashMap<>();
    SortedMap<Integer, List<long[]>> byRepeats = new TreeMap<>();
    for (int draw = 0, found = 0; draw < DRAWS && found < WANTED; draw++) {
      long[] vector = new long[inputs.size()];
      for (Input input : inputs) {
        int i = input.index();
        vector[i] = pick(random, choices.get(i), vector, input) & Words.mask(input.width());
      }
      if (isDefined(source, vector)) {
        int seen = repeats.merge(value(source, vector), 1, Integer::sum);
        byRepeats.computeIfAbsent(seen, unused -> new ArrayList<>()).add(vector);
        found++;
      }
    }
    return new Samples(source, byRepeats.values().stream().flatMap(List::stream).toList());
  }

  private static long pick(SplittableRandom random, List<Long> edges, long[] vector, Input input) {
    long edge = edges.get(random.nextInt(edges.size()));
    return switch (random.nextInt(10)) {
      case 0 -> random.nextLong();
      case 1 -> Words.signed(random.nextLong(), input.width()) >> random.nextInt(input.width());
      case 2 -> random.nextInt(input.width() + 1);
      case 3 -> edge ^ (1L << random.nextInt(input.width()));
      case 4, 5 ->
          input.index() == 0 ? edge : vector[random.nextInt(input.index())] + random.nextInt(3) - 1;
      default -> edge;
    };
  }

  Samples first(int count) {
    return new Samples(source, vectors.subList(0, Math.min(count, vectors.size())));
  }

  /** These and one more, which comes first; only these if the source is undefined on it. */
  Samples with(long[] vector) {
    return isDefined(source, vector)
        ? new Samples(source, Stream.concat(Stream.of(vector), vectors.stream()).toList())
        : this;
  }

  long[] results() {
    return results;
  }

  long[] values(Expression expression) {
    long[] values = new long[vectors.size()];
    Arrays.setAll(values, i -> value(expression, vectors.get(i)));
    return values;
  }

  boolean accept(Expression candidate) {
    return Arrays.equals(values(candidate), results)
        && vectors.stream().allMatch(vector -> isDefined(candidate, vector));
  }

  private static long value(Expression expression, long[] vector) {
    if (expression instanceof Node node) {
      return Words.apply(
          node, operand(node, 0, vector), operand(node, 1, vector), operand(node, 2, vector));
    }
    return expression instanceof Input input
        ? vector[input.index()]
        : ((Literal) expression).value();
  }

  private static long operand(Node node, int index, long[] vector) {
    return index < node.operands().size() ? value(node.operand(index), vector) : 0;
  }

  private static boolean isDefined(Expression expression, long[] vector) {
    if (!(expression instanceof Node node)) {
      return true;
    }
    long a = operand(node, 0, vector);
    if (node.operation() == dev.bitloom.rules.language.Operation.SELECT) {
      return isDefined(node.operand(0), vector) && isDefined(node.operand(a != 0 ? 1 : 2), vector);
    }
    for (Expression operand : node.operands()) {
      if (!isDefined(operand, vector)) {
        return false;
      }
    }
    long b = operand(node, 1, vector);
    return Words.isDefined(node, a, b, Words.apply(node, a, b, operand(node, 2, vector)));
  }
}
