package dev.bitloom.rules.generate;

import java.util.List;

/** Java source under construction. */
final class Lines {
  private final StringBuilder text = new StringBuilder();
  private int depth;

  void add(String line) {
    text.append("  ".repeat(line.isEmpty() ? 0 : depth)).append(line).append('\n');
  }

  void open(String head) {
    add(head + " {");
    depth++;
  }

  /**
   * Returns the value that a number selects, by bisection: the first JIT tier turns a switch into a
   * chain of tests.
   */
  void select(String number, List<String> values) {
    select(number, values, 0, values.size());
  }

  private void select(String number, List<String> values, int from, int to) {
    if (to - from <= 1) {
      add("return " + (from < to ? values.get(from) : "null") + ";");
      return;
    }
    int middle = (from + to) / 2;
    open("if (" + number + " < " + middle + ")");
    select(number, values, from, middle);
    close();
    select(number, values, middle, to);
  }

  void close() {
    close("");
  }

  void close(String suffix) {
    depth--;
    add("}" + suffix);
  }

  @Override
  public String toString() {
    return text.toString();
  }
}
