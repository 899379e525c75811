package dev.bitloom.passes.internal.combine.bits;

import dev.bitloom.analysis.internal.value.Deductions;
import dev.bitloom.analysis.internal.value.Immediates;
import dev.bitloom.analysis.internal.value.IntRange;
import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Value;
import dev.bitloom.passes.internal.fold.FoldingBuilder;
import java.util.ArrayList;
import java.util.List;

/** A boolean seen as the test whether an integer lies in a range. */
record RangeTest(Value value, IntRange range) {
  private static final int MAX_STEPS = 3;

  /** Each way to read a condition, from its own operand inwards; none if it is no such test. */
  static List<RangeTest> readings(Value condition, boolean truth) {
    ApInt bound =
        condition.opcode() == Opcode.ICMP ? Immediates.splatInt(condition.operand(1)) : null;
    if (bound == null) {
      return List.of();
    }
    IntRange passing = IntRange.satisfying(condition.predicate(), bound);
    List<RangeTest> readings = new ArrayList<>(2);
    RangeTest test = new RangeTest(condition.operand(0), truth ? passing : passing.inverse());
    while (test != null && readings.size() < MAX_STEPS) {
      readings.add(test);
      IntRange inner = Deductions.exactOperandRange(test.value, test.range);
      test = inner == null ? null : new RangeTest(test.value.operand(0), inner);
    }
    return readings;
  }

  /** The number of instructions that {@link #build} makes. */
  int cost() {
    return range.isEmpty() || range.isFull() ? 0 : range.asTest().offset().isZero() ? 1 : 2;
  }

  Value build(FoldingBuilder build) {
    Type type = value.type();
    if (cost() == 0) {
      return Constants.bool(type.withScalarType(type.context().boolType()), range.isFull());
    }
    IntRange.Test test = range.asTest();
    Value moved =
        test.offset().isZero()
            ? value
            : build.binary(Opcode.ADD, value, Constants.integer(type, test.offset()));
    return build.compare(test.predicate(), moved, Constants.integer(type, test.bound()));
  }
}
