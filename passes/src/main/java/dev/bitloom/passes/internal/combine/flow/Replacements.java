package dev.bitloom.passes.internal.combine.flow;

import dev.bitloom.ir.Value;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A few values, each with one that stands for it. To search so few is faster than to hash. */
final class Replacements {
  private Value[] pairs = new Value[4];
  private int size;

  static Replacements of(Value original, Value replacement) {
    Replacements one = new Replacements();
    one.put(original, replacement);
    return one;
  }

  /** A later replacement for the same value wins. */
  void put(Value original, Value replacement) {
    int index = 0;
    while (index < size && original(index) != original) {
      index++;
    }
    if (2 * index == pairs.length) {
      pairs = Arrays.copyOf(pairs, 2 * pairs.length);
    }
    pairs[2 * index] = original;
    pairs[2 * index + 1] = replacement;
    size = Math.max(size, index + 1);
  }

  int size() {
    return size;
  }

  Value original(int index) {
    return pairs[2 * index];
  }

  Value replacement(int index) {
    return pairs[2 * index + 1];
  }

  @Nullable Value get(Value value) {
    for (int i = 0; i < size; i++) {
      if (original(i) == value) {
        return replacement(i);
      }
    }
    return null;
  }

  boolean replaces(Value value) {
    return get(value) != null;
  }

  boolean offers(Value value) {
    for (int i = 0; i < size; i++) {
      if (replacement(i) == value) {
        return true;
      }
    }
    return false;
  }
}
