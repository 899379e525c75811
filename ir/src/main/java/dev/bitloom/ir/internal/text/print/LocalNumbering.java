package dev.bitloom.ir.internal.text.print;

import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.LocalValue;

/** The numbers of one function's unnamed arguments, blocks and instructions. */
final class LocalNumbering {
  private final IrFunction function;
  private final int[] values;
  private final int[] blocks;

  LocalNumbering(IrFunction function) {
    this.function = function;
    this.values = new int[function.valueIdLimit()];
    this.blocks = new int[function.blockIdLimit()];
    int next = 0;
    for (int i = 0; i < function.argumentCount(); i++) {
      values[i] = function.argument(i).name().isEmpty() ? next++ : Slots.NONE;
    }
    for (BasicBlock block = function.firstBlock(); block != null; block = block.next()) {
      blocks[block.id()] = block.name().isEmpty() ? next++ : Slots.NONE;
      for (Instruction at = block.first(); at != null; at = at.next()) {
        values[at.id()] = at.name().isEmpty() && !at.type().isVoid() ? next++ : Slots.NONE;
      }
    }
  }

  IrFunction function() {
    return function;
  }

  /** The number of a value of this function; {@link Slots#NONE} if it came later. */
  int of(LocalValue value) {
    int[] numbers = value instanceof BasicBlock ? blocks : values;
    return value.id() < numbers.length ? numbers[value.id()] : Slots.NONE;
  }
}
