package dev.bitloom.prove.internal.function;

import static dev.bitloom.prove.internal.smt.Smt.*;

/**
 * One scalar of a value, as terms.
 *
 * @param object for a pointer, the number of the object that it may access
 * @param leeway what an observer must accept besides these bits
 */
record Lane(String bits, String poison, String object, Leeway leeway) {
  /**
   * The choices that are made anew wherever a lane is seen, which spares the solver a quantifier.
   */
  record Leeway(String anyValue, String anyNan, String anyZero) {
    static final Leeway NONE = new Leeway(FALSE, FALSE, FALSE);
  }

  Lane(String bits, String poison) {
    this(bits, poison, Allocations.NONE, Leeway.NONE);
  }

  static Lane pointer(String address, String poison, String object) {
    return new Lane(address, poison, object, Leeway.NONE);
  }

  Lane poisonedIf(String condition) {
    return new Lane(bits, or(poison, condition), object, leeway);
  }

  Lane with(Leeway other) {
    return new Lane(bits, poison, object, other);
  }

  String isTrue() {
    return bits.equals("#b1") ? TRUE : bits.equals("#b0") ? FALSE : eq(bits, "#b1");
  }

  static Lane choose(String condition, Lane a, Lane b) {
    return new Lane(
        ite(condition, a.bits, b.bits),
        ite(condition, a.poison, b.poison),
        ite(condition, a.object, b.object),
        new Leeway(
            ite(condition, a.leeway.anyValue, b.leeway.anyValue),
            ite(condition, a.leeway.anyNan, b.leeway.anyNan),
            ite(condition, a.leeway.anyZero, b.leeway.anyZero)));
  }
}
