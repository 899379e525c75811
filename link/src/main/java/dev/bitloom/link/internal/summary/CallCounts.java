package dev.bitloom.link.internal.summary;

import dev.bitloom.analysis.internal.control.BlockFrequencies;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.MetadataKinds;
import dev.bitloom.ir.internal.BranchWeights;
import dev.bitloom.ir.internal.NodeOperands;
import dev.bitloom.ir.internal.cfg.DominatorTree;
import org.jspecify.annotations.Nullable;

/** How often each call of a function ran, by its profile. */
final class CallCounts {
  private final IrFunction function;
  private final Profile profile;
  private @Nullable BlockFrequencies frequencies;

  CallCounts(IrFunction function, Profile profile) {
    this.function = function;
    this.profile = profile;
  }

  static boolean isEntryCount(@Nullable MdNode node) {
    return node != null && node.operandCount() > 1 && "function_entry_count".equals(node.string(0));
  }

  /** {@link Profile#NO_COUNT} if there is no telling. */
  long of(Call call) {
    if (profile.isSampled) {
      MdNode weights = call.attachments().get(MetadataKinds.PROF);
      if (weights == null || !BranchWeights.areIn(weights)) {
        return Profile.NO_COUNT;
      }
      long sum = 0;
      for (int i = BranchWeights.first(weights); i < weights.operandCount(); i++) {
        sum += NodeOperands.number(weights, i);
      }
      return sum;
    }
    MdNode entries = function.attachments().get(MetadataKinds.PROF);
    if (entries == null || !isEntryCount(entries) || NodeOperands.number(entries, 1) < 0) {
      return Profile.NO_COUNT;
    }
    if (frequencies == null) {
      frequencies = new BlockFrequencies(DominatorTree.of(function));
    }
    return Math.round(NodeOperands.number(entries, 1) * frequencies.of(call.block()));
  }
}
