package dev.bitloom.bench;

import java.util.regex.Pattern;

/** Which rows to measure, and how often. */
record Plan(Pattern only, int rounds) {
  /** The rows of the manual's table. */
  static final String USUAL_ROWS =
      String.join(
          "|",
          "^warm (PostgreSQL|libclc) (read|verify|write|parse|print|instcombine)$",
          "^(cold|served) PostgreSQL (verify|instcombine|-O2)$",
          "^(cold|served) (largest of libclc instcombine|PostgreSQL's server link|tiny .*)$",
          "^code ");

  Plan {
    if (rounds < 1) {
      throw new IllegalArgumentException("there must be a round, not " + rounds);
    }
  }

  Plan(String only, int rounds) {
    this(Pattern.compile(only, Pattern.CASE_INSENSITIVE), rounds);
  }

  boolean wants(String kind, String inputs, String step) {
    return only.matcher(kind + " " + inputs + " " + step).find();
  }
}
