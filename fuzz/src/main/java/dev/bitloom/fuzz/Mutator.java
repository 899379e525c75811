package dev.bitloom.fuzz;

import dev.bitloom.fuzz.internal.change.Mutations;
import dev.bitloom.fuzz.internal.generate.Dice;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import java.util.List;

/**
 * Changes a valid module at random, and leaves it valid: flags, predicates, operations, constants,
 * operands and the order of blocks. What the module computes changes too.
 */
public final class Mutator {
  private static final int ATTEMPTS_FOR_EACH_CHANGE = 8;

  private Mutator() {}

  /**
   * Makes up to so many changes in place.
   *
   * @return how many were made, which is fewer if there is little to change
   */
  public static int mutate(IrModule module, long seed, int changes) {
    List<IrFunction> definitions =
        module.functions().stream().filter(function -> !function.isDeclaration()).toList();
    Dice dice = new Dice(seed);
    int made = 0;
    for (long left = (long) changes * ATTEMPTS_FOR_EACH_CHANGE;
        left > 0 && made < changes && !definitions.isEmpty();
        left--) {
      made += new Mutations(dice.pick(definitions), dice).attempt() ? 1 : 0;
    }
    return made;
  }
}
