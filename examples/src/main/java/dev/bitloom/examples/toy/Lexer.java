package dev.bitloom.examples.toy;

import dev.bitloom.examples.toy.Token.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Cuts source text into tokens. A stray character is a symbol, which the parser refuses. */
final class Lexer {
  private static final Pattern TOKEN =
      Pattern.compile(
          "(?<comment>#.*)|(?<number>[0-9]+)|(?:fn|var|if|else|while|return|print)\\b"
              + "|(?<name>\\w+)|[=!<>]=|[^\\s\\uFEFF]",
          Pattern.UNICODE_CHARACTER_CLASS);

  private Lexer() {}

  static List<Token> tokens(String source) {
    List<Token> tokens = new ArrayList<>();
    int line = 0;
    for (String text : source.lines().toList()) {
      line++;
      Matcher match = TOKEN.matcher(text);
      while (match.find() && match.group("comment") == null) {
        tokens.add(new Token(kindOf(match), match.group(), line, match.start() + 1));
      }
    }
    tokens.add(new Token(Kind.END, "", line + 1, 1));
    return tokens;
  }

  private static Kind kindOf(Matcher match) {
    if (match.group("number") != null) {
      return Kind.NUMBER;
    }
    return match.group("name") != null ? Kind.NAME : Kind.SYMBOL;
  }
}
