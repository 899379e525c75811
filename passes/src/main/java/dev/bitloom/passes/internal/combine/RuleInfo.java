package dev.bitloom.passes.internal.combine;

/**
 * Names a rule or a fold for traces, statistics and {@code --disable-rule}.
 *
 * @param line 0 for a fold in Java, which its name finds
 */
public record RuleInfo(String name, String file, int line) {
  /** Where it is written. */
  public String place() {
    return line == 0 ? file : file + ":" + line;
  }

  /** Whether it is in the rule language, all of whose rewrites the tests prove. */
  public boolean isProved() {
    return line != 0;
  }
}
