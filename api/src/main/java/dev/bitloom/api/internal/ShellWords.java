package dev.bitloom.api.internal;

import java.util.ArrayList;
import java.util.List;

/** Splits a command, or a response file, into words. */
public final class ShellWords {
  private ShellWords() {}

  /**
   * Splits at white space that is not within single or double quotes. A backslash outside single
   * quotes protects white space, a quote or a backslash, and is otherwise itself, as in Windows
   * paths.
   *
   * @throws IllegalArgumentException if a quote is not closed
   */
  public static List<String> split(String text) {
    List<String> words = new ArrayList<>();
    StringBuilder word = null;
    char quote = 0;
    for (int i = 0; i <= text.length(); i++) {
      char c = i < text.length() ? text.charAt(i) : ' ';
      if (quote == 0 && Character.isWhitespace(c)) {
        if (word != null) {
          words.add(word.toString());
        }
        word = null;
        continue;
      }
      word = word == null ? new StringBuilder() : word;
      if (c == '\\'
          && quote != '\''
          && i + 1 < text.length()
          && " \t\"'\\".indexOf(text.charAt(i + 1)) >= 0) {
        word.append(text.charAt(++i));
      } else if (quote == 0 ? c == '"' || c == '\'' : c == quote) {
        quote = quote == 0 ? c : 0;
      } else {
        word.append(c);
      }
    }
    if (quote != 0) {
      throw new IllegalArgumentException("it has an unclosed quote");
    }
    return words;
  }
}
