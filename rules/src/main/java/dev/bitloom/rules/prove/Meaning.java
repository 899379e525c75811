package dev.bitloom.rules.prove;

/** What one lane of a value is: its bits, whether it is poison, and a pair's overflow bit. */
record Meaning(String bits, String poison, String overflow) {
  Meaning(String bits, String poison) {
    this(bits, poison, Smt.FALSE);
  }
}
