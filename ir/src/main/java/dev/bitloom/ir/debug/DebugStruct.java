package dev.bitloom.ir.debug;

import static com.google.common.base.Preconditions.checkArgument;

import dev.bitloom.ir.ByteStrings;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.NodeBuilder;
import dev.bitloom.ir.ValueMetadata;
import java.util.List;

/** A struct or a union. Its members come after it, so that they can point to it. */
public final class DebugStruct extends DebugType {
  DebugStruct(MdNode node, long bits) {
    super(node, bits);
  }

  /**
   * Adds a member, and returns this struct. An empty name makes an anonymous one.
   *
   * @param offsetInBits eight times what {@link dev.bitloom.ir.DataLayout#fieldOffset} gives; 0 in
   *     a union
   * @throws IllegalArgumentException if it does not start at a byte, or ends past the struct
   */
  public DebugStruct addMember(String name, DebugType type, long offsetInBits) {
    checkArgument(
        offsetInBits % Byte.SIZE == 0,
        "the member '%s' is at bit %s, which starts no byte",
        ByteStrings.escape(name),
        offsetInBits);
    return add(member(name, type, offsetInBits, type.sizeInBits()));
  }

  /** Adds a member that has only some of its integer type's bits, and returns this struct. */
  public DebugStruct addBitField(String name, DebugType type, long offsetInBits, int bits) {
    checkArgument(
        bits > 0 && bits <= type.sizeInBits(),
        "the bit field '%s' cannot have %s bits",
        ByteStrings.escape(name),
        bits);
    // CodeView counts from the start of the integer that holds the field.
    long storage = offsetInBits - offsetInBits % type.sizeInBits();
    IntConstant start = IntConstant.of(node().context().intType(Long.SIZE), storage);
    return add(
        member(name, type, offsetInBits, bits)
            .setFlags("flags", List.of("DIFlagBitField"))
            .set("extraData", ValueMetadata.of(start)));
  }

  private NodeBuilder member(String name, DebugType type, long offset, long bits) {
    checkArgument(
        offset >= 0 && offset <= sizeInBits() - bits,
        "the member '%s' has %s bits at bit %s, but the whole has only %s",
        ByteStrings.escape(name),
        bits,
        offset,
        sizeInBits());
    return DebugTypes.derived(node().context(), "DW_TAG_member", type)
        .setString("name", name)
        .set("scope", node())
        .set("size", bits)
        .set("offset", offset);
  }

  private DebugStruct add(NodeBuilder member) {
    NodeLists.append(node(), "elements", member.uniqued());
    return this;
  }
}
