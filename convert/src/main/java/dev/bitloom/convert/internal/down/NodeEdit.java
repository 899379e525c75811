package dev.bitloom.convert.internal.down;

import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.IrContext;
import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.Metadata;
import dev.bitloom.ir.NodeKind;
import dev.bitloom.ir.ValueMetadata;
import dev.bitloom.ir.internal.debug.DebugNodes;
import dev.bitloom.ir.internal.debug.NodeField;
import dev.bitloom.ir.internal.debug.NodeSchema;
import dev.bitloom.ir.internal.debug.RawNodes;
import org.jspecify.annotations.Nullable;

/** A debug node's content while it is being changed, with its fields by name. */
final class NodeEdit {
  final NodeKind kind;
  private final IrContext context;
  private final @Nullable Metadata[] operands;
  private final long[] numbers;

  NodeEdit(MdNode node) {
    this(node.context(), node.kind(), node.operands(), node.numbers());
  }

  private NodeEdit(
      IrContext context, NodeKind kind, @Nullable Metadata[] operands, long[] numbers) {
    this.context = context;
    this.kind = kind;
    this.operands = operands;
    this.numbers = numbers;
  }

  /** A node of another kind that has these of this one's fields. */
  NodeEdit as(NodeKind other, String... fields) {
    NodeEdit edit =
        new NodeEdit(
            context,
            other,
            new Metadata[NodeSchema.of(other).operandCount()],
            NodeSchema.of(other).defaultNumbers());
    for (String field : fields) {
      if (NodeSchema.of(kind).field(field).isOperand()) {
        edit.set(field, operand(field));
      } else {
        edit.set(field, number(field));
      }
    }
    return edit;
  }

  @Nullable Metadata operand(String field) {
    return operands[NodeSchema.of(kind).field(field).slot()];
  }

  /** The integer that an operand wraps, else null. */
  @Nullable ApInt integer(String field) {
    return operand(field) instanceof ValueMetadata wrapped
            && wrapped.value() instanceof IntConstant integer
        ? integer.value()
        : null;
  }

  long number(String name) {
    NodeField field = NodeSchema.of(kind).field(name);
    return field.extract(numbers[field.slot()]);
  }

  NodeEdit set(String field, @Nullable Metadata operand) {
    operands[NodeSchema.of(kind).field(field).slot()] = operand;
    return this;
  }

  NodeEdit set(String name, long number) {
    NodeField field = NodeSchema.of(kind).field(name);
    numbers[field.slot()] = field.insert(numbers[field.slot()], number);
    return this;
  }

  /** Makes an operand a bare number. */
  NodeEdit setInteger(String name, long number) {
    return set(name, DebugNodes.numberOperand(context, NodeSchema.of(kind).field(name), number));
  }

  /** Gives a field its default, and returns whether it had another value. */
  boolean clear(NodeField field) {
    int slot = field.slot();
    boolean wasSet =
        field.isOperand()
            ? operands[slot] != null
            : field.extract(numbers[slot]) != field.defaultValue();
    if (field.isOperand()) {
      operands[slot] = null;
    } else {
      numbers[slot] = field.insert(numbers[slot], field.defaultValue());
    }
    return wasSet;
  }

  /** The uniqued node with this content. */
  MdNode build() {
    return RawNodes.uniqued(context, kind, operands, numbers);
  }

  /** What takes a node's place: the node itself, with this content, if it is distinct. */
  MdNode replace(MdNode node) {
    if (!node.isDistinct()) {
      return build();
    }
    RawNodes.setContent(node, kind, operands, numbers);
    return node;
  }
}
