package dev.bitloom.prove.internal.meaning;

import dev.bitloom.prove.internal.smt.Smt;

/** What one lane of a value is: its bits, whether it is poison, and a pair's overflow bit. */
public record Meaning(String bits, String poison, String overflow) {
  public Meaning(String bits, String poison) {
    this(bits, poison, Smt.FALSE);
  }
}
