package dev.bitloom.rules.language;

/**
 * A word, number or operator.
 *
 * @param attached whether it follows a word with no space, which tells the call {@code ctpop(C)}
 *     from the instruction {@code ctpop (add x, y)}
 */
record Token(String text, boolean attached) {
  static final Token OPEN = new Token("(", false);
  static final Token CLOSE = new Token(")", false);

  boolean is(String expected) {
    return text.equals(expected);
  }

  boolean isWord() {
    return Character.isLetter(text.charAt(0));
  }

  boolean isNumber() {
    return Character.isDigit(text.charAt(0));
  }

  boolean opensCall() {
    return attached && is("(");
  }

  /** How the token changes the depth of brackets. */
  int nesting() {
    return is("(") || is("[") ? 1 : is(")") || is("]") ? -1 : 0;
  }
}
