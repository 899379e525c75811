package dev.bitloom.convert.internal.up;

import dev.bitloom.ir.IrContext;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.Metadata;
import dev.bitloom.ir.NodeKind;
import dev.bitloom.ir.Release;
import dev.bitloom.ir.ReleaseRange;
import dev.bitloom.ir.ValueMetadata;
import dev.bitloom.ir.internal.Remapper;
import dev.bitloom.ir.internal.debug.Dwarf;
import dev.bitloom.ir.internal.debug.NodeField;
import dev.bitloom.ir.internal.debug.NodeFields;
import dev.bitloom.ir.internal.debug.NodeSchema;
import dev.bitloom.ir.internal.debug.Owners;
import dev.bitloom.ir.internal.debug.RawNodes;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The fields of debug-info nodes that moved, or that gained a way to be absent. */
public final class DebugNodeUpgrade extends Remapper {
  public static final ReleaseRange MAIN_IN_SUBPROGRAM_FLAGS = ReleaseRange.since(9);
  public static final ReleaseRange LOCAL_IMPORTS_RETAINED = ReleaseRange.since(17);
  private static final NodeField FLAGS = NodeSchema.of(NodeKind.SUBPROGRAM).field("flags");

  private final boolean statesLowerBounds;
  private final boolean movesMainFlag;

  private DebugNodeUpgrade(Release origin, Release target) {
    statesLowerBounds = enters(NodeFields.SUBRANGE_LOWER_BOUND.nodeReleases(), origin, target);
    movesMainFlag = enters(MAIN_IN_SUBPROGRAM_FLAGS, origin, target);
  }

  static void run(IrModule module, Release origin) {
    DebugNodeUpgrade upgrade = new DebugNodeUpgrade(origin, module.release());
    if (upgrade.statesLowerBounds || upgrade.movesMainFlag) {
      upgrade.remap(module);
    }
    if (LOCAL_IMPORTS_RETAINED.contains(module.release())) {
      for (MdNode unit : module.namedMetadata().getOrDefault("llvm.dbg.cu", List.of())) {
        if (unit.kind() == NodeKind.COMPILE_UNIT && unit.isDistinct()) {
          moveLocalImports(unit);
        }
      }
    }
  }

  private static boolean enters(ReleaseRange releases, Release origin, Release target) {
    return !releases.contains(origin) && releases.contains(target);
  }

  @Override
  protected MdNode substitute(MdNode node) {
    if (statesLowerBounds
        && node.kind() == NodeKind.SUBRANGE
        && NodeFields.SUBRANGE_LOWER_BOUND.operandOf(node) == null) {
      Metadata zero = ValueMetadata.of(node.context().intType(Long.SIZE).zero());
      return inPlaceOf(node, NodeFields.SUBRANGE_LOWER_BOUND.changedIn(node, zero));
    }
    if (movesMainFlag
        && node.kind() == NodeKind.SUBPROGRAM
        && (FLAGS.numberOf(node) & Dwarf.FLAG_OLD_MAIN_SUBPROGRAM) != 0) {
      NodeField own = NodeFields.SUBPROGRAM_SP_FLAGS;
      return inPlaceOf(
          node,
          own.changedIn(
              FLAGS.changedIn(node, FLAGS.numberOf(node) & ~Dwarf.FLAG_OLD_MAIN_SUBPROGRAM),
              own.numberOf(node) | Dwarf.SP_FLAG_MAIN_SUBPROGRAM));
    }
    return node;
  }

  /** A distinct node keeps its identity, and takes the new content. */
  private static MdNode inPlaceOf(MdNode node, MdNode changed) {
    if (!node.isDistinct()) {
      return changed;
    }
    RawNodes.setContent(node, changed.kind(), changed.operands(), changed.numbers());
    return node;
  }

  /** What a function imports moved from its unit's list to the nodes that it retains. */
  private static void moveLocalImports(MdNode unit) {
    MdNode imports = NodeFields.COMPILE_UNIT_IMPORTS.nodeOf(unit);
    if (imports == null) {
      return;
    }
    List<@Nullable Metadata> global = new ArrayList<>();
    Map<MdNode, Set<Metadata>> local = new LinkedHashMap<>();
    Owners owners = new Owners();
    for (int i = 0; i < imports.operandCount(); i++) {
      MdNode entity = imports.node(i);
      boolean isImport = entity != null && entity.kind() == NodeKind.IMPORTED_ENTITY;
      MdNode owner = entity != null && isImport ? owners.of(entity) : null;
      if (owner != null && owner.isDistinct()) {
        local.computeIfAbsent(owner, key -> new LinkedHashSet<>()).add(entity);
      } else {
        global.add(imports.operand(i));
      }
    }
    if (!local.isEmpty()) {
      unit.setOperand(NodeFields.COMPILE_UNIT_IMPORTS.slot(), tuple(unit.context(), global));
      local.forEach(DebugNodeUpgrade::retain);
    }
  }

  private static void retain(MdNode subprogram, Set<Metadata> entities) {
    NodeField field = NodeFields.SUBPROGRAM_RETAINED_NODES;
    MdNode retained = field.nodeOf(subprogram);
    List<@Nullable Metadata> nodes = new ArrayList<>();
    for (int i = 0; retained != null && i < retained.operandCount(); i++) {
      nodes.add(retained.operand(i));
    }
    nodes.addAll(entities);
    subprogram.setOperand(field.slot(), tuple(subprogram.context(), nodes));
  }

  private static MdNode tuple(IrContext context, List<@Nullable Metadata> operands) {
    return MdNode.tuple(context, operands.toArray(new Metadata[0]));
  }
}
