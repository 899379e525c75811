package dev.bitloom.examples.toy;

/** A word of the source, and where it starts. Lines and columns count from 1. */
record Token(Kind kind, String text, int line, int column) {
  enum Kind {
    NAME,
    NUMBER,
    /** A keyword, an operator or punctuation. */
    SYMBOL,
    END
  }

  CompileException error(String reason) {
    return new CompileException(line + ":" + column + ": " + reason);
  }

  @Override
  public String toString() {
    return kind == Kind.END ? "the end of the file" : "'" + text + "'";
  }
}
