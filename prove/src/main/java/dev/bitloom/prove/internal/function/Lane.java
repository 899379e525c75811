package dev.bitloom.prove.internal.function;

import static dev.bitloom.prove.internal.smt.Smt.*;

import java.util.List;

/**
 * One scalar of a value, as terms.
 *
 * @param object for a pointer, the number of the object that it may access
 * @param leeway what an observer must accept besides these bits
 * @param fromUndef whether it was computed from undef, so that another use may see other bits
 */
record Lane(String bits, String poison, String object, Leeway leeway, String fromUndef) {
  /**
   * The choices that are made anew wherever a lane is seen, which spares the solver a quantifier.
   */
  record Leeway(String anyValue, String anyNan, String anyZero) {
    static final Leeway NONE = new Leeway(FALSE, FALSE, FALSE);
  }

  Lane(String bits, String poison, String object, Leeway leeway) {
    this(bits, poison, object, leeway, FALSE);
  }

  Lane(String bits, String poison) {
    this(bits, poison, Allocations.NONE, Leeway.NONE);
  }

  static Lane pointer(String address, String poison, String object) {
    return new Lane(address, poison, object, Leeway.NONE);
  }

  Lane poisonedIf(String condition) {
    return new Lane(bits, or(poison, condition), object, leeway, fromUndef);
  }

  Lane with(Leeway other) {
    return new Lane(bits, poison, object, other, fromUndef);
  }

  /** Whether two uses may see different bits. */
  String wavers() {
    return or(leeway.anyValue, fromUndef);
  }

  Lane computedFrom(List<Lane> operands) {
    return new Lane(
        bits,
        poison,
        object,
        leeway,
        or(fromUndef, or(operands.stream().map(Lane::wavers).toList())));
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
            ite(condition, a.leeway.anyZero, b.leeway.anyZero)),
        ite(condition, a.fromUndef, b.fromUndef));
  }
}
