package dev.bitloom.analysis.internal.induction;

/** A value that is {@code start + step * i} in iteration i of a loop, or else poison. */
public record Evolution(Sum start, Sum step) {
  static Evolution invariant(Sum value) {
    return new Evolution(value, Sum.of(value.width(), 0));
  }

  public boolean isInvariant() {
    return step.isZero();
  }

  Evolution plus(Evolution other) {
    return new Evolution(start.plus(other.start), step.plus(other.step));
  }

  Evolution times(Sum factor) {
    return new Evolution(start.times(factor), step.isZero() ? step : step.times(factor));
  }

  /** Its value once the loop has gone round so many times. */
  public Sum after(Sum iterations) {
    return isInvariant() ? start : start.plus(step.times(iterations.resize(start.width(), false)));
  }
}
