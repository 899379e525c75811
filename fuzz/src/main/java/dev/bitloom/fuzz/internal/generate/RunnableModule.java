package dev.bitloom.fuzz.internal.generate;

import dev.bitloom.fuzz.internal.run.Comparison;
import dev.bitloom.ir.DataLayout;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import java.util.ArrayList;
import java.util.List;

/** Functions that end, are mostly defined, and are full of what optimizers look for. */
public final class RunnableModule {
  private static final int STATEMENTS_IN_A_FUNCTION = 6;
  private static final int TRIAL_INPUTS = 8;

  /** A function that never runs to its end can show no miscompile, but may still show a crash. */
  private static final int ONE_IN_UNDEFINED_KEPT = 12;

  private RunnableModule() {}

  /** Fills an empty module with functions that have about {@code size} statements in all. */
  public static void fill(IrModule module, Dice dice, int size) {
    module.setSourceFileName("runnable");
    boolean hasTarget = !module.targetTriple().isEmpty();
    if (!hasTarget) {
      module.setDataLayout(
          DataLayout.parse(dice.oneIn(5) ? "E-i64:64-n32:64" : "e-i64:64-n8:16:32:64"));
    }
    Surroundings surroundings =
        new Surroundings(
            module, dice, hasTarget ? Abilities.of(module.targetTriple()) : Abilities.ALL);
    List<IrFunction> rejected = new ArrayList<>();
    for (int left = size; left > 0; ) {
      RunnableFunction generator = new RunnableFunction(surroundings);
      int statements =
          generator.mayBeOneExpression() && dice.flip()
              ? 0
              : dice.between(1, Math.min(left, 2 * STATEMENTS_IN_A_FUNCTION));
      IrFunction function = generator.build(statements);
      if (Comparison.canFinish(function, TRIAL_INPUTS) || dice.oneIn(ONE_IN_UNDEFINED_KEPT)) {
        surroundings.definitions().add(function);
        left -= statements + 1;
      } else {
        function.setName("");
        rejected.add(function);
      }
    }
    module.removeAll(rejected);
    if (dice.oneIn(3) && surroundings.abilities().arbitraryDebugInfo()) {
      Parts parts = Parts.of(module, dice);
      parts.constants().offer(surroundings.counter());
      new DebugInfo(parts).describe(1);
    }
  }
}
