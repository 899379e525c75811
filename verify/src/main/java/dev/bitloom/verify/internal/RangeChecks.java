package dev.bitloom.verify.internal;

import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.internal.NodeOperands;
import java.util.Objects;

/** Metadata that lists ranges of integers, each as a lower and an upper bound. */
final class RangeChecks {
  private RangeChecks() {}

  static void check(Report report, MdNode node, Type type, boolean mayBeFull) {
    int count = node.operandCount();
    boolean sound = count > 0 && count % 2 == 0;
    for (int i = 0; sound && i < count; i++) {
      sound = node.constant(i) instanceof IntConstant bound && bound.type() == type;
    }
    if (!sound) {
      report.fail("a list of ranges must hold pairs of " + type);
      return;
    }
    for (int i = 0; i < count; i += 2) {
      ApInt lower = bound(node, i);
      report.require(
          !lower.equals(bound(node, i + 1)) || (mayBeFull && lower.isAllOnes()),
          "the bounds of a range must differ");
      if (i > 0) {
        report.require(
            lower.sgt(bound(node, i - 2)) && areApart(node, i - 2, i),
            "ranges must ascend, and neither overlap nor touch");
      }
    }
    report.require(
        count <= 4 || areApart(node, 0, count - 2), "the last range wraps into the first");
  }

  private static ApInt bound(MdNode node, int index) {
    return Objects.requireNonNull(NodeOperands.integer(node, index)).value();
  }

  private static boolean areApart(MdNode node, int first, int second) {
    return !reaches(node, first, bound(node, second)) && !reaches(node, second, bound(node, first));
  }

  /** Whether a value is in a range, or is its upper bound. */
  private static boolean reaches(MdNode node, int range, ApInt value) {
    ApInt lower = bound(node, range);
    return value.sub(lower).ule(bound(node, range + 1).sub(lower));
  }
}
