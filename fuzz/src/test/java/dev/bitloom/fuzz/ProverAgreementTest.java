package dev.bitloom.fuzz;

import static com.google.common.truth.Truth.assertThat;

import com.google.common.collect.Multiset;
import com.google.common.collect.TreeMultiset;
import dev.bitloom.api.Bitloom;
import dev.bitloom.fuzz.internal.run.Baselines;
import dev.bitloom.fuzz.internal.run.Comparison;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.Release;
import dev.bitloom.prove.FunctionProver;
import dev.bitloom.prove.Proof;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

/**
 * The prover and the interpreter share no meanings, so each checks the other: on generated
 * functions, against their mutants and their optimized forms, the interpreter finds no difference
 * where there is a proof.
 */
class ProverAgreementTest {
  private static final int FUNCTIONS = Integer.getInteger("bitloom.functions", 60);
  private static final Duration LIMIT =
      Duration.ofMillis(Integer.getInteger("bitloom.milliseconds", 300));
  private static final int SIZE = 12;
  private static final int INPUTS = 100;

  private final Multiset<String> counts = TreeMultiset.create();
  private final List<String> disagreements = new ArrayList<>();

  @Test
  void nothingThatIsProvedDiffers() {
    try (FunctionProver prover = new FunctionProver(LIMIT)) {
      for (long seed = Long.getLong("bitloom.seed", 0); counts.size() < FUNCTIONS; seed++) {
        compare(seed, prover);
      }
    }
    System.out.println("the prover, the interpreter: " + counts);
    assertThat(disagreements).isEmpty();
    assertThat(counts).containsAtLeast("PROVED, AGREES", "SUSPECT, DIFFERS");
  }

  private void compare(long seed, FunctionProver prover) {
    Release release = Release.values()[(int) (seed % Release.values().length)];
    IrModule before = ModuleGenerator.RUNNABLE.generate(release, seed, SIZE);
    IrModule after = ModuleGenerator.RUNNABLE.generate(release, seed, SIZE);
    if (seed % 3 != 0) {
      Bitloom.optimize(after, "sroa,instcombine,simplifycfg");
    }
    if (seed % 3 != 1) {
      Mutator.mutate(after, seed, 2);
    }
    Comparison comparison = new Comparison(before, after, INPUTS, 0, new Baselines());
    for (Comparison.Pair pair : comparison.pairs()) {
      if (pair.second() == null
          || callsADefinition(pair.first())
          || Bitloom.toText(pair.first()).equals(Bitloom.toText(pair.second()))) {
        continue;
      }
      Verdict sampled = comparison.verdict(pair);
      boolean differs = sampled.outcome() == Verdict.Outcome.DIFFERS;
      Proof proof = prover.prove(pair.first(), pair.second(), witness -> differs);
      counts.add(proof.outcome() + ", " + sampled.outcome());
      if (differs && proof.outcome() == Proof.Outcome.PROVED) {
        disagreements.add("seed " + seed + ": " + sampled);
      }
    }
  }

  /** A proof takes a callee to be the same in both modules, and the interpreter runs its mutant. */
  private static boolean callsADefinition(IrFunction function) {
    return function.instructions().stream()
        .flatMap(instruction -> Arrays.stream(instruction.operands()))
        .anyMatch(operand -> operand instanceof IrFunction callee && !callee.isDeclaration());
  }
}
