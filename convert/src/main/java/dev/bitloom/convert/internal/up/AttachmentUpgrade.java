package dev.bitloom.convert.internal.up;

import dev.bitloom.ir.Attachments;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IrContext;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.MdString;
import dev.bitloom.ir.Metadata;
import dev.bitloom.ir.MetadataKinds;
import dev.bitloom.ir.MetadataValue;
import dev.bitloom.ir.NodeKind;
import dev.bitloom.ir.ValueMetadata;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The old forms of instructions' metadata: wrapped arguments, scalar TBAA, vectorizer hints. */
final class AttachmentUpgrade {
  private static final String OLD_HINT = "llvm.vectorizer.";

  private AttachmentUpgrade() {}

  static void run(IrModule module) {
    Map<MdNode, MdNode> loops = new HashMap<>();
    for (Instruction instruction : AllInstructions.of(module)) {
      if (instruction instanceof Call call) {
        unwrapArguments(call);
      }
      Attachments attachments = instruction.attachments();
      MdNode tag = attachments.get(MetadataKinds.TBAA);
      if (tag != null
          && tag.operandCount() > 0
          && (tag.node(0) == null || tag.operandCount() < 3)) {
        instruction.attach(MetadataKinds.TBAA, accessPath(tag));
      }
      MdNode loop = attachments.get(MetadataKinds.LOOP);
      if (loop != null && loop.kind() == NodeKind.TUPLE) {
        if (!loops.containsKey(loop)) {
          loops.put(loop, withNewHints(loop));
        }
        instruction.attach(MetadataKinds.LOOP, loops.get(loop));
      }
    }
  }

  /** A value was once passed as a tuple that holds just it, and no value as one that holds null. */
  private static void unwrapArguments(Call call) {
    for (int i = 0; i < call.argumentCount(); i++) {
      if (call.argument(i) instanceof MetadataValue argument
          && argument.metadata() instanceof MdNode tuple
          && tuple.kind() == NodeKind.TUPLE
          && tuple.operandCount() == 1) {
        Metadata only = tuple.operand(0);
        if (only == null || only instanceof ValueMetadata) {
          IrContext context = call.context();
          call.setOperand(
              i, MetadataValue.of(context, only == null ? MdNode.tuple(context) : only));
        }
      }
    }
  }

  /** A scalar type used as a tag is an access to all of that type, at offset 0. */
  private static MdNode accessPath(MdNode tag) {
    IrContext context = tag.context();
    Metadata offset = ValueMetadata.of(context.intType(Long.SIZE).zero());
    if (tag.operandCount() != 3) {
      return MdNode.tuple(context, tag, tag, offset);
    }
    MdNode type = MdNode.tuple(context, tag.operand(0), tag.operand(1));
    return MdNode.tuple(context, type, type, offset, tag.operand(2));
  }

  private static MdNode withNewHints(MdNode loop) {
    MdNode result = loop;
    for (int i = 0; i < loop.operandCount(); i++) {
      MdNode hint = loop.node(i);
      String name = hint == null || hint.operandCount() == 0 ? null : hint.string(0);
      if (hint == null || name == null || !name.startsWith(OLD_HINT)) {
        continue;
      }
      String rest = name.substring(OLD_HINT.length());
      String renamed =
          rest.equals("unroll") ? "llvm.loop.interleave.count" : "llvm.loop.vectorize." + rest;
      result = with(result, i, with(hint, 0, MdString.of(loop.context(), renamed)));
    }
    return result;
  }

  private static MdNode with(MdNode tuple, int index, Metadata operand) {
    if (tuple.isDistinct()) {
      tuple.setOperand(index, operand);
      return tuple;
    }
    @Nullable Metadata[] operands = tuple.operands();
    operands[index] = operand;
    return MdNode.tuple(tuple.context(), operands);
  }
}
