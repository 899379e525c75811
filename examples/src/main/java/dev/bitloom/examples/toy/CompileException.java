package dev.bitloom.examples.toy;

/** A fault in a Toy program. The message starts with its line and column. */
final class CompileException extends RuntimeException {
  private static final long serialVersionUID = 1;

  CompileException(String message) {
    super(message);
  }
}
