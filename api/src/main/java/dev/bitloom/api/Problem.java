package dev.bitloom.api;

/**
 * One thing that is wrong with an input.
 *
 * @param location {@code line:column} in text, a bit offset and record in bitcode, or a function;
 *     empty if there is no place to name
 * @param reason the cause; lines after the first quote the input
 */
public record Problem(String location, String reason) {
  @Override
  public String toString() {
    return location.isEmpty() ? reason : location + ": " + reason;
  }
}
