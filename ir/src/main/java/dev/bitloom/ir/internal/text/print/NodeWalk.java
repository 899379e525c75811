package dev.bitloom.ir.internal.text.print;

import dev.bitloom.ir.Attachments;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.Metadata;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.ValueMetadata;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Visits metadata depth first, each node once and before its operands, without recursion. */
abstract class NodeWalk {
  private @Nullable MdNode[] path = new MdNode[16];
  private int[] nextOperand = new int[16];

  /** Meets a node; returns whether to go on to its operands. */
  abstract boolean enter(MdNode node);

  /** Meets a constant that a node holds. */
  abstract void constant(Value constant);

  final void walk(MdNode root) {
    int depth = 0;
    int index = 0;
    MdNode node = enter(root) ? root : null;
    while (node != null) {
      if (index == node.operandCount()) {
        node = depth == 0 ? null : path[--depth];
        index = nextOperand[depth];
        continue;
      }
      Metadata operand = node.operand(index++);
      if (operand instanceof MdNode child && enter(child)) {
        if (depth == path.length) {
          path = Arrays.copyOf(path, 2 * depth);
          nextOperand = Arrays.copyOf(nextOperand, 2 * depth);
        }
        path[depth] = node;
        nextOperand[depth++] = index;
        node = child;
        index = 0;
      } else if (operand instanceof ValueMetadata wrapped) {
        constant(wrapped.value());
      }
    }
  }

  final void walk(Attachments attachments) {
    for (int i = 0; i < attachments.size(); i++) {
      walk(attachments.nodeAt(i));
    }
  }

  final void walkNamedMetadata(IrModule module) {
    for (List<MdNode> nodes : module.namedMetadata().values()) {
      for (MdNode node : nodes) {
        walk(node);
      }
    }
  }
}
