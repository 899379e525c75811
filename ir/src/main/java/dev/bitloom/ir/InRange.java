package dev.bitloom.ir;

/** The part of a global that a constant getelementptr may be used to reach. */
public sealed interface InRange {
  /** The older form: the element that the index at this position, from 0, selects. */
  record Index(int position) implements InRange {}

  /** The bytes from {@code start} up to but not including {@code end}, relative to the result. */
  record Offsets(ApInt start, ApInt end) implements InRange {}
}
