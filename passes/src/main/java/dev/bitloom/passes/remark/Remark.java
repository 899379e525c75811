package dev.bitloom.passes.remark;

/**
 * What a pass did at some place, or why it did not.
 *
 * @param isDone whether the change was made
 * @param function the function's name as IR spells it, without its {@code @}
 * @param file the source file by the debug info; empty without any
 * @param line from 1, or 0 if it is not known
 * @param column from 1, or 0 if it is not known
 */
public record Remark(
    String pass,
    boolean isDone,
    String function,
    String file,
    int line,
    int column,
    String message) {
  /** For example {@code a.c:3:5: in @main: inline: inlined @f (cost 15, threshold 225)}. */
  @Override
  public String toString() {
    return (file.isEmpty() ? "" : file + ":" + line + ":" + column + ": ")
        + "in @"
        + function
        + ": "
        + pass
        + ": "
        + message;
  }
}
