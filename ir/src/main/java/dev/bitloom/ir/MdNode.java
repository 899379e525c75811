package dev.bitloom.ir;

import dev.bitloom.ir.internal.debug.DwarfNames;
import dev.bitloom.ir.internal.debug.NodeField;
import dev.bitloom.ir.internal.debug.NodeSchema;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A tuple or a debug-info node. A uniqued node is immutable and interned by content. A distinct one
 * is equal only to itself, and its operands can be changed.
 *
 * <p>A tuple's operands and an expression's numbers are reached by position. The other kinds have
 * fields, which are reached by the names that text gives them, and set with a {@link NodeBuilder}:
 * {@code location.number("line")}, {@code location.node("scope")}. A name that the kind lacks
 * raises {@link IllegalArgumentException}. Which position a field has may change between versions
 * of bitloom.
 */
public final class MdNode extends Metadata {
  private static final Metadata[] NO_OPERANDS = {};
  private static final long[] NO_NUMBERS = {};

  private final IrContext context;
  private NodeKind kind = NodeKind.TUPLE;
  private boolean distinct;
  private boolean defined;
  @Nullable Metadata[] operands = NO_OPERANDS;
  long[] numbers = NO_NUMBERS;

  /** Less than the length of {@link #operands} only in a tuple that has room to grow. */
  private int operandCount;

  private MdNode(IrContext context) {
    super(context.metadata.nextId());
    this.context = context;
  }

  /** The uniqued node with this content. */
  static MdNode of(
      IrContext context, NodeKind kind, @Nullable Metadata[] operands, long[] numbers) {
    return context.metadata.node(context, kind, operands, numbers, null);
  }

  /** The uniqued tuple of these operands. */
  public static MdNode tuple(IrContext context, @Nullable Metadata... operands) {
    return of(
        context,
        NodeKind.TUPLE,
        Arrays.copyOf(operands, operands.length, Metadata[].class),
        NO_NUMBERS);
  }

  /**
   * A new distinct tuple. To make it refer to itself, as a loop's id does, use {@link #setOperand}.
   */
  public static MdNode distinctTuple(IrContext context, @Nullable Metadata... operands) {
    return forward(context)
        .define(
            NodeKind.TUPLE,
            true,
            Arrays.copyOf(operands, operands.length, Metadata[].class),
            NO_NUMBERS);
  }

  /** The {@code DIExpression} with these elements. */
  public static MdNode expression(IrContext context, long... elements) {
    return of(context, NodeKind.EXPRESSION, NO_OPERANDS, elements.clone());
  }

  /** A node that can be referred to now, and gets its content later from {@link #define}. */
  static MdNode forward(IrContext context) {
    return new MdNode(context);
  }

  MdNode define(
      NodeKind newKind, boolean isDistinct, @Nullable Metadata[] newOperands, long[] newNumbers) {
    if (defined) {
      throw new IllegalStateException("the node is defined already");
    }
    fill(newKind, newOperands, newNumbers);
    distinct = isDistinct;
    return isDistinct ? this : context.metadata.node(context, kind, operands, numbers, this);
  }

  MdNode fill(NodeKind newKind, @Nullable Metadata[] newOperands, long[] newNumbers) {
    for (Metadata operand : newOperands) {
      checkOperand(operand);
    }
    kind = newKind;
    operands = newOperands.length == 0 ? NO_OPERANDS : newOperands;
    operandCount = newOperands.length;
    numbers = newNumbers.length == 0 ? NO_NUMBERS : newNumbers;
    defined = true;
    return this;
  }

  private void checkOperand(@Nullable Metadata operand) {
    Ownership.require(context, operand);
    if (operand != null && operand.id() < 0) {
      throw new InvalidIrException("a metadata node cannot hold what belongs to one function");
    }
  }

  /** The context that owns this node. */
  public IrContext context() {
    return context;
  }

  /** Whether this is a tuple, or which debug-info node. */
  public NodeKind kind() {
    return kind;
  }

  /** Whether this is equal only to itself, rather than uniqued. */
  public boolean isDistinct() {
    return distinct;
  }

  /** False for a forward node that has no content yet. */
  boolean isDefined() {
    return defined;
  }

