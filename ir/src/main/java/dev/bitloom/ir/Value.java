package dev.bitloom.ir;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Anything that can be an operand. An instruction and the same constant expression answer {@link
 * #opcode}, {@link #operand} and the other questions here alike, so a pattern matches both.
 */
public abstract sealed class Value permits Constant, LocalValue, MetadataValue {
  static final Value[] NO_OPERANDS = {};

  private final Type type;
  private final Opcode opcode;
  Value[] operands;
  int operandCount;
  int flags;
  int id = -1;

  /** What the opcode needs beside its operands: a predicate, a type or indices. */
  @Nullable Object detail;

  Value(Type type, Opcode opcode, Value[] operands, @Nullable Object detail) {
    IrContext context = type.context();
    for (Value operand : operands) {
      Ownership.require(context, operand);
    }
    if (detail instanceof Type named) {
      Ownership.require(context, named);
    }
    this.type = type;
    this.opcode = opcode;
    this.operands = operands;
    this.operandCount = operands.length;
    this.detail = detail;
  }

  Value(Type type) {
    this(type, Opcode.NONE, NO_OPERANDS, null);
  }

  /** The type, which never changes; void for an instruction without a result. */
  public final Type type() {
    return type;
  }

  /** The context of the module that this belongs to. */
  public final IrContext context() {
    return type.context();
  }

  /** {@link Opcode#NONE} unless this is an instruction or a constant expression. */
  public final Opcode opcode() {
    return opcode;
  }

  /**
   * An index for side tables. Constants are numbered by their context. Arguments and instructions
   * are numbered by their function, below {@link IrFunction#valueIdLimit}, and blocks below {@link
   * IrFunction#blockIdLimit}; they get their number on joining the function, and keep it. The order
   * of ids means nothing.
   */
  public final int id() {
    return id;
  }

  /** The number of operands. A global has none: its initializer or aliasee is not one. */
  public final int operandCount() {
    return operandCount;
  }

  /** An operand, in the order that {@link Instructions} gives. */
  public final Value operand(int index) {
    return operands[index];
  }

  /** A copy of the operands. */
  public final Value[] operands() {
    return copyOfOperands(operandCount);
  }

  /** {@link Arrays#copyOf} makes its array by reflection, which is slow until C2 compiles it. */
  final Value[] copyOfOperands(int length) {
    Value[] copy = new Value[length];
    System.arraycopy(operands, 0, copy, 0, Math.min(length, operandCount));
    return copy;
  }

  /** The operation's {@link Flags}. */
  public final int flags() {
    return flags;
  }

  /** Whether the operation has every one of these flags. */
  public final boolean hasFlags(int wanted) {
    return (flags & wanted) == wanted;
  }

  /** What a compare asks. */
  public final Predicate predicate() {
    return (Predicate) Objects.requireNonNull(detail, "not a compare");
  }

  /** The type that a getelementptr's first index steps over. */
  public final Type sourceElementType() {
    return (Type) Objects.requireNonNull(detail, "not a getelementptr");
  }

  /** A copy of the indices of an extractvalue or insertvalue, which are unsigned. */
  public final int[] indices() {
    int[] indices = (int[]) Objects.requireNonNull(detail, "not an extractvalue or insertvalue");
    return Arrays.copyOf(indices, indices.length);
  }

  /** The name; empty if there is none. */
  public String name() {
    return "";
  }

  /** Whether exactly one operand holds this value. Never so for constants, which keep no uses. */
  public boolean hasOneUse() {
    return false;
  }

  /** A short description for messages; the printer gives the real text. */
  @Override
  public String toString() {
    String sigil = this instanceof GlobalValue ? " @" : " %";
    return type
        + (!name().isEmpty()
            ? sigil + ByteStrings.identifier(name())
            : opcode != Opcode.NONE ? " " + opcode.keyword() : " " + getClass().getSimpleName());
  }
}
