package dev.bitloom.link.internal.summary;

import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.Metadata;
import dev.bitloom.ir.internal.NodeOperands;

/** What counts as hot and as cold, by a module's profile summary. */
final class Profile {
  /** Hot counts make up this many millionths of all counts; cold ones lie beyond the second. */
  private static final int HOT_CUTOFF = 990_000;

  private static final int COLD_CUTOFF = 999_999;

  static final long NO_COUNT = -1;

  boolean isSampled;
  private long leastHot = Long.MAX_VALUE;
  private long mostCold = NO_COUNT;

  Profile(IrModule module) {
    Metadata flag = module.moduleFlag("CSProfileSummary");
    if (!((flag != null ? flag : module.moduleFlag("ProfileSummary")) instanceof MdNode summary)) {
      return;
    }
    for (Metadata operand : summary.operands()) {
      if (operand instanceof MdNode field && field.operandCount() == 2) {
        isSampled |= "SampleProfile".equals(field.string(1));
        if ("DetailedSummary".equals(field.string(0)) && field.operand(1) instanceof MdNode rows) {
          leastHot = countAt(rows, HOT_CUTOFF, leastHot);
          mostCold = countAt(rows, COLD_CUTOFF, mostCold);
        }
      }
    }
  }

  private static long countAt(MdNode rows, int cutoff, long otherwise) {
    for (Metadata operand : rows.operands()) {
      if (operand instanceof MdNode row && NodeOperands.number(row, 0) >= cutoff) {
        return NodeOperands.number(row, 1);
      }
    }
    return otherwise;
  }

  Summary.Hotness hotness(long count) {
    if (count == NO_COUNT) {
      return Summary.Hotness.UNKNOWN;
    } else if (count >= leastHot) {
      return Summary.Hotness.HOT;
    }
    return count <= mostCold ? Summary.Hotness.COLD : Summary.Hotness.NONE;
  }
}
