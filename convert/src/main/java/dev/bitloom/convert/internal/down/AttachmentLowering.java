package dev.bitloom.convert.internal.down;

import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.MdString;
import dev.bitloom.ir.Metadata;
import dev.bitloom.ir.MetadataKinds;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.ReleaseRange;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Drops the attachments that the target would refuse or read more strictly. Those of kinds that it
 * does not know stay, since it carries them along like any other name.
 */
final class AttachmentLowering {
  private static final ReleaseRange DECLARATION_SUBPROGRAMS = ReleaseRange.since(10);
  private static final ReleaseRange DEREFERENCEABLE_CASTS = ReleaseRange.since(10);
  private static final ReleaseRange INVOKE_EDGE_WEIGHTS = ReleaseRange.since(11);
  private static final ReleaseRange VECTOR_RANGES = ReleaseRange.since(16);
  private static final ReleaseRange ANNOTATION_TUPLES = ReleaseRange.since(17);
  private static final ReleaseRange WEIGHT_ORIGINS = ReleaseRange.since(19);
  private static final ReleaseRange UNKNOWN_PROFILES = ReleaseRange.since(22);

  private final Lowering lowering;

  private AttachmentLowering(Lowering lowering) {
    this.lowering = lowering;
  }

  static void run(Lowering lowering) {
    AttachmentLowering step = new AttachmentLowering(lowering);
    lowering.forEachGlobal(
        global -> {
          if (global instanceof IrFunction function) {
            function.setAttachments(
                function.attachments().map((kind, node) -> step.lower(function, kind, node)));
          }
          Lowering.forEachInstruction(
              global,
              instruction ->
                  instruction.setAttachments(
                      instruction
                          .attachments()
                          .map((kind, node) -> step.lower(instruction, kind, node))));
        });
  }

  private @Nullable MdNode lower(IrFunction function, int kind, MdNode node) {
    boolean tooNew =
        kind == MetadataKinds.DBG
            ? function.isDeclaration() && lowering.lacks(DECLARATION_SUBPROGRAMS)
            : kind == MetadataKinds.PROF && isUnknownProfile(node);
    return tooNew ? drop(kind) : node;
  }

  private @Nullable MdNode lower(Instruction instruction, int kind, MdNode node) {
    if (kind == MetadataKinds.ASSIGN_ID && lowering.lacks(Downgrade.ASSIGNMENT_TRACKING)) {
      lowering.count(Downgrade.ASSIGNMENT_TRACKING);
      return null;
    }
    boolean poisons =
        kind == MetadataKinds.NONNULL || kind == MetadataKinds.RANGE || kind == MetadataKinds.ALIGN;
    if (poisons
        && lowering.crosses(Downgrade.POISONING_METADATA)
        && !instruction.attachments().has(MetadataKinds.NOUNDEF)) {
      lowering.count(Downgrade.POISONING_METADATA);
      return null;
    }
    if (kind == MetadataKinds.PROF) {
      return lowerProfile(instruction, node);
    }
    return isTooNew(instruction, kind, node) ? drop(kind) : node;
  }

  private boolean isTooNew(Instruction instruction, int kind, MdNode node) {
    if (kind == MetadataKinds.RANGE) {
      return instruction.type().isVector() && lowering.lacks(VECTOR_RANGES);
    } else if (kind == MetadataKinds.DEREFERENCEABLE
        || kind == MetadataKinds.DEREFERENCEABLE_OR_NULL) {
      return instruction.opcode() != Opcode.LOAD && lowering.lacks(DEREFERENCEABLE_CASTS);
    } else if (kind == MetadataKinds.ANNOTATION) {
      return lowering.lacks(ANNOTATION_TUPLES)
          && !Arrays.stream(node.operands()).allMatch(MdString.class::isInstance);
    } else if (kind == MetadataKinds.FPMATH) {
      return !instruction.type().isFloatOrFloatVector();
    }
    // Without the declarations of their scopes, these would wrongly hold across a loop's
    // iterations.
    boolean scoped = kind == MetadataKinds.NOALIAS || kind == MetadataKinds.ALIAS_SCOPE;
    return scoped && lowering.crosses(Intrinsic.EXPERIMENTAL_NOALIAS_SCOPE_DECL.releases());
  }

  private @Nullable MdNode lowerProfile(Instruction instruction, MdNode node) {
    if (isUnknownProfile(node)) {
      return drop(MetadataKinds.PROF);
    }
    if (node.operandCount() < 2 || !"branch_weights".equals(node.string(0))) {
      return node;
    }
    MdNode weights = node;
    if (node.string(1) != null && lowering.lacks(WEIGHT_ORIGINS)) {
      lowering.count(Downgrade.ATTACHMENT, "origin of !prof");
      @Nullable Metadata[] operands = Arrays.copyOfRange(node.operands(), 1, node.operandCount());
      operands[0] = node.operand(0);
      weights = MdNode.tuple(lowering.context, operands);
    }
    boolean weighsEdges = instruction.opcode() == Opcode.INVOKE && weights.operandCount() > 2;
    return weighsEdges && lowering.lacks(INVOKE_EDGE_WEIGHTS) ? drop(MetadataKinds.PROF) : weights;
  }

  private boolean isUnknownProfile(MdNode node) {
    return node.operandCount() > 0
        && "unknown".equals(node.string(0))
        && lowering.lacks(UNKNOWN_PROFILES);
  }

  private @Nullable MdNode drop(int kind) {
    lowering.count(Downgrade.ATTACHMENT, "!" + lowering.module.metadataKinds().name(kind));
    return null;
  }
}
