package dev.bitloom.ir.debug;

import static com.google.common.base.Preconditions.checkArgument;

import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.NodeBuilder;

/** A type as the source has it. {@link DebugTypes} makes them. */
public sealed class DebugType permits DebugStruct {
  private final MdNode node;
  private final long bits;

  DebugType(MdNode node, long bits) {
    checkArgument(bits >= 0, "a type cannot have %s bits", bits);
    this.node = node;
    this.bits = bits;
  }

  /** A type that was read, or made with a {@link NodeBuilder}, and has this many bits. */
  public static DebugType of(MdNode node, long bits) {
    return new DebugType(node, bits);
  }

  /** The type's node. */
  public final MdNode node() {
    return node;
  }

  /** The size of a value; 0 for a subroutine, or if it is not known. */
  public final long sizeInBits() {
    return bits;
  }
}
