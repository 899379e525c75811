package dev.bitloom.passes.internal.combine.bits;

import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Predicate;
import dev.bitloom.ir.Value;
import dev.bitloom.passes.internal.fold.FoldingBuilder;
import org.jspecify.annotations.Nullable;

/** A boolean seen as the test that two integers agree in the bits of a mask. */
record PartTest(Value first, Value second, ApInt mask) {
  private static final int MAX_STEPS = 3;

  /** Reads a condition with the given truth; null if it is no such test. */
  static @Nullable PartTest of(Value condition, boolean truth) {
    MaskTest difference = MaskTest.of(condition, truth);
    if (difference != null) {
      Value xor = difference.value();
      return difference.equal() && difference.bits().isZero() && xor.opcode() == Opcode.XOR
          ? new PartTest(xor.operand(0), xor.operand(1), difference.mask()).inward()
          : null;
    }
    int width = condition.opcode() == Opcode.ICMP ? condition.operand(0).type().scalarBits() : 0;
    return width > 0 && condition.predicate() == (truth ? Predicate.EQ : Predicate.NE)
        ? new PartTest(condition.operand(0), condition.operand(1), ApInt.allOnes(width)).inward()
        : null;
  }

  /** The same test of the values from which both sides are cut in the same way. */
  private PartTest inward() {
    PartTest test = this;
    for (int i = 0; i < MAX_STEPS; i++) {
      ApInt inner = test.maskOfOperands();
      test =
          inner == null ? test : new PartTest(test.first.operand(0), test.second.operand(0), inner);
    }
    return test;
  }

  private @Nullable ApInt maskOfOperands() {
    if (first.opcode() != second.opcode()) {
      return null;
    }
    return switch (first.opcode()) {
      case TRUNC ->
          first.operand(0).type() == second.operand(0).type()
              ? mask.zext(first.operand(0).type().scalarBits())
              : null;
      case LSHR ->
          Demands.amount(first) >= 0 && Demands.amount(first) == Demands.amount(second)
              ? mask.shl(Demands.amount(first))
              : null;
      default -> null;
    };
  }

  /** The one test that holds just when both do; null if they are of different values. */
  @Nullable PartTest and(PartTest other) {
    boolean same =
        (first == other.first && second == other.second)
            || (first == other.second && second == other.first);
    return same ? new PartTest(first, second, mask.or(other.mask)) : null;
  }

  int cost() {
    return mask.isAllOnes() ? 1 : 3;
  }

  Value build(FoldingBuilder build, boolean truth) {
    return mask.isAllOnes()
        ? build.compare(truth ? Predicate.EQ : Predicate.NE, first, second)
        : new MaskTest(
                build.binary(Opcode.XOR, first, second), mask, ApInt.zero(mask.width()), truth)
            .build(build);
  }
}
