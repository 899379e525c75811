package dev.bitloom.fuzz.internal.generate;

import java.util.List;

/** Names and strings that need quotes, escapes or the wider abbreviations. */
final class Names {
  private static final List<String> PIECES =
      List.of(
          "a",
          "x",
          "tmp",
          "Zz_9",
          ".",
          "$",
          "-",
          "7",
          " ",
          "\"",
          "\\",
          "\\41",
          "\n",
          "\1",
          "%",
          ";",
          "\u00ff",
          "\u00c3\u00a9",
          "i32",
          "entry");

  private final Dice dice;
  private int serial;

  Names(Dice dice) {
    this.dice = dice;
  }

  /** Some bytes, none of them zero. */
  String text() {
    StringBuilder text = new StringBuilder();
    for (int i = dice.oneIn(30) ? 60 : dice.between(1, 3); i > 0; i--) {
      text.append(PIECES.get(dice.below(dice.flip() ? 5 : PIECES.size())));
    }
    return text.toString();
  }

  String unique() {
    return text() + "_" + serial++;
  }

  /** A unique name, or now and then none. */
  String optional(int oneInUnnamed) {
    return dice.oneIn(oneInUnnamed) ? "" : unique();
  }
}
