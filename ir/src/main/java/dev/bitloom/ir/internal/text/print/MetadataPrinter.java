package dev.bitloom.ir.internal.text.print;

import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.Attachments;
import dev.bitloom.ir.DebugRecord;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.MdString;
import dev.bitloom.ir.Metadata;
import dev.bitloom.ir.MetadataKinds;
import dev.bitloom.ir.NodeKind;
import dev.bitloom.ir.Release;
import dev.bitloom.ir.ValueMetadata;
import dev.bitloom.ir.internal.debug.DebugFlag;
import dev.bitloom.ir.internal.debug.DebugNodes;
import dev.bitloom.ir.internal.debug.Dwarf;
import dev.bitloom.ir.internal.debug.DwarfNames;
import dev.bitloom.ir.internal.debug.NodeField;
import dev.bitloom.ir.internal.debug.NodeFields;
import dev.bitloom.ir.internal.debug.NodeSchema;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Prints metadata: references, attachments, debug records, and nodes by their schema. */
final class MetadataPrinter {
  private final Release release;
  private final MetadataKinds kinds;
  private final TextSink out;
  private final ModuleNumbering numbering;
  private final ValuePrinter values;

  MetadataPrinter(IrModule module, TextSink out, ModuleNumbering numbering, ValuePrinter values) {
    this.release = module.release();
    this.kinds = module.metadataKinds();
    this.out = out;
    this.numbering = numbering;
    this.values = values;
  }

  void reference(@Nullable Metadata metadata) {
    if (metadata instanceof MdNode node) {
      if (node.kind() == NodeKind.EXPRESSION) {
        expression(node);
      } else {
        out.put('!').unsigned(numbering.of(node));
      }
    } else if (metadata == null) {
      out.put("null");
    } else if (metadata instanceof MdString string) {
      out.put('!').quoted(string.string());
    } else if (metadata instanceof ValueMetadata wrapped) {
      values.typed(wrapped.value());
    } else {
      out.put("!DIArgList(");
      for (int i = 0; i < metadata.valueCount(); i++) {
        out.comma(i);
        values.typed(metadata.value(i));
      }
      out.put(')');
    }
  }

  void attachments(String separator, Attachments attachments) {
    for (int i = 0; i < attachments.size(); i++) {
      out.put(separator).metadataName(kinds.name(attachments.kindAt(i))).put(' ');
      reference(attachments.nodeAt(i));
    }
  }

  void record(DebugRecord record) {
    out.put("#dbg_").put(record.kind().keyword()).put('(');
    for (int i = 0; i < record.operandCount(); i++) {
      reference(record.operand(i));
      out.put(", ");
    }
    reference(record.debugLocation());
    out.put(')');
  }

  /** Prints {@code !N = ...} for a node that is not an expression. */
  void definition(MdNode node) {
    reference(node);
    out.put(node.isDistinct() ? " = distinct !" : " = !");
    if (node.kind() == NodeKind.TUPLE) {
      operandList(node, 0);
      return;
    }
    out.put(node.kind().textName()).put('(');
    List<NodeField> fields = NodeSchema.of(node.kind()).fields();
    for (int i = 0, printed = 0; i < fields.size(); i++) {
      NodeField field = fields.get(i);
      if (DebugNodes.isPrinted(node, field, release)) {
        out.comma(printed++).put(field.name()).put(": ");
        if (field.isOperand()) {
          operandField(node, field);
        } else {
          numberField(field.kind(), field.numberOf(node));
        }
      }
    }
    out.put(')');
  }

  private void operandList(MdNode node, int start) {
    out.put('{');
    for (int i = start; i < node.operandCount(); i++) {
      out.comma(i - start);
      reference(node.operand(i));
    }
    out.put('}');
  }

  private void operandField(MdNode node, NodeField field) {
    NodeField.Kind kind = field.kind();
    if (kind == NodeField.Kind.NODE_LIST) {
      operandList(node, field.slot());
      return;
    }
    Metadata operand = field.operandOf(node);
    IntConstant integer = DebugNodes.integer(node, field);
    if (kind == NodeField.Kind.STRING && (operand == null || operand instanceof MdString)) {
      out.quoted(operand instanceof MdString string ? string.string() : "");
    } else if (integer != null && isBareNumber(kind)) {
      integer(integer.value(), isUnsigned(node, kind));
    } else if (operand == null && kind == NodeField.Kind.BIG_INTEGER) {
      out.put('0');
    } else if (kind == NodeField.Kind.EXPRESSION_OR_NODE
        && operand instanceof MdNode bound
        && isSignedConstant(bound)) {
      out.signed(bound.number(1));
    } else {
      reference(operand);
    }
  }

  private static boolean isBareNumber(NodeField.Kind kind) {
    return kind == NodeField.Kind.UNSIGNED_OR_NODE
        || kind == NodeField.Kind.SIGNED_OR_NODE
        || kind == NodeField.Kind.BIG_INTEGER;
  }

  private static boolean isUnsigned(MdNode node, NodeField.Kind kind) {
    if (kind != NodeField.Kind.BIG_INTEGER) {
      return kind == NodeField.Kind.UNSIGNED_OR_NODE;
    }
    return node.kind() == NodeKind.ENUMERATOR
        ? NodeFields.ENUMERATOR_IS_UNSIGNED.numberOf(node) != 0
        : NodeSchema.of(node.kind()).field("encoding").numberOf(node)
            != Dwarf.ENCODING_SIGNED_FIXED;
  }

  private static boolean isSignedConstant(MdNode node) {
    return node.kind() == NodeKind.EXPRESSION
        && node.numberCount() == 2
        && node.number(0) == Dwarf.OP_CONSTS;
  }

  private void integer(ApInt value, boolean unsigned) {
    if (!unsigned) {
      out.signed(value);
    } else if (value.width() <= Long.SIZE) {
      out.unsigned(value.longValue());
    } else {
      out.put(value.toUnsigned().toString());
    }
  }

  private void numberField(NodeField.Kind kind, long number) {
    switch (kind) {
      case BOOL -> out.put(number != 0 ? "true" : "false");
      case SIGNED -> out.signed(number);
      case FLAGS, SUBPROGRAM_FLAGS -> out.put(DebugFlag.spell(kind, number, release));
      default -> nameOrNumber(DwarfNames.of(kind), number);
    }
  }

  private void nameOrNumber(@Nullable DwarfNames names, long number) {
    String name = names == null ? null : names.name(number, release);
    if (name != null) {
      out.put(name);
    } else {
      out.unsigned(number);
    }
  }

  /** An expression that cannot be split into operations is shown as plain numbers. */
  private void expression(MdNode node) {
    out.put("!DIExpression(");
    int nextOperation = isWellFormed(node) ? 0 : -1;
    long operation = 0;
    for (int i = 0; i < node.numberCount(); i++) {
      out.comma(i);
      long element = node.number(i);
      if (i == nextOperation) {
        operation = element;
        nextOperation += 1 + Dwarf.argumentCount(operation);
        nameOrNumber(DwarfNames.OPERATION, element);
      } else {
        boolean isEncoding = operation == Dwarf.OP_LLVM_CONVERT && i + 1 == nextOperation;
        nameOrNumber(isEncoding ? DwarfNames.ENCODING : null, element);
      }
    }
    out.put(')');
  }

  private boolean isWellFormed(MdNode expression) {
    int at = 0;
    while (at < expression.numberCount()
        && DwarfNames.OPERATION.name(expression.number(at), release) != null) {
      at += 1 + Dwarf.argumentCount(expression.number(at));
    }
    return at == expression.numberCount();
  }
}
