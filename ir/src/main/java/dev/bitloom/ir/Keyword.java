package dev.bitloom.ir;

/** An enumeration that text spells with one word, or with nothing where it is the default. */
public interface Keyword {
  /** The word; empty for a default that is never spelled. */
  String keyword();
}
