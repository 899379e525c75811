package dev.bitloom.ir;

import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Says where a source variable is, or marks a source label, just before an instruction. The
 * operands are those of the debug intrinsic that it stands for. It follows the values that it
 * mentions when they are replaced, and they become poison in it when they are erased.
 */
public final class DebugRecord extends MetadataUser {
  /** The kinds of record; text spells each {@code #dbg_} and its keyword. */
  public enum Kind implements Keyword {
    VALUE("value", 3),
    DECLARE("declare", 3),
    DECLARE_VALUE("declare_value", 3),
    ASSIGN("assign", 6),
    /** Its one operand is the label. */
    LABEL("label", 1);

    private final String keyword;
    private final int operandCount;

    Kind(String keyword, int operandCount) {
      this.keyword = keyword;
      this.operandCount = operandCount;
    }

    @Override
    public String keyword() {
      return keyword;
    }

    /** How many operands a record of this kind has. */
    public int operandCount() {
      return operandCount;
    }
  }

  /** The position of the operand that wraps the variable's value or address. */
  public static final int LOCATION = 0;

  /** The position of the {@code DILocalVariable}. */
  public static final int VARIABLE = 1;

  /** The position of the {@code DIExpression} that is applied to the location. */
  public static final int EXPRESSION = 2;

  /** The position of an assignment's {@code DIAssignID}. */
  public static final int ASSIGN_ID = 3;

  /** The position of the address that an assignment stores to. */
  public static final int ADDRESS = 4;

  /** The position of the {@code DIExpression} that is applied to that address. */
  public static final int ADDRESS_EXPRESSION = 5;

  private final Kind kind;
  private final Metadata[] operands;
  private MdNode debugLocation;
  @Nullable DebugRecordList list;
  @Nullable DebugRecord previous;
  @Nullable DebugRecord next;

  /** A record that is not yet in a function; {@link Instruction#addDebugRecord} places it. */
  public DebugRecord(Kind kind, MdNode debugLocation, Metadata... operands) {
    if (operands.length != kind.operandCount) {
      throw new InvalidIrException(
          "#dbg_" + kind.keyword + " takes " + kind.operandCount + " operands and a location");
    }
    for (Metadata operand : operands) {
      Ownership.require(debugLocation.context(), operand);
    }
    this.kind = kind;
    this.debugLocation = debugLocation;
    this.operands = new Metadata[operands.length];
    System.arraycopy(operands, 0, this.operands, 0, operands.length);
  }

  /** What the record says. */
  public Kind kind() {
    return kind;
  }

  /** The number of operands, the debug location aside. */
  public int operandCount() {
    return operands.length;
  }

  /** An operand, such as the one at {@link #VARIABLE}. */
  public Metadata operand(int index) {
    return operands[index];
  }

  /** A copy of the operands. */
  public Metadata[] operands() {
    return operands.clone();
  }

  /** Replaces an operand. */
  public void setOperand(int index, Metadata operand) {
    Ownership.require(debugLocation.context(), operand);
    operands[index] = operand;
    if (list != null && list.tracksUses()) {
      follow(operand);
    }
  }

  /** The {@code DILocation}, which gives the scope. */
  public MdNode debugLocation() {
    return debugLocation;
  }

  /** Replaces the {@code DILocation}. */
  public void setDebugLocation(MdNode location) {
    Ownership.require(debugLocation.context(), location);
    debugLocation = location;
  }

  /** The instruction that this precedes; null if it has been erased, or trails an open block. */
  public @Nullable Instruction instruction() {
    return list == null ? null : list.instruction;
  }

  /** The next record before the same instruction. */
  public @Nullable DebugRecord next() {
    return next;
  }

  /** A detached record with the same content. */
  public DebugRecord copy() {
    return new DebugRecord(kind, debugLocation, operands);
  }

  /** Puts this detached record right after another. */
  public void insertAfter(DebugRecord other) {
    Ownership.require(debugLocation.context(), other);
    Objects.requireNonNull(other.list, "the other record is detached").add(this, other);
  }

  /** Takes this out of its function. It can be placed again. */
  public void erase() {
    if (list != null) {
      list.remove(this);
    }
  }

  void followOperands() {
    for (Metadata operand : operands) {
      follow(operand);
    }
  }

  @Override
  boolean mentions(Value value) {
    for (Metadata operand : operands) {
      if (operand.wraps(value)) {
        return list != null;
      }
    }
    return false;
  }

  @Override
  void replaceMentions(Value old, Value replacement) {
    mapValues(value -> value == old ? replacement : value);
  }

  /** Maps each value that the operands wrap. */
  public void mapValues(UnaryOperator<Value> mapping) {
    for (int i = 0; i < operands.length; i++) {
      Metadata mapped = operands[i].mapValues(mapping);
      if (mapped != operands[i]) {
        setOperand(i, mapped);
      }
    }
  }
}
