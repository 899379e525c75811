package dev.bitloom.parser.internal;

import dev.bitloom.ir.IrContext;
import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.Metadata;
import dev.bitloom.ir.NodeKind;
import dev.bitloom.ir.internal.debug.NodeField;
import dev.bitloom.ir.internal.debug.RawNodes;
import org.jspecify.annotations.Nullable;

/** What has been read of a metadata node, before it is known which object will hold it. */
final class NodeContent {
  final NodeKind kind;
  @Nullable Metadata[] operands;
  final long[] numbers;

  NodeContent(NodeKind kind, @Nullable Metadata[] operands, long[] numbers) {
    this.kind = kind;
    this.operands = operands;
    this.numbers = numbers;
  }

  long number(NodeField field) {
    return field.extract(numbers[field.slot()]);
  }

  void set(NodeField field, long value) {
    numbers[field.slot()] = field.insert(numbers[field.slot()], value);
  }

  MdNode build(IrContext context, boolean distinct) {
    return distinct
        ? RawNodes.distinct(context, kind, operands, numbers)
        : RawNodes.uniqued(context, kind, operands, numbers);
  }
}
