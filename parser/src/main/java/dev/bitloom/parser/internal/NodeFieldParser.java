package dev.bitloom.parser.internal;

import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.IrContext;
import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.MdString;
import dev.bitloom.ir.Metadata;
import dev.bitloom.ir.ReleaseRange;
import dev.bitloom.ir.ValueMetadata;
import dev.bitloom.ir.internal.debug.DebugFlag;
import dev.bitloom.ir.internal.debug.Dwarf;
import dev.bitloom.ir.internal.debug.DwarfNames;
import dev.bitloom.ir.internal.debug.NodeField;
import dev.bitloom.ir.internal.debug.NodeFields;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The value of one field of a debug-info node. */
final class NodeFieldParser {
  private static final ReleaseRange WIDE_ENUMERATORS = ReleaseRange.since(11);

  private final Tokens in;
  private final IrContext context;
  private final MetadataParser metadata;

  NodeFieldParser(Tokens in, IrContext context, MetadataParser metadata) {
    this.in = in;
    this.context = context;
    this.metadata = metadata;
  }

  void read(NodeField field, NodeContent content) {
    if (!field.isOperand()) {
      content.set(field, number(field));
    } else if (field.kind() == NodeField.Kind.NODE_LIST) {
      @Nullable Metadata[] list = metadata.operandList();
      content.operands = Arrays.copyOf(content.operands, field.slot() + list.length);
      System.arraycopy(list, 0, content.operands, field.slot(), list.length);
    } else {
      content.operands[field.slot()] = operand(field);
    }
  }

  private @Nullable Metadata operand(NodeField field) {
    NodeField.Kind kind = field.kind();
    if (kind == NodeField.Kind.STRING) {
      String text = in.expectString();
      return text.isEmpty() && !field.keepsEmptyString(in.release)
          ? null
          : MdString.of(context, text);
    }
    if (kind == NodeField.Kind.BIG_INTEGER) {
      return bigInteger();
    }
    if (kind != NodeField.Kind.NODE && in.isInteger()) {
      return integerOperand(field);
    }
    if (!field.nodeReleases().contains(in.release)) {
      in.require(field.nodeReleases(), "metadata as the '" + field.name() + "'", in.start);
    }
    if (in.keyword == Word.NULL && (!field.allowsNull() || isCount(field))) {
      throw in.error("'" + field.name() + "' cannot be null");
    }
    return metadata.operand();
  }

  private @Nullable Metadata integerOperand(NodeField field) {
    if (isCount(field) && in.isSmallInteger() && in.number < -1) {
      throw in.error("a count cannot be below -1, which stands for an unknown one");
    }
    long value =
        field.kind() == NodeField.Kind.UNSIGNED_OR_NODE
            ? in.expectUnsigned(-1)
            : in.expectSigned(Long.MAX_VALUE);
    if (field.kind() == NodeField.Kind.EXPRESSION_OR_NODE) {
      return MdNode.expression(context, Dwarf.OP_CONSTS, value);
    }
    return value == 0 && !field.nodeReleases().contains(in.release)
        ? null
        : ValueMetadata.of(IntConstant.of(context.intType(Long.SIZE), value));
  }

  private static boolean isCount(NodeField field) {
    return field.kind() == NodeField.Kind.SIGNED_OR_NODE && field.name().equals("count");
  }

  /** A signed integer of 64 bits, or of as many more as it needs. */
  private Metadata bigInteger() {
    boolean isBig = in.isInteger() && !in.isSmallInteger();
    int width = Math.max(Long.SIZE, isBig ? in.bigInteger().bitLength() + 1 : 0);
    return ValueMetadata.of(IntConstant.of(context, in.expectBits(width)));
  }

  /** An unsigned enumerator needs no sign bit. Returns what is wrong with the value, or null. */
  @Nullable String fitEnumerator(NodeContent content, int at) {
    int slot = NodeFields.ENUMERATOR_VALUE.slot();
    ApInt value = ((IntConstant) Objects.requireNonNull(content.operands[slot]).value(0)).value();
    boolean unsigned = content.number(NodeFields.ENUMERATOR_IS_UNSIGNED) != 0;
    if (value.width() > Long.SIZE + (unsigned ? 1 : 0)) {
      in.require(WIDE_ENUMERATORS, "an enumerator over 64 bits", at);
    }
    if (!unsigned) {
      return null;
    }
    if (value.isNegative()) {
      return "an unsigned enumerator cannot be negative";
    }
    if (value.width() > Long.SIZE) {
      content.operands[slot] =
          ValueMetadata.of(IntConstant.of(context, value.trunc(value.width() - 1)));
    }
    return null;
  }

  private long number(NodeField field) {
    return switch (field.kind()) {
      case UNSIGNED -> in.expectUnsigned(field.limit());
      case SIGNED -> in.expectSigned(field.limit());
      case BOOL -> {
        if (in.accept(Word.TRUE)) {
          yield 1;
        } else if (in.accept(Word.FALSE)) {
          yield 0;
        }
        throw in.expected("'true' or 'false'");
      }
      case FLAGS, SUBPROGRAM_FLAGS -> flags(field);
      default ->
          in.isInteger()
              ? in.expectUnsigned(field.limit())
              : named(Objects.requireNonNull(DwarfNames.of(field.kind())), field.name());
    };
  }

  private long named(DwarfNames names, String field) {
    long value = names.value(in.word());
    if (value == DwarfNames.UNKNOWN) {
      String example = names.prefix().isEmpty() ? "" : " (" + names.prefix() + "...)";
      throw in.expected("a known " + field + example);
    }
    in.requireToken(names.readableIn(in.word()));
    in.next();
    return value;
  }

  private long flags(NodeField field) {
    long flags = 0;
    do {
      if (in.isInteger()) {
        flags |= in.expectUnsigned(field.limit());
      } else {
        DebugFlag flag = DebugFlag.named(field.kind(), in.word());
        if (flag == null) {
          throw in.expected(
              "a flag", DebugFlag.of(field.kind()).stream().map(DebugFlag::name).toList());
        }
        in.requireToken(flag.releases());
        in.next();
        flags |= flag.value();
      }
    } while (in.accept(Token.BAR));
    return flags;
  }

  /** The operations, encodings and numbers of a {@code DIExpression}, and its closing bracket. */
  long[] expressionElements() {
    if (in.accept(Token.CLOSE_PAREN)) {
      return new long[0];
    }
    long[] elements = new long[4];
    int count = 0;
    do {
      elements = count < elements.length ? elements : Arrays.copyOf(elements, 2 * count);
      if (in.isInteger()) {
        elements[count++] = in.expectUnsigned(-1);
      } else if (in.word().startsWith(DwarfNames.ENCODING.prefix())) {
        elements[count++] = named(DwarfNames.ENCODING, "encoding");
      } else {
        elements[count++] = named(DwarfNames.OPERATION, "operation");
      }
    } while (in.listContinues(Token.CLOSE_PAREN));
    return Arrays.copyOf(elements, count);
  }
}
