package dev.bitloom.convert.internal.down;

import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.GlobalVariable;
import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.Metadata;
import dev.bitloom.ir.NodeKind;
import dev.bitloom.ir.ReleaseRange;
import dev.bitloom.ir.internal.Remapper;
import dev.bitloom.ir.internal.debug.DebugNodes;
import dev.bitloom.ir.internal.debug.NodeFields;
import dev.bitloom.ir.internal.debug.NodeSchema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Gives each debug node the nearest form that the target has. */
final class DebugNodeLowering extends Remapper {
  private static final ReleaseRange NAMELESS_GLOBALS = ReleaseRange.since(15);
  private static final ReleaseRange WIDE_ENUMERATORS = ReleaseRange.since(11);
  private static final ReleaseRange RETAINED_TYPES = ReleaseRange.since(22);

  private final Lowering lowering;
  private final DebugFieldLowering fields;
  private final DebugTypeLowering types;
  private final Map<MdNode, MdNode> lowered = new HashMap<>();

  /** For each unit, the imports that its subprograms can no longer retain. */
  private final Map<MdNode, List<MdNode>> movedImports = new LinkedHashMap<>();

  private DebugNodeLowering(Lowering lowering) {
    this.lowering = lowering;
    this.fields = new DebugFieldLowering(lowering);
    this.types = new DebugTypeLowering(lowering);
  }

  static void run(Lowering lowering) {
    DebugNodeLowering step = new DebugNodeLowering(lowering);
    for (GlobalVariable variable : lowering.module.variables()) {
      variable.setAttachments(
          variable.attachments().map((kind, node) -> step.hasNoOlderForm(node) ? null : node));
    }
    step.remap(lowering.module);
    while (!step.movedImports.isEmpty()) {
      MdNode unit = step.movedImports.keySet().iterator().next();
      step.addImports(unit, Objects.requireNonNull(step.movedImports.remove(unit)));
    }
  }

  @Override
  protected MdNode substitute(MdNode node) {
    MdNode older = lowered.get(node);
    if (older == null) {
      older = lower(node);
      lowered.put(node, older);
    }
    return older;
  }

  private MdNode lower(MdNode node) {
    switch (node.kind()) {
      case TUPLE -> {
        return lowerList(node);
      }
      case EXPRESSION, GENERIC -> {
        return node;
      }
      case COMMON_BLOCK -> {
        MdNode scope = NodeSchema.of(node.kind()).field("scope").nodeOf(node);
        if (lowering.lacks(node.kind().releases())) {
          lowering.count(Downgrade.DEBUG_NODE, node.kind().textName());
          return scope == null || scope.kind() == NodeKind.COMMON_BLOCK
              ? new NodeEdit(node).as(NodeKind.NAMESPACE, "name").replace(node)
              : substitute(scope);
        }
      }
      default -> {}
    }
    NodeEdit edit = types.lower(new NodeEdit(node));
    if (edit.kind == NodeKind.SUBPROGRAM) {
      lowerRetainedNodes(edit);
    } else if (edit.kind == NodeKind.ENUMERATOR && lowering.lacks(WIDE_ENUMERATORS)) {
      ApInt value = Objects.requireNonNull(edit.integer("value"));
      edit.setInteger(
          "value", edit.number("isUnsigned") != 0 ? value.longValue() : value.signedLongValue());
    }
    fields.lower(edit);
    return edit.replace(node);
  }

  private MdNode lowerList(MdNode list) {
    List<@Nullable Metadata> members = new ArrayList<>(Arrays.asList(list.operands()));
    if (list.isDistinct()
        || !members.removeIf(member -> member instanceof MdNode node && leavesList(node))) {
      return list;
    }
    return tuple(members);
  }

  private boolean leavesList(MdNode member) {
    boolean leaves = hasNoOlderForm(member);
    if (leaves) {
      lowering.count(Downgrade.DEBUG_NODE, member.kind().textName());
    }
    return leaves;
  }

  /** Whether a node can only be left out of the list that holds it. */
  private boolean hasNoOlderForm(MdNode node) {
    if (node.kind() == NodeKind.ENUMERATOR && lowering.lacks(WIDE_ENUMERATORS)) {
      ApInt value =
          Objects.requireNonNull(DebugNodes.integer(node, NodeFields.ENUMERATOR_VALUE)).value();
      boolean unsigned = NodeFields.ENUMERATOR_IS_UNSIGNED.numberOf(node) != 0;
      return (unsigned ? value.activeBits() : value.significantBits()) > Long.SIZE;
    }
    if (node.kind() != NodeKind.GLOBAL_VARIABLE_EXPRESSION) {
      return false;
    }
    MdNode variable = NodeFields.GLOBAL_VARIABLE_EXPRESSION_VAR.nodeOf(node);
    boolean nameless =
        variable != null
            && NodeSchema.of(variable.kind()).field("name").operandOf(variable) == null;
    return (nameless && lowering.lacks(NAMELESS_GLOBALS))
        || DebugRecordLowering.isTooNew(
            lowering, NodeFields.GLOBAL_VARIABLE_EXPRESSION_EXPR.operandOf(node));
  }

  /** A subprogram used to retain only variables and labels. */
  private void lowerRetainedNodes(NodeEdit subprogram) {
    if (!(subprogram.operand("retainedNodes") instanceof MdNode retained)) {
      return;
    }
    List<@Nullable Metadata> kept = new ArrayList<>();
    for (int i = 0; i < retained.operandCount(); i++) {
      MdNode member = retained.node(i);
      if (member == null || canRetain(member.kind())) {
        kept.add(member);
      } else if (member.kind() == NodeKind.IMPORTED_ENTITY
          && subprogram.operand("unit") instanceof MdNode unit) {
        lowering.count(Downgrade.LOCAL_IMPORT);
        movedImports.computeIfAbsent(unit, key -> new ArrayList<>()).add(member);
      } else {
        lowering.count(Downgrade.DEBUG_FIELD, "retainedNodes");
      }
    }
    if (kept.size() < retained.operandCount()) {
      subprogram.set("retainedNodes", tuple(kept));
    }
  }

  private boolean canRetain(NodeKind kind) {
    return switch (kind) {
      case LOCAL_VARIABLE, LABEL -> true;
      case IMPORTED_ENTITY -> !lowering.lacks(Downgrade.LOCAL_IMPORT);
      default -> !lowering.lacks(RETAINED_TYPES);
    };
  }

  private void addImports(MdNode unit, List<MdNode> entities) {
    MdNode imports = NodeFields.COMPILE_UNIT_IMPORTS.nodeOf(unit);
    List<@Nullable Metadata> all = new ArrayList<>();
    if (imports != null) {
      Collections.addAll(all, imports.operands());
    }
    for (MdNode entity : entities) {
      all.add(node(entity));
    }
    unit.setOperand(NodeFields.COMPILE_UNIT_IMPORTS.slot(), tuple(all));
  }

  private MdNode tuple(List<@Nullable Metadata> members) {
    return MdNode.tuple(lowering.context, members.toArray(new Metadata[0]));
  }
}
