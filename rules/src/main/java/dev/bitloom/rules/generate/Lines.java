package dev.bitloom.rules.generate;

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
