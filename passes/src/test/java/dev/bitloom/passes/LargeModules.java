package dev.bitloom.passes;

/** Writes IR that is large in one way. */
final class LargeModules {
  private LargeModules() {}

  /** The text once for each number, which # stands for; + stands for the next, and ~ for half. */
  static String repeat(int count, String text) {
    StringBuilder all = new StringBuilder();
    for (int i = 0; i < count; i++) {
      all.append(text.replace("#", "" + i).replace("+", "" + (i + 1)).replace("~", "" + i / 2));
    }
    return all.toString();
  }
}
