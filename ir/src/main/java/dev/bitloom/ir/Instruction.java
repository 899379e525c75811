package dev.bitloom.ir;

import java.util.Arrays;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One step of a function. {@link Instructions} makes them and gives each opcode's operands. An
 * operand can be replaced only by a value of its type, so a well-typed instruction stays so.
 */
public sealed class Instruction extends LocalValue permits Call, Phi, MemoryAccess {
  @Nullable BasicBlock block;
  @Nullable Instruction previous;
  @Nullable Instruction next;

  /** Grows along the block, with gaps for insertions. */
  long position;

  /** Each local operand's link; null unless this is in a function that tracks uses. */
  private @Nullable Use @Nullable [] uses;

  private @Nullable MdNode debugLocation;

  Instruction(Type type, Opcode opcode, Value[] operands, @Nullable Object detail) {
    super(type, opcode, operands, detail);
  }

  @Override
  final @Nullable IrFunction owner() {
    return block == null ? null : block.owner();
  }

  /** The block that this is in. */
  public final BasicBlock block() {
    return Objects.requireNonNull(block, "the instruction is not in a block");
  }

  /** The instruction before this one in its block, else null. */
  public final @Nullable Instruction previous() {
    return previous;
  }

  /** The instruction after this one in its block, else null. */
  public final @Nullable Instruction next() {
    return next;
  }

  /** Whether this is earlier than another instruction of the same block, in constant time. */
  public final boolean comesBefore(Instruction other) {
    return position < other.position;
  }

  /** Replaces an operand with a value of the same type. */
  public final void setOperand(int index, Value value) {
    ResultTypes.require(
        "the new operand", value, operands[Objects.checkIndex(index, operandCount)].type());
    unlink(index);
    operands[index] = value;
    link(index);
  }

  /** Swaps the operands of a commutative operation, or those and the predicate of a compare. */
  public final void swapOperands() {
    Value first = operands[0];
    setOperand(0, operands[1]);
    setOperand(1, first);
    if (opcode().isCompare()) {
      detail = predicate().swapped();
    }
  }

  /** Replaces the {@link Flags}, which must be ones that the opcode takes. */
  public final void setFlags(int newFlags) {
    flags = newFlags == Flags.NONE ? newFlags : Flags.checked(opcode(), type(), newFlags);
  }

  /** Changes what a compare asks. An icmp stays one, and so does an fcmp. */
  public final void setPredicate(Predicate predicate) {
    if (predicate.opcode() != opcode()) {
      throw new InvalidIrException(opcode().keyword() + " cannot ask " + predicate.keyword());
    }
    detail = predicate;
  }

  /** Whether a landingpad is a cleanup. */
  public final boolean isCleanup() {
    return opcode() == Opcode.LANDINGPAD && Objects.equals(detail, true);
  }

  /** Where an invoke, cleanupret or catchswitch unwinds to; null if to the caller. */
  public final @Nullable BasicBlock unwindDestination() {
    boolean isLastOperand =
        switch (opcode()) {
          case INVOKE -> true;
          case CLEANUPRET -> operandCount == 2;
          case CATCHSWITCH -> Objects.equals(detail, true);
          default -> false;
        };
    return isLastOperand ? (BasicBlock) operands[operandCount - 1] : null;
  }

  /** The number of edges that leave a terminator; 0 for other instructions. */
  public int successorCount() {
    return switch (opcode()) {
      case BR -> operandCount == 1 ? 1 : 2;
      case SWITCH -> operandCount / 2;
      case INDIRECTBR, CLEANUPRET, CATCHRET, CATCHSWITCH -> operandCount - 1;
      default -> 0;
    };
  }

  /** A switch's default is successor 0, and case {@code i} leads to successor {@code i + 1}. */
  public final BasicBlock successor(int index) {
    return (BasicBlock) operands[successorOperand(index)];
  }

  /** Redirects an edge. The phis at its old and new ends are the caller's to update. */
  public final void setSuccessor(int index, BasicBlock target) {
    setOperand(successorOperand(index), target);
  }

