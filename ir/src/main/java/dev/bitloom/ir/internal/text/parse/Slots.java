package dev.bitloom.ir.internal.text.parse;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A map from the text's numbers, which are nearly always dense but may be anything. */
final class Slots<T> {
  /** How far beyond twice the count a number may lie and still be given a place in the list. */
  private static final int SLACK = 1 << 16;

  private final List<@Nullable T> dense = new ArrayList<>();
  private final Map<Long, T> sparse = new HashMap<>();
  private long count;

  @Nullable T get(long number) {
    T value = number < dense.size() ? dense.get((int) number) : null;
    return value != null || sparse.isEmpty() ? value : sparse.get(number);
  }

  void put(long number, T value) {
    if (number >= dense.size() && number > 2 * count + SLACK) {
      sparse.put(number, value);
    } else {
      while (dense.size() <= number) {
        dense.add(null);
      }
      dense.set((int) number, value);
    }
    count++;
  }
}
