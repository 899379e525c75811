package dev.bitloom.verify.internal;

import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.MdString;
import dev.bitloom.ir.MemoryAccess;
import dev.bitloom.ir.Metadata;
import dev.bitloom.ir.MetadataValue;
import dev.bitloom.ir.NodeKind;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.OperandBundle;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.Limits;
import dev.bitloom.ir.internal.NodeOperands;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Small questions about values and nodes, which several checkers ask. */
final class Shapes {
  private Shapes() {}

  static boolean isCallOf(Value value, Intrinsic intrinsic) {
    return value instanceof Call call && Intrinsic.of(call) == intrinsic;
  }

  /**
   * What is left under casts and steps of zero, or with {@code offsets} under inbounds steps too.
   */
  static Value underlying(Value pointer, boolean offsets) {
    // Unreachable code may hold a cycle, so the walk is bounded.
    for (int steps = 0; steps < Limits.CONSTANT_DEPTH; steps++) {
      boolean strips =
          pointer.opcode() == Opcode.BITCAST || pointer.opcode() == Opcode.ADDRSPACECAST;
      if (pointer.opcode() == Opcode.GETELEMENTPTR) {
        strips = true;
        for (int i = 1; i < pointer.operandCount(); i++) {
          strips &= Constants.isZero(pointer.operand(i));
        }
        strips |= offsets && pointer.hasFlags(Flags.INBOUNDS);
      }
      if (!strips) {
        break;
      }
      pointer = pointer.operand(0);
    }
    return pointer;
  }

  static boolean isAlloca(Value value, int option) {
    return value.opcode() == Opcode.ALLOCA && ((MemoryAccess) value).hasOption(option);
  }

  static boolean isInteger(MdNode node, int index) {
    return NodeOperands.integer(node, index) != null;
  }

  static boolean isInteger(MdNode node, int index, int width) {
    IntConstant integer = NodeOperands.integer(node, index);
    return integer != null && integer.type().isInteger(width);
  }

  static boolean isString(MdNode node, int index) {
    return index < node.operandCount() && node.operand(index) instanceof MdString;
  }

  static boolean isKind(@Nullable Metadata metadata, NodeKind kind) {
    return metadata instanceof MdNode node && node.kind() == kind;
  }

  /** A call's argument as an unsigned number; the greatest if it is wider, or is no constant. */
  static long unsigned(Call call, int index) {
    return call.argument(index) instanceof IntConstant integer && integer.value().activeBits() < 64
        ? integer.longValue()
        : Long.MAX_VALUE;
  }

  /** A call's argument as a signed number; the least if it is wider, or is no constant. */
  static long signed(Call call, int index) {
    return call.argument(index) instanceof IntConstant integer
            && integer.value().significantBits() <= 64
        ? integer.signedLongValue()
        : Long.MIN_VALUE;
  }

  /** The metadata string that is a call's argument, else the empty string. */
  static String string(Call call, int index) {
    return call.argument(index) instanceof MetadataValue value
            && value.metadata() instanceof MdString string
        ? string.string()
        : "";
  }

  /** The inputs of a call's first bundle with this tag, else null. */
  static @Nullable List<Value> bundle(Call call, String tag) {
    for (OperandBundle bundle : call.bundles()) {
      if (bundle.tag().equals(tag)) {
        return bundle.inputs();
      }
    }
    return null;
  }

  static boolean isOneOf(String text, String... choices) {
    return Arrays.asList(choices).contains(text);
  }

  /** The value of decimal digits, or -1 if they are not that or exceed 32 bits. */
  static long decimal(String text) {
    long value = text.isEmpty() ? -1 : 0;
    for (int i = 0; i < text.length() && value >= 0; i++) {
      int digit = text.charAt(i) - '0';
      value = value * 10 + digit;
      value = digit < 0 || digit > 9 || value >>> 32 != 0 ? -1 : value;
    }
    return value;
  }
}
