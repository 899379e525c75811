package dev.bitloom.fuzz.internal.generate;

import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.Attachments;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.GlobalVariable;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.IntType;
import dev.bitloom.ir.IrContext;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.MdString;
import dev.bitloom.ir.Metadata;
import dev.bitloom.ir.MetadataKinds;
import dev.bitloom.ir.NodeKind;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.ValueMetadata;
import dev.bitloom.ir.internal.debug.RawNodes;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Plain metadata: tuples, strings, constants and cycles, named and attached. */
final class Annotations {
  private final Parts parts;
  private final Dice dice;
  private final IrContext context;
  private final List<MdNode> nodes = new ArrayList<>();

  Annotations(Parts parts) {
    this.parts = parts;
    this.dice = parts.dice();
    this.context = parts.context();
  }

  void annotate() {
    IrModule module = parts.module();
    while (dice.flip()) {
      module
          .declareNamedMetadata(parts.names().unique())
          .addAll(Stream.generate(this::node).limit(dice.below(3)).toList());
    }
    for (GlobalVariable variable : module.variables()) {
      variable.setAttachments(plus(variable.attachments(), 4));
    }
    for (IrFunction function : module.functions()) {
      function.setAttachments(plus(function.attachments(), 4));
      for (BasicBlock block : function) {
        block.forEach(this::annotate);
      }
    }
  }

  private void annotate(Instruction instruction) {
    instruction.setAttachments(plus(instruction.attachments(), 12));
    if (instruction.opcode() == Opcode.LOAD
        && instruction.type() instanceof IntType type
        && dice.flip()) {
      ApInt lower = dice.integer(type.width());
      instruction.attach(
          MetadataKinds.RANGE,
          MdNode.tuple(
              context,
              ValueMetadata.of(IntConstant.of(context, lower)),
              ValueMetadata.of(IntConstant.of(context, lower.add(1)))));
    }
  }

  /** Two kinds of one's own would be printed in an order that text does not keep. */
  private Attachments plus(Attachments attachments, int oneIn) {
    return dice.oneIn(oneIn)
        ? attachments.plus(parts.module().metadataKinds().kind(kindName()), node())
        : attachments;
  }

  private String kindName() {
    String name = parts.names().text();
    return name.charAt(0) > Byte.MAX_VALUE
            && LlvmFaults.mishandles(parts.module().release(), LlvmFaults.HIGH_BYTE_IN_KIND)
        ? "k" + name
        : name;
  }

  private MdNode node() {
    if (!nodes.isEmpty() && dice.oneIn(3)) {
      return dice.pick(nodes);
    }
    @Nullable Metadata[] operands = new Metadata[dice.below(5)];
    for (int i = 0; i < operands.length; i++) {
      operands[i] = operand();
    }
    MdNode node =
        dice.flip()
            ? MdNode.tuple(context, operands)
            : RawNodes.distinct(context, NodeKind.TUPLE, operands, new long[0]);
    if (node.isDistinct() && operands.length > 0 && dice.flip()) {
      node.setOperand(0, dice.flip() ? node : MdNode.tuple(context, node));
    }
    nodes.add(node);
    return node;
  }

  private @Nullable Metadata operand() {
    return switch (dice.below(6)) {
      case 0 -> null;
      case 1 -> MdString.of(context, dice.flip() ? parts.names().text() : dice.pick("", "\0"));
      case 2 -> ValueMetadata.of(parts.constants().of(parts.types().scalar()));
      case 3 -> ValueMetadata.of(parts.constants().offered());
      default -> nodes.isEmpty() ? null : dice.pick(nodes);
    };
  }
}
