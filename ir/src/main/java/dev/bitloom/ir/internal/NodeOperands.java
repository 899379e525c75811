package dev.bitloom.ir.internal;

import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.MdNode;
import org.jspecify.annotations.Nullable;

/** Reads the operands of metadata tuples whose shape nothing has checked. */
public final class NodeOperands {
  private NodeOperands() {}

  /** An operand that is an integer constant, else null, as for one beyond the last. */
  public static @Nullable IntConstant integer(MdNode node, int index) {
    return index < node.operandCount() && node.constant(index) instanceof IntConstant integer
        ? integer
        : null;
  }

  /** The same as a number, which is zero if there is none. */
  public static long number(MdNode node, int index) {
    IntConstant integer = integer(node, index);
    return integer == null ? 0 : integer.longValue();
  }
}
