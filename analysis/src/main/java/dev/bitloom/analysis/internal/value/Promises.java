package dev.bitloom.analysis.internal.value;

import dev.bitloom.ir.Argument;
import dev.bitloom.ir.Attribute;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.MetadataKinds;
import dev.bitloom.ir.Value;
import org.jspecify.annotations.Nullable;

/** What attributes and metadata promise of an argument, of a call's result or of a loaded value. */
final class Promises {
  private Promises() {}

  /** The attribute on an argument, or on the result of a call or of its callee. */
  static @Nullable Attribute attribute(Value value, AttributeKind kind) {
    if (value instanceof Call call) {
      Attribute own = call.attributes().result().find(kind);
      return own != null ? own : call.calleeAttributes().result().find(kind);
    }
    return value instanceof Argument argument ? argument.attributes().find(kind) : null;
  }

  static boolean has(Value value, AttributeKind kind, int metadataKind) {
    return attribute(value, kind) != null
        || (value instanceof Instruction instruction
            && instruction.attachments().has(metadataKind));
  }

  /** The number in an attribute or in the matching metadata; 0 if there is neither. */
  static long number(Value value, AttributeKind kind, int metadataKind) {
    Attribute attribute = attribute(value, kind);
    if (attribute != null) {
      return attribute.number();
    }
    MdNode node = metadata(value, metadataKind);
    return node != null
            && node.operandCount() == 1
            && node.constant(0) instanceof IntConstant number
        ? number.longValue()
        : 0;
  }

  /** The range that an integer is promised to lie in, or null. */
  static @Nullable IntRange range(Value value) {
    int width = value.type().scalarBits();
    Attribute attribute = attribute(value, AttributeKind.RANGE);
    if (attribute != null && attribute.bounds().get(0).width() == width) {
      return IntRange.halfOpen(attribute.bounds().get(0), attribute.bounds().get(1));
    }
    MdNode node = metadata(value, MetadataKinds.RANGE);
    IntRange range = null;
    for (int i = 0; node != null && i + 1 < node.operandCount(); i += 2) {
      if (!(node.constant(i) instanceof IntConstant first
              && node.constant(i + 1) instanceof IntConstant end)
          || first.value().width() != width
          || end.value().width() != width) {
        return null;
      }
      IntRange piece = IntRange.halfOpen(first.value(), end.value());
      range = range == null ? piece : range.union(piece);
    }
    return range;
  }

  /** The float classes that the value is promised not to be in. */
  static int excludedClasses(Value value) {
    Attribute attribute = attribute(value, AttributeKind.NO_FP_CLASS);
    return attribute == null ? 0 : (int) attribute.number();
  }

  /** Whether some promise turns the result into poison if it is broken. */
  static boolean mayGivePoison(Value value) {
    return has(value, AttributeKind.RANGE, MetadataKinds.RANGE)
        || has(value, AttributeKind.NON_NULL, MetadataKinds.NONNULL)
        || has(value, AttributeKind.ALIGN, MetadataKinds.ALIGN)
        || excludedClasses(value) != 0;
  }

  private static @Nullable MdNode metadata(Value value, int kind) {
    return value instanceof Instruction instruction ? instruction.attachments().get(kind) : null;
  }
}
