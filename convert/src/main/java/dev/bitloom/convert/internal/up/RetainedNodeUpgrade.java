package dev.bitloom.convert.internal.up;

import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.Metadata;
import dev.bitloom.ir.NodeKind;
import dev.bitloom.ir.Release;
import dev.bitloom.ir.internal.Feature;
import dev.bitloom.ir.internal.Remapper;
import dev.bitloom.ir.internal.debug.NodeFields;
import dev.bitloom.ir.internal.debug.Owners;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Takes out of each subprogram's retained nodes those that lie elsewhere. Older releases let them
 * be; for one such node, later ones discard all of a module's debug info.
 */
final class RetainedNodeUpgrade extends Remapper {
  private final List<MdNode> subprograms = new ArrayList<>();

  private RetainedNodeUpgrade() {}

  static void run(IrModule module, Release origin, Consumer<String> notes) {
    if (Feature.OWN_RETAINED_NODES.isIn(origin)
        || !Feature.OWN_RETAINED_NODES.isIn(module.release())
        || !module.namedMetadata().containsKey("llvm.dbg.cu")) {
      return;
    }
    RetainedNodeUpgrade finder = new RetainedNodeUpgrade();
    finder.remap(module);
    Owners owners = new Owners();
    int dropped = 0;
    for (MdNode subprogram : finder.subprograms) {
      dropped += prune(subprogram, owners);
    }
    if (dropped > 0) {
      notes.accept(
          "dropped " + dropped + " retained debug nodes that lie outside their subprogram");
    }
  }

  @Override
  protected Distinct treatment(MdNode distinct) {
    if (distinct.kind() == NodeKind.SUBPROGRAM) {
      subprograms.add(distinct);
    }
    return Distinct.UPDATE;
  }

  private static int prune(MdNode subprogram, Owners owners) {
    MdNode retained = NodeFields.SUBPROGRAM_RETAINED_NODES.nodeOf(subprogram);
    if (retained == null) {
      return 0;
    }
    List<@Nullable Metadata> kept = new ArrayList<>();
    for (int i = 0; i < retained.operandCount(); i++) {
      if (owners.of(retained.node(i)) == subprogram) {
        kept.add(retained.operand(i));
      }
    }
    if (kept.size() < retained.operandCount()) {
      subprogram.setOperand(
          NodeFields.SUBPROGRAM_RETAINED_NODES.slot(),
          MdNode.tuple(subprogram.context(), kept.toArray(new Metadata[0])));
    }
    return retained.operandCount() - kept.size();
  }
}
