package dev.bitloom.passes.internal.combine.algebra;

import dev.bitloom.ir.Value;
import java.util.function.BinaryOperator;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A way to build a value, which has not been built yet.
 *
 * @param cost how many more instructions there will be, once the value that it replaces is gone
 */
record Plan(int cost, Supplier<Value> builder) {
  static Plan existing(Value value, int cost) {
    return new Plan(cost, () -> value);
  }

  Value build() {
    return builder.get();
  }

  /** A plan that goes on from another at no further cost; null if that one is. */
  static @Nullable Plan then(@Nullable Plan inner, UnaryOperator<Value> step) {
    return inner == null ? null : new Plan(inner.cost, () -> step.apply(inner.build()));
  }

  /** The same from two plans. */
  static @Nullable Plan both(
      @Nullable Plan first, @Nullable Plan second, BinaryOperator<Value> step) {
    return first == null || second == null
        ? null
        : new Plan(first.cost + second.cost, () -> step.apply(first.build(), second.build()));
  }

  static @Nullable Plan cheaper(@Nullable Plan first, @Nullable Plan second) {
    return first == null || (second != null && second.cost < first.cost) ? second : first;
  }

  /** Builds a plan that costs no more than the limit, else gives null. */
  static @Nullable Value buildWithin(int limit, @Nullable Plan plan) {
    return plan != null && plan.cost <= limit ? plan.build() : null;
  }
}