  private int successorOperand(int index) {
    return opcode() == Opcode.SWITCH ? 2 * index + 1 : operandCount - successorCount() + index;
  }

  /** Whether this is a br whose operand 0 is a condition. */
  public final boolean isConditionalBranch() {
    return opcode() == Opcode.BR && operandCount == 3;
  }

  /** The number of a switch's cases, the default aside. */
  public final int caseCount() {
    return operandCount / 2 - 1;
  }

  /** The value of one of a switch's cases. */
  public final IntConstant caseValue(int index) {
    return (IntConstant) operands[2 * index + 2];
  }

  /** Where one of a switch's cases leads. */
  public final BasicBlock caseTarget(int index) {
    return successor(index + 1);
  }

  /** Adds a case to a switch. The target's phis are the caller's to update. */
  public final void addCase(IntConstant value, BasicBlock target) {
    if (opcode() != Opcode.SWITCH) {
      throw new IllegalStateException("not a switch");
    }
    ResultTypes.require("a case", value, operands[0].type());
    Ownership.require(context(), target);
    addOperand(value);
    addOperand(target);
  }

  /** Removes a case by moving the last one into its place. */
  public final void removeCase(int index) {
    int last = caseCount() - 1;
    setOperand(2 * index + 2, caseValue(last));
    setSuccessor(index + 1, caseTarget(last));
    removeLastOperand();
    removeLastOperand();
  }

  /** The {@code DILocation}, else null. */
  public final @Nullable MdNode debugLocation() {
    return debugLocation;
  }

  /** Sets the {@code DILocation}, or with null removes it. */
  public final void setDebugLocation(@Nullable MdNode location) {
    Ownership.require(context(), location);
    debugLocation = location;
  }

  /** The attached metadata, the debug location aside. */
  public final Attachments attachments() {
    return extras.attachments;
  }

  /** Replaces all the attached metadata, the debug location aside. */
  public final void setAttachments(Attachments newAttachments) {
    if (newAttachments != attachments()) {
      Ownership.require(context(), newAttachments);
      ownExtras().attachments = newAttachments;
    }
  }

  /** Attaches a node of one of the {@link MetadataKinds}, or with null removes it. */
  public final void attach(int kind, @Nullable MdNode node) {
    if (kind == MetadataKinds.DBG) {
      setDebugLocation(node);
    } else {
      setAttachments(attachments().with(kind, node));
    }
  }

  /** The first of the debug records that come just before this instruction. */
  public final @Nullable DebugRecord firstDebugRecord() {
    DebugRecordList records = extras.debugRecords;
    return records == null ? null : records.first;
  }

  /** Puts a record just before this instruction, after those that are there. */
  public final void addDebugRecord(DebugRecord record) {
    Ownership.require(context(), record);
    DebugRecordList records = debugRecordList();
    records.add(record, records.last);
  }

  /** Puts a record just after the previous instruction, ahead of those that are there. */
  public final void prependDebugRecord(DebugRecord record) {
    Ownership.require(context(), record);
    debugRecordList().add(record, null);
  }

  private DebugRecordList debugRecordList() {
    DebugRecordList records = extras.debugRecords;
    if (records == null) {
      records = new DebugRecordList(this);
      ownExtras().debugRecords = records;
    }
    return records;
  }

  /** Gives up the debug records, if there are any. */
  final @Nullable DebugRecordList takeDebugRecords() {
    DebugRecordList records = extras.debugRecords;
    if (records != null) {
      extras.debugRecords = null;
    }
    return records;
  }

  /** Takes over debug records, which go ahead of those that are here. */
  final void prependDebugRecords(@Nullable DebugRecordList earlier) {
    if (earlier != null) {
      ownExtras().debugRecords = DebugRecordList.join(earlier, extras.debugRecords, this);
    }
  }

  /** Puts this right before another, and after its debug records unless this must open a block. */
  public final void insertBefore(Instruction other) {
    other.block().insert(this, other.previous, other);
    if (opcode() != Opcode.PHI && !opcode().isExceptionPad()) {
      prependDebugRecords(other.takeDebugRecords());
    }
  }

