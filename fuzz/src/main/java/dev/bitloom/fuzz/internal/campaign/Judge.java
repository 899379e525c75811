package dev.bitloom.fuzz.internal.campaign;

import dev.bitloom.fuzz.Verdict;
import dev.bitloom.fuzz.internal.run.Comparison;
import dev.bitloom.fuzz.internal.run.Proving;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.internal.text.print.IrPrinter;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Says whether a transformed module is valid and refines its original, and counts its functions.
 */
public final class Judge {
  static final String MISCOMPILE = "miscompile";
  private static final int INPUTS = 48;

  /** What became of a function. */
  public enum Fate {
    UNCHANGED,
    /** It was discardable, and is gone. */
    REMOVED,
    JUDGED,
    UNJUDGED
  }

  private final Map<Fate, Long> fates = new EnumMap<>(Fate.class);

  private final @Nullable Duration proofLimit;

  /** One that samples. */
  public Judge() {
    this(null);
  }

  /** One that also gives the prover this long for each function. */
  public Judge(@Nullable Duration proofLimit) {
    this.proofLimit = proofLimit;
  }

  public synchronized long functions(Fate fate) {
    return fates.getOrDefault(fate, 0L);
  }

  private synchronized void count(Fate fate) {
    fates.merge(fate, 1L, Long::sum);
  }

  @Nullable Failure failure(
      String step, Specimen before, IrModule after, Set<IrFunction> changed, boolean counts) {
    Failure invalid = Failure.ofInvalid(step, after);
    try {
      return invalid != null
          ? invalid
          : compare(before, after, changed, counts ? this::count : fate -> {});
    } catch (RuntimeException | StackOverflowError | AssertionError thrown) {
      return Failure.of("the interpreter", thrown);
    }
  }

  private @Nullable Failure compare(
      Specimen before, IrModule after, Set<IrFunction> changed, Consumer<Fate> seen) {
    Comparison comparison = new Comparison(before.module(), after, INPUTS, 0, before.baselines());
    for (Comparison.Pair pair : comparison.pairs()) {
      IrFunction second = pair.second();
      if (second == null
          && !pair.first().linkage().isDiscardable()
          && !pair.first().name().isEmpty()) {
        return new Failure("a definition that others may need is removed", pair.name());
      }
      if (second == null || !changed.contains(second)) {
        seen.accept(second == null ? Fate.REMOVED : Fate.UNCHANGED);
        continue;
      }
      Verdict verdict = verdict(comparison, pair);
      seen.accept(
          verdict.outcome() == Verdict.Outcome.UNJUDGED
                  || verdict.outcome() == Verdict.Outcome.DOUBTFUL
              ? Fate.UNJUDGED
              : Fate.JUDGED);
      if (verdict.outcome() == Verdict.Outcome.DIFFERS) {
        return new Failure(
            MISCOMPILE, verdict + "\nThe result:\n" + IrPrinter.isolated(after).definition(second));
      }
    }
    return null;
  }

  private Verdict verdict(Comparison comparison, Comparison.Pair pair) {
    Verdict sampled = comparison.verdict(pair);
    if (proofLimit == null || sampled.outcome() == Verdict.Outcome.DIFFERS) {
      return sampled;
    }
    try (Proving proving = new Proving(proofLimit)) {
      Proving.Result result = proving.prove(comparison, pair);
      return switch (result.outcome()) {
        case DIFFERS -> new Verdict(pair.name(), Verdict.Outcome.DIFFERS, result.detail());
        case PROVED, BOUNDED -> new Verdict(pair.name(), Verdict.Outcome.AGREES, "by a proof");
        case UNDECIDED -> sampled;
      };
    }
  }
}
