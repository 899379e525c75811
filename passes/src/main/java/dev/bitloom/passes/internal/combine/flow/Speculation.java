package dev.bitloom.passes.internal.combine.flow;

import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Value;
import dev.bitloom.passes.internal.edit.Merging;
import java.util.function.UnaryOperator;

/** Copies an operation to where its result may not be the one that is used. */
final class Speculation {
  private Speculation() {}

  /**
   * A detached copy on other operands, without the promises whose breach is undefined behaviour.
   */
  static Instruction copy(Instruction operation, Value[] operands) {
    Instruction copy = operation.copy(UnaryOperator.identity(), operands);
    copy.setName("");
    Merging.dropPromises(copy);
    return copy;
  }
}
