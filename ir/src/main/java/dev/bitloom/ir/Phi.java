package dev.bitloom.ir;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Chooses a value by the edge that was taken. The values are its operands; the blocks are not. */
public final class Phi extends Instruction {
  private BasicBlock[] blocks;

  Phi(Type type, Value[] values, BasicBlock[] blocks) {
    super(type, Opcode.PHI, values, null);
    this.blocks = blocks;
  }

  /** The block from which the operand at this position comes. */
  public BasicBlock incomingBlock(int index) {
    return blocks[index];
  }

  public void setIncomingBlock(int index, BasicBlock from) {
    blocks[index] = from;
  }

  public void addIncoming(Value value, BasicBlock from) {
    ResultTypes.require("an incoming value", value, type());
    addOperand(value);
    if (blocks.length < operands.length) {
      blocks = Arrays.copyOf(blocks, operands.length);
    }
    blocks[operandCount - 1] = from;
  }

  /** Removes an entry by moving the last one into its place. */
  public void removeIncoming(int index) {
    setOperand(index, operands[operandCount - 1]);
    blocks[index] = blocks[operandCount - 1];
    removeLastOperand();
  }

  /** The position of the first entry for a block, else -1. It takes linear time. */
  public int indexOf(BasicBlock from) {
    for (int i = 0; i < operandCount; i++) {
      if (blocks[i] == from) {
        return i;
      }
    }
    return -1;
  }

  /** The value that comes from a predecessor. It takes linear time. */
  public Value incomingValue(BasicBlock from) {
    return operands[indexOf(from)];
  }

  @Override
  Instruction twin(Type newType, Value[] newOperands, @Nullable Object newDetail) {
    return new Phi(newType, newOperands, Arrays.copyOf(blocks, newOperands.length));
  }

  @Override
  public boolean isSameOperationAs(Instruction other) {
    return super.isSameOperationAs(other)
        && Arrays.equals(blocks, 0, operandCount, ((Phi) other).blocks, 0, operandCount);
  }
}
