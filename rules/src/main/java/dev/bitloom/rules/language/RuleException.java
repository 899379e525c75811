package dev.bitloom.rules.language;

import java.util.List;

/** One or more faults in rule files, each on a line that starts with its file and line. */
public final class RuleException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public RuleException(Location location, String reason) {
    super(location + ": " + reason);
  }

  public RuleException(List<String> faults) {
    super(String.join("\n", faults));
  }
}
