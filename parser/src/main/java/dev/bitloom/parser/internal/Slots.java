package dev.bitloom.parser.internal;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A map from the text's numbers, which are nearly always dense but may be anything. */
final class Slots<T> {
  /** How far beyond twice the count a number may lie and still be given a place in the array. */
  private static final int SLACK = 1 << 16;

  private @Nullable Object[] dense = new Object[256];
  private final Map<Long, T> sparse = new HashMap<>();
  private long count;

  @SuppressWarnings("unchecked")
  @Nullable T get(long number) {
    T value = number < dense.length ? (T) dense[(int) number] : null;
    return value != null || sparse.isEmpty() ? value : sparse.get(number);
  }

  void put(long number, T value) {
    if (number >= dense.length && number > 2 * count + SLACK) {
      sparse.put(number, value);
    } else {
      if (number >= dense.length) {
        dense = Arrays.copyOf(dense, 2 * (int) number);
      }
      dense[(int) number] = value;
    }
    count++;
  }
}
