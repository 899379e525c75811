package dev.bitloom.prove.internal.function;

/** A function does something that has no formula. */
public final class Undecidable extends RuntimeException {
  private static final long serialVersionUID = 1;

  Undecidable(String reason) {
    super(reason, null, false, false);
  }
}
