package dev.bitloom.bitcode.internal.read;

import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.Metadata;
import dev.bitloom.ir.NodeKind;
import org.jspecify.annotations.Nullable;

/** A metadata node as its record gives it: the operands that other records define are ids. */
final class NodeDraft {
  /** In {@link #references}, an operand that needs no other record. */
  static final int NONE = -1;

  final NodeKind kind;
  final boolean distinct;
  final @Nullable Metadata[] operands;
  final long[] numbers;

  /** For each operand, the id that is still to be looked up. May be longer than the operands. */
  int[] references;

  /** A bit for each operand that may name a type by its identifier. */
  int typeSlots;

  /** The node, if something needed it before all its operands were known. */
  @Nullable MdNode node;

  /** How many operands the search for unbuilt ones has passed; -1 until it starts. */
  int visited = -1;

  NodeDraft(
      NodeKind kind,
      boolean distinct,
      @Nullable Metadata[] operands,
      long[] numbers,
      int[] references) {
    this.kind = kind;
    this.distinct = distinct;
    this.operands = operands;
    this.numbers = numbers;
    this.references = references;
  }

  boolean mayNameType(int slot) {
    return slot < Integer.SIZE && (typeSlots >>> slot & 1) != 0;
  }
}
