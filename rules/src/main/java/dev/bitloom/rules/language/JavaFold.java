package dev.bitloom.rules.language;

import java.util.List;

/**
 * A fold in Java, as a {@code .folds} file declares it.
 *
 * @param method its class, below the package of the folds, and its name
 */
public record JavaFold(
    String name, Stage stage, String method, List<FoldPattern> patterns, Location location) {
  /** The name of the source file that it is written in. */
  public String file() {
    String type = method.substring(0, method.lastIndexOf('.'));
    return type.substring(type.lastIndexOf('.') + 1) + ".java";
  }
}
