package dev.bitloom.ir;

import org.jspecify.annotations.Nullable;

/** The part of a global that a constant getelementptr may be used to reach. */
public sealed interface InRange {
  /** The older form: the element that the index at this position, from 0, selects. */
  record Index(int position) implements InRange {
    // Spelled out because the generated methods are slow to link at start-up.
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Index index && position == index.position;
    }

    @Override
    public int hashCode() {
      return position;
    }
  }

  /** The bytes from {@code start} up to but not including {@code end}, relative to the result. */
  record Offsets(ApInt start, ApInt end) implements InRange {
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Offsets offsets
          && start.equals(offsets.start)
          && end.equals(offsets.end);
    }

    @Override
    public int hashCode() {
      return 31 * start.hashCode() + end.hashCode();
    }
  }
}
