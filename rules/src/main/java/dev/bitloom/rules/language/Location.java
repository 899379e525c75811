package dev.bitloom.rules.language;

/** A line of a rule file. */
public record Location(String file, int line) {
  @Override
  public String toString() {
    return file + ":" + line;
  }
}
