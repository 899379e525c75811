package dev.bitloom.convert.internal.down;

import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.MdString;
import dev.bitloom.ir.Metadata;
import dev.bitloom.ir.NodeKind;
import dev.bitloom.ir.ReleaseRange;
import dev.bitloom.ir.UnsupportedIrException;
import dev.bitloom.ir.internal.Feature;
import dev.bitloom.ir.internal.debug.DebugNodes;
import dev.bitloom.ir.internal.debug.Dwarf;
import dev.bitloom.ir.internal.debug.DwarfNames;
import dev.bitloom.ir.internal.debug.NodeFields;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Turns the kinds and tags of debug types that the target lacks into the nearest that it has. */
final class DebugTypeLowering {
  private record OlderTag(int tag, ReleaseRange releases, int older) {}

  private static final List<OlderTag> OLDER_TAGS =
      List.of(
          new OlderTag(Dwarf.TAG_STRING_TYPE, ReleaseRange.since(12), Dwarf.TAG_UNSPECIFIED_TYPE),
          new OlderTag(Dwarf.TAG_SET_TYPE, ReleaseRange.since(13), Dwarf.TAG_TYPEDEF),
          new OlderTag(Dwarf.TAG_IMMUTABLE_TYPE, ReleaseRange.since(14), Dwarf.TAG_CONST_TYPE),
          new OlderTag(Dwarf.TAG_NAMELIST, ReleaseRange.since(14), Dwarf.TAG_STRUCTURE_TYPE),
          new OlderTag(Dwarf.TAG_VARIABLE, ReleaseRange.since(18), Dwarf.TAG_MEMBER),
          new OlderTag(Dwarf.TAG_LLVM_PTRAUTH_TYPE, ReleaseRange.since(19), Dwarf.TAG_TYPEDEF),
          new OlderTag(Dwarf.TAG_TEMPLATE_ALIAS, ReleaseRange.since(19), Dwarf.TAG_TYPEDEF),
          new OlderTag(Dwarf.TAG_VARIANT, ReleaseRange.since(21), Dwarf.TAG_STRUCTURE_TYPE));

  private static final ReleaseRange UNBOUNDED_SUBRANGES = ReleaseRange.since(19);
  private static final long UNKNOWN_COUNT = -1;

  private final Lowering lowering;

  DebugTypeLowering(Lowering lowering) {
    this.lowering = lowering;
  }

  NodeEdit lower(NodeEdit node) {
    boolean isUnbounded =
        node.kind == NodeKind.GENERIC_SUBRANGE
            && node.operand("count") == null
            && node.operand("upperBound") == null;
    NodeEdit edit =
        lowering.lacks(node.kind.releases()) || (isUnbounded && lowering.lacks(UNBOUNDED_SUBRANGES))
            ? olderKind(node)
            : node;
    switch (edit.kind) {
      case SUBRANGE -> lowerBounds(edit);
      case BASIC_TYPE, DERIVED_TYPE -> lowerTag(edit);
      case COMPOSITE_TYPE -> {
        lowerTag(edit);
        lowerDimensions(edit);
        nameFile(edit);
      }
      default -> {}
    }
    return edit;
  }

  private NodeEdit olderKind(NodeEdit node) {
    lowering.count(Downgrade.DEBUG_NODE, node.kind.textName());
    return switch (node.kind) {
      case FIXED_POINT_TYPE -> {
        boolean signed = node.number("encoding") == Dwarf.ENCODING_SIGNED_FIXED;
        yield node.as(NodeKind.BASIC_TYPE, "name", "size", "align", "flags")
            .set("encoding", signed ? Dwarf.ENCODING_SIGNED : Dwarf.ENCODING_UNSIGNED);
      }
      case STRING_TYPE -> node.as(NodeKind.BASIC_TYPE, "tag", "name", "size", "align");
      case SUBRANGE_TYPE ->
          node.as(NodeKind.DERIVED_TYPE, "name", "scope", "file", "line", "baseType")
              .set("tag", Dwarf.TAG_TYPEDEF);
      case GENERIC_SUBRANGE -> node.as(NodeKind.SUBRANGE);
      default ->
          throw new UnsupportedIrException(
              node.kind.releases().whyNot(node.kind.textName(), lowering.target));
    };
  }

  private void nameFile(NodeEdit type) {
    long tag = type.number("tag");
    if ((tag == Dwarf.TAG_UNION_TYPE || tag == Dwarf.TAG_CLASS_TYPE)
        && lowering.lacks(Downgrade.UNION_WITHOUT_FILE)
        && !DebugNodes.isNamedFile(type.operand("file"))) {
      lowering.count(Downgrade.UNION_WITHOUT_FILE);
      type.set(
          "file",
          type.as(NodeKind.FILE)
              .set("filename", MdString.of(lowering.context, "<unknown>"))
              .build());
    }
  }

  private void lowerTag(NodeEdit type) {
    for (OlderTag row : OLDER_TAGS) {
      if (type.number("tag") == row.tag && lowering.lacks(row.releases)) {
        lowering.count(Downgrade.DEBUG_NODE, Objects.requireNonNull(DwarfNames.TAG.name(row.tag)));
        type.set("tag", row.older);
      }
    }
  }

  /** As an array's dimension, a subrange type becomes a subrange rather than a type. */
  private void lowerDimensions(NodeEdit array) {
    if (array.number("tag") != Dwarf.TAG_ARRAY_TYPE
        || !lowering.lacks(NodeKind.SUBRANGE_TYPE.releases())
        || !(array.operand("elements") instanceof MdNode elements)) {
      return;
    }
    @Nullable Metadata[] dimensions = elements.operands();
    for (int i = 0; i < dimensions.length; i++) {
      if (dimensions[i] instanceof MdNode range && range.kind() == NodeKind.SUBRANGE_TYPE) {
        lowering.count(Downgrade.DEBUG_NODE, range.kind().textName());
        dimensions[i] =
            new NodeEdit(range).as(NodeKind.SUBRANGE, "lowerBound", "upperBound", "stride").build();
      }
    }
    array.set("elements", MdNode.tuple(lowering.context, dimensions));
  }

  /** A subrange used to need a count, which could only be a number or a variable. */
  private void lowerBounds(NodeEdit range) {
    boolean onlyCounts = lowering.lacks(NodeFields.SUBRANGE_UPPER_BOUND.releases());
    ApInt lower = range.integer("lowerBound");
    ApInt upper = range.integer("upperBound");
    if (onlyCounts && lower != null && upper != null) {
      range.set("upperBound", null);
      range.setInteger("count", Math.max(0, upper.signedLongValue() - lower.signedLongValue() + 1));
    }
    for (String bound : List.of("count", "upperBound")) {
      boolean computed =
          range.operand(bound) instanceof MdNode node && node.kind() == NodeKind.EXPRESSION;
      if ((computed
              && (onlyCounts || (bound.equals("count") && lowering.lacks(Feature.COMPUTED_COUNT))))
          || DebugRecordLowering.isTooNew(lowering, range.operand(bound))) {
        lowering.count(Downgrade.DEBUG_FIELD, bound);
        range.set(bound, null);
      }
    }
    boolean bounded =
        range.operand("count") != null || (!onlyCounts && range.operand("upperBound") != null);
    if (!bounded && lowering.lacks(UNBOUNDED_SUBRANGES)) {
      range.setInteger("count", UNKNOWN_COUNT);
    }
  }
}
