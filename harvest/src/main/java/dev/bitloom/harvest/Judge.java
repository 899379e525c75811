package dev.bitloom.harvest;

import static java.util.Objects.requireNonNull;

import dev.bitloom.api.Bitloom;
import dev.bitloom.harvest.Expression.Node;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import dev.bitloom.prove.FunctionProver;
import dev.bitloom.prove.Proof;
import dev.bitloom.prove.Witness;
import dev.bitloom.prove.internal.rules.Prover;
import dev.bitloom.rules.language.RuleSet;
import java.time.Duration;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Asks the provers whether a rewrite is right, and instcombine whether it is new. */
final class Judge implements AutoCloseable {
  private final FunctionProver functions = new FunctionProver(Duration.ofSeconds(2));
  private final Prover rules = new Prover(Prover.DEFAULT_EFFORT / 50);

  /**
   * The function prover goes first, since it gives an input on which the two differ. The rule
   * prover then reads the very text that is printed, and also minds undef.
   */
  boolean proves(Node source, Expression target, Consumer<long[]> counterexample) {
    Proof proof =
        functions.prove(
            function(Bitloom.parse(IrText.function(source, source, false))),
            function(Bitloom.parse(IrText.function(source, target, false))),
            unused -> true);
    Witness input = proof.input();
    if (input != null) {
      counterexample.accept(
          input.arguments().stream().mapToLong(lanes -> lanes.get(0).bits().longValue()).toArray());
    }
    if (proof.outcome() != Proof.Outcome.PROVED) {
      return false;
    }
    String text = "rule candidate\n" + RuleText.rewrite(source, target);
    return RuleSet.parse(new TreeMap<>(Map.of("harvest.rules", text))).rules().stream()
        .allMatch(rule -> rules.prove(rule).holds());
  }

  /** Whether instcombine already makes it smaller. */
  static boolean isKnown(Node source) {
    IrModule module = Bitloom.parse(IrText.function(source, source, true));
    int before = function(module).instructionCount();
    Bitloom.optimize(module, "instcombine");
    return function(module).instructionCount() < before;
  }

  private static IrFunction function(IrModule module) {
    return requireNonNull(module.function(IrText.NAME));
  }

  @Override
  public void close() {
    functions.close();
    rules.close();
  }
}