  /** The number of operands. */
  public int operandCount() {
    return operandCount;
  }

  /** The operand at a position, which may be null. */
  public @Nullable Metadata operand(int index) {
    checkIndex(index);
    return operands[index];
  }

  /** A field that holds metadata; null if it is not set. */
  public @Nullable Metadata operand(String field) {
    int slot = NodeSchema.of(kind).operandSlot(field);
    return slot < operandCount ? operands[slot] : null;
  }

  /** An operand if it is a node, else null. */
  public @Nullable MdNode node(int index) {
    return operand(index) instanceof MdNode node ? node : null;
  }

  /** A field if it holds a node, else null. */
  public @Nullable MdNode node(String field) {
    return operand(field) instanceof MdNode node ? node : null;
  }

  /** An operand's bytes if it is a string, else null. */
  public @Nullable String string(int index) {
    return operand(index) instanceof MdString string ? string.string() : null;
  }

  /** A field's bytes if it holds a string, else null. An empty string is mostly held as null. */
  public @Nullable String string(String field) {
    return operand(field) instanceof MdString string ? string.string() : null;
  }

  /** The constant that an operand wraps, else null. */
  public @Nullable Constant constant(int index) {
    return operand(index) instanceof ValueMetadata wrapped ? (Constant) wrapped.value() : null;
  }

  /** How many numbers this holds: for an expression, its elements. */
  public int numberCount() {
    return numbers.length;
  }

  /** The number at a position. */
  public long number(int index) {
    return numbers[index];
  }

  /**
   * A field that text gives as a number, a truth value (0 or 1), a DWARF constant or flags. A size,
   * offset or bound that is not set gives 0.
   *
   * @throws IllegalArgumentException if the field holds something else, as a computed size does
   */
  public long number(String field) {
    NodeField found = NodeSchema.of(kind).field(field);
    if (!found.isOperand()) {
      return found.numberOf(this);
    }
    if (found.takesNumber() && found.operandOf(this) == null) {
      return 0;
    }
    if (found.takesNumber() && constant(found.slot()) instanceof IntConstant integer) {
      return integer.signedLongValue();
    }
    throw new IllegalArgumentException("the field '" + field + "' holds no number");
  }

  /** The name of a field's DWARF constant, such as {@code DW_TAG_member}; null if it has none. */
  public @Nullable String constantName(String field) {
    return DwarfNames.of(NodeSchema.of(kind).field(field)).name(number(field));
  }

  /** A copy of the operands. */
  public @Nullable Metadata[] operands() {
    return Arrays.copyOf(operands, operandCount);
  }

  /** A copy of the numbers. */
  public long[] numbers() {
    return numbers.clone();
  }

  /** Changes an operand of a distinct node. */
  public void setOperand(int index, @Nullable Metadata operand) {
    requireDistinct();
    checkOperand(operand);
    checkIndex(index);
    operands[index] = operand;
  }

  /** Changes a field of a distinct node, which is how a cycle is closed. */
  public void setOperand(String field, @Nullable Metadata operand) {
    setOperand(NodeSchema.of(kind).operandSlot(field), operand);
  }

  /** Adds an operand at the end of a distinct tuple, in amortized constant time. */
  public void addOperand(@Nullable Metadata operand) {
    requireDistinct();
    if (kind != NodeKind.TUPLE) {
      throw new IllegalStateException("only a tuple can grow");
    }
    checkOperand(operand);
    if (operandCount == operands.length) {
      operands = Arrays.copyOf(operands, operandCount + operandCount / 2 + 1);
    }
    operands[operandCount++] = operand;
  }

  /** Changes all the content of a distinct node. */
  void setContent(NodeKind newKind, @Nullable Metadata[] newOperands, long[] newNumbers) {
    requireDistinct();
    fill(newKind, newOperands, newNumbers);
  }

  private void checkIndex(int index) {
    if (index >= operandCount) {
      throw new ArrayIndexOutOfBoundsException(index);
    }
  }

  private void requireDistinct() {
    if (!distinct) {
      throw new IllegalStateException("a uniqued node cannot be changed");
    }
  }

  @Override
  public String toString() {
    return (distinct ? "distinct " : "") + kind + "#" + id();
  }
}
