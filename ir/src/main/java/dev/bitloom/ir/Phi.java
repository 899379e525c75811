package dev.bitloom.ir;

import java.util.Arrays;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/** Chooses a value by the edge that was taken. The values are its operands; the blocks are not. */
public final class Phi extends Instruction {
  /** With more entries than this, a search builds an index. */
  private static final int MAX_SCANNED = 32;

  /** Where a block's entries have been, newest first. Some may have moved or gone since. */
  private static final class Places {
    final int index;
    final @Nullable Places older;

    Places(int index, @Nullable Places older) {
      this.index = index;
      this.older = older;
    }
  }

  private BasicBlock[] blocks;
  private @Nullable IdentityHashMap<BasicBlock, Places> places;

  Phi(Type type, Value[] values, BasicBlock[] blocks, int count) {
    super(type, Opcode.PHI, values, null);
    this.operandCount = count;
    this.blocks = blocks;
  }

  /** The block from which the operand at this position comes. */
  public BasicBlock incomingBlock(int index) {
    return blocks[index];
  }

  /** Changes the block from which the operand at this position comes. */
  public void setIncomingBlock(int index, BasicBlock from) {
    Ownership.require(context(), from);
    blocks[index] = from;
    if (places != null) {
      places.put(from, new Places(index, places.get(from)));
    }
  }

  /** Adds an entry. A phi needs one for each edge into its block. */
  public void addIncoming(Value value, BasicBlock from) {
    ResultTypes.require("an incoming value", value, type());
    addOperand(value);
    if (blocks.length < operands.length) {
      BasicBlock[] more = new BasicBlock[operands.length];
      System.arraycopy(blocks, 0, more, 0, blocks.length);
      blocks = more;
    }
    setIncomingBlock(operandCount - 1, from);
  }

  /** Removes an entry by moving the last one into its place. */
  public void removeIncoming(int index) {
    setOperand(index, operands[operandCount - 1]);
    setIncomingBlock(index, blocks[operandCount - 1]);
    removeLastOperand();
  }

  /** The position of an entry for a block, else -1. It takes amortized constant time. */
  public int indexOf(BasicBlock from) {
    if (operandCount > MAX_SCANNED) {
      return lookUp(from);
    }
    for (int i = 0; i < operandCount; i++) {
      if (blocks[i] == from) {
        return i;
      }
    }
    return -1;
  }

  private int lookUp(BasicBlock from) {
    if (places == null) {
      places = new IdentityHashMap<>();
      for (int i = operandCount - 1; i >= 0; i--) {
        places.put(blocks[i], new Places(i, places.get(blocks[i])));
      }
    }
    for (Places place = places.get(from); place != null; place = place.older) {
      if (place.index < operandCount && blocks[place.index] == from) {
        places.put(from, place);
        return place.index;
      }
    }
    places.remove(from);
    return -1;
  }

  /** The value that comes from a predecessor. */
  public Value incomingValue(BasicBlock from) {
    return operands[indexOf(from)];
  }

  @Override
  Instruction twin(Type newType, Value[] newOperands, @Nullable Object newDetail) {
    return new Phi(
        newType, newOperands, Arrays.copyOf(blocks, newOperands.length), newOperands.length);
  }

  @Override
  public boolean isSameOperationAs(Instruction other) {
    return super.isSameOperationAs(other)
        && Arrays.equals(blocks, 0, operandCount, ((Phi) other).blocks, 0, operandCount);
  }
}
