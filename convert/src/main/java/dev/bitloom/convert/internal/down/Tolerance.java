package dev.bitloom.convert.internal.down;

/** The most that a conversion may lose, least first. */
public enum Tolerance {
  NOTHING,
  HINTS,
  BEHAVIOUR
}