  /** Puts this right after another, ahead of any debug records. */
  public final void insertAfter(Instruction other) {
    other.block().insert(this, other, other.next);
  }

  /** Takes this out of its block so that it can be put elsewhere. Its debug records stay. */
  public final void remove() {
    trackUses();
    block().remove(this);
  }

  /** Deletes this instruction, which must have no uses but its own. */
  public final void erase() {
    remove();
    if (hasUses()) {
      throw new IllegalStateException(this + " is erased while it is still used");
    }
    if (mayBeMentioned()) {
      replaceMentionsWith(type().poison());
    }
  }

  /** A detached twin with the same operands, metadata and name, but no debug records. */
  public final Instruction copy() {
    return finishCopy(twin(type(), operands(), detail));
  }

  /**
   * A detached twin on other operands, with each type that it names mapped and all checked anew.
   */
  public final Instruction copy(UnaryOperator<Type> types, Value... others) {
    Instruction typed = Instructions.retyped(this, types, others);
    return finishCopy(twin(typed.type(), typed.operands, typed.detail));
  }

  /** A bare instruction of this class, with whatever the class adds copied. */
  Instruction twin(Type newType, Value[] newOperands, @Nullable Object newDetail) {
    return new Instruction(newType, opcode(), newOperands, newDetail);
  }

  final Instruction bareCopy(UnaryOperator<Type> types, Value[] others) {
    Instruction typed = Instructions.retyped(this, types, others);
    Instruction copy = twin(typed.type(), typed.operands, typed.detail);
    copy.flags = flags & Flags.allowed(opcode(), copy.type());
    copy.setName(name());
    return copy;
  }

  private Instruction finishCopy(Instruction copy) {
    copy.flags = flags & Flags.allowed(opcode(), copy.type());
    copy.debugLocation = debugLocation;
    copy.setAttachments(attachments());
    copy.setName(name());
    return copy;
  }

  /** Whether the two do the same to their operands, which are not compared; nor are flags. */
  public boolean isSameOperationAs(Instruction other) {
    if (opcode() != other.opcode()
        || type() != other.type()
        || operandCount != other.operandCount
        || !Objects.deepEquals(detail, other.detail)) {
      return false;
    }
    for (int i = 0; i < operandCount; i++) {
      if (operands[i].type() != other.operands[i].type()) {
        return false;
      }
    }
    return true;
  }

  final void addOperand(Value value) {
    if (operandCount == operands.length) {
      operands = copyOfOperands(Math.max(2, operandCount * 2));
      uses = uses == null ? null : Arrays.copyOf(uses, operands.length);
    }
    operands[operandCount] = value;
    link(operandCount++);
  }

  final void removeLastOperand() {
    unlink(--operandCount);
  }

  final boolean tracksUses() {
    return uses != null;
  }

  /** Enters this into its operands' use-lists. */
  final void linkOperands() {
    uses = new Use[operands.length];
    for (int i = 0; i < operandCount; i++) {
      link(i);
    }
    for (DebugRecord record = firstDebugRecord(); record != null; record = record.next()) {
      record.followOperands();
    }
  }

  final void unlinkOperands() {
    for (int i = 0; i < operandCount; i++) {
      unlink(i);
    }
    uses = null;
  }

  @Override
  final void forgetUses() {
    super.forgetUses();
    uses = null;
  }

  private void link(int index) {
    // Two methods, so that the JIT compiler does not see the allocation before its class is loaded.
    if (uses != null) {
      link(uses, index);
    }
  }

  private void link(@Nullable Use[] uses, int index) {
    if (operands[index] instanceof LocalValue local) {
      Use use = new Use(this, index);
      uses[index] = use;
      local.addUse(use);
    } else if (operands[index] instanceof MetadataValue argument && argument.metadata().id() < 0) {
      new CallMentions(this, index).follow(argument.metadata());
    }
  }

  private void unlink(int index) {
    Use use = uses == null ? null : uses[index];
    if (uses != null && use != null) {
      ((LocalValue) operands[index]).removeUse(use);
      uses[index] = null;
    }
  }
}
