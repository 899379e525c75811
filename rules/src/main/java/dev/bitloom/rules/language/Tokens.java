package dev.bitloom.rules.language;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Cuts text into tokens, and works on lists of them. */
final class Tokens {
  private static final Pattern TOKEN =
      Pattern.compile(
          "(\\s*)([A-Za-z][\\w.]*|0x\\p{XDigit}+|\\d+(?:\\.\\d+)?|(?:>>|[<>]=?|[/%])[us]\\b"
              + "|=>|<<|&&|\\|\\||[<>=!]=|[-+*/%&|^~!<>=(),:?\\[\\]])");

  private Tokens() {}

  static List<Token> of(String text, Location location) {
    List<Token> tokens = new ArrayList<>();
    Matcher matcher = TOKEN.matcher(text);
    for (int at = 0; at < text.length(); at = matcher.end()) {
      if (!matcher.region(at, text.length()).lookingAt()) {
        throw new RuleException(location, "cannot read '" + text.substring(at).strip() + "'");
      }
      boolean afterWord = !tokens.isEmpty() && tokens.get(tokens.size() - 1).isWord();
      tokens.add(new Token(matcher.group(2), afterWord && matcher.group(1).isEmpty()));
    }
    return tokens;
  }

  /** Splits at each separator that is outside brackets. */
  static List<List<Token>> split(List<Token> tokens, String separator) {
    List<List<Token>> parts = new ArrayList<>();
    int depth = 0;
    int start = 0;
    for (int i = 0; i < tokens.size(); i++) {
      depth += tokens.get(i).nesting();
      if (depth == 0 && tokens.get(i).is(separator)) {
        parts.add(tokens.subList(start, i));
        start = i + 1;
      }
    }
    parts.add(tokens.subList(start, tokens.size()));
    return parts;
  }

  /** The index of the bracket that closes the one at {@code open}. */
  static int closing(List<Token> tokens, int open, Location location) {
    int depth = 0;
    for (int i = open; i < tokens.size(); i++) {
      depth += tokens.get(i).nesting();
      if (depth == 0) {
        return i;
      }
    }
    throw new RuleException(location, "a bracket is never closed");
  }

  static List<Token> substitute(List<Token> tokens, Map<String, List<Token>> replacements) {
    List<Token> result = new ArrayList<>();
    for (Token token : tokens) {
      result.addAll(replacements.getOrDefault(token.text(), List.of(token)));
    }
    return result;
  }

  static List<Token> parenthesized(List<Token> tokens) {
    List<Token> result = new ArrayList<>(List.of(Token.OPEN));
    result.addAll(tokens);
    result.add(Token.CLOSE);
    return result;
  }

  static String spell(List<Token> tokens) {
    StringBuilder text = new StringBuilder();
    String last = "(";
    boolean negates = false;
    for (Token token : tokens) {
      boolean tight =
          token.opensCall() || ",)[]?:=".contains(token.text()) || "([!~:=".contains(last);
      text.append(tight || negates ? "" : " ").append(token.text());
      negates = token.is("-") && (last.equals("if") || !last.matches("[A-Z].*|width|\\d.*|\\)"));
      last = token.text();
    }
    return text.toString();
  }
}
