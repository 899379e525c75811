package dev.bitloom.ir.internal.debug;

import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.IrContext;
import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.Metadata;
import dev.bitloom.ir.NodeKind;
import dev.bitloom.ir.Release;
import dev.bitloom.ir.ValueMetadata;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Questions about a node's fields that depend on its other fields or on the release. */
public final class DebugNodes {
  private DebugNodes() {}

  /** Whether a field differs from what a node has when the field is not given. */
  public static boolean isSet(MdNode node, NodeField field) {
    if (field.kind() == NodeField.Kind.NODE_LIST) {
      return node.operandCount() > field.slot();
    }
    return field.isOperand()
        ? field.operandOf(node) != null
        : field.numberOf(node) != field.defaultValue();
  }

  /** The integer constant that an operand wraps, else null. */
  public static @Nullable IntConstant integer(MdNode node, NodeField field) {
    return node.constant(field.slot()) instanceof IntConstant integer ? integer : null;
  }

  /** The operand that stands for a bare number in a size, an offset or a bound. */
  public static @Nullable Metadata numberOperand(IrContext context, NodeField field, long number) {
    return number == 0 && !field.nodeReleases().contains(context.release())
        ? null
        : ValueMetadata.of(IntConstant.of(context.intType(Long.SIZE), number));
  }

  /** Whether a release's text shows this field of a node. */
  public static boolean isPrinted(MdNode node, NodeField field, Release release) {
    if (!field.printedReleases().contains(release)) {
      return false;
    }
    return switch (field.shown()) {
      case ALWAYS -> true;
      case NEVER -> false;
      case IF_SET -> isSet(node, field) && !isZeroExtent(node, field);
      case IF_SET_OR_VIRTUAL ->
          isSet(node, field) || NodeFields.SUBPROGRAM_VIRTUALITY.numberOf(node) != 0;
      case IF_CHECKSUM -> isSet(node, NodeFields.FILE_CHECKSUM);
      case IF_POINTER_AUTHENTICATION ->
          NodeFields.DERIVED_TYPE_TAG.numberOf(node) == Dwarf.TAG_LLVM_PTRAUTH_TYPE;
      case IF_RATIONAL ->
          NodeFields.FIXED_POINT_TYPE_KIND.numberOf(node) == Dwarf.FIXED_POINT_RATIONAL;
      case UNLESS_LANGUAGE_NAME -> !isSet(node, NodeFields.COMPILE_UNIT_SOURCE_LANGUAGE_NAME);
    };
  }

  private static boolean isZeroExtent(MdNode node, NodeField field) {
    return field.kind() == NodeField.Kind.UNSIGNED_OR_NODE
        && node.constant(field.slot()) instanceof IntConstant extent
        && extent.isZero();
  }

  /** Whether a node's field {@code file} is a file whose name is not empty. */
  public static boolean hasNamedFile(MdNode node) {
    return isNamedFile(NodeSchema.of(node.kind()).field("file").operandOf(node));
  }

  public static boolean isNamedFile(@Nullable Metadata metadata) {
    return metadata instanceof MdNode file
        && file.kind() == NodeKind.FILE
        && !Objects.requireNonNullElse(
                file.string(NodeSchema.of(NodeKind.FILE).field("filename").slot()), "")
            .isEmpty();
  }
}
