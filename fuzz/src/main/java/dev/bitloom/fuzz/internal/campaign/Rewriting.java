package dev.bitloom.fuzz.internal.campaign;

import dev.bitloom.fuzz.Verdict;
import dev.bitloom.fuzz.internal.run.Comparison;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.internal.text.print.IrPrinter;
import java.util.EnumMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** After some transformation a module is valid, and refines what it was. */
public class Rewriting implements Check {
  static final String MISCOMPILE = "miscompile";

  /** What became of a function. */
  public enum Fate {
    UNCHANGED,
    /** It was discardable, and is gone. */
    REMOVED,
    JUDGED,
    UNJUDGED
  }

  private static final int INPUTS = 48;

  private final Consumer<IrModule> transformation;
  private final Map<Fate, Long> fates = new EnumMap<>(Fate.class);

  public Rewriting(Consumer<IrModule> transformation) {
    this.transformation = transformation;
  }

  @Override
  public final String name() {
    return "the transformation or its check";
  }

  @Override
  public final @Nullable Failure run(Specimen specimen) {
    return run(specimen, transformation, fate -> {});
  }

  /** Like {@link #run}, and counts the functions. */
  final @Nullable Failure runAndCount(Specimen specimen) {
    return run(specimen, transformation, this::count);
  }

  private synchronized void count(Fate fate) {
    fates.merge(fate, 1L, Long::sum);
  }

  public final synchronized long functions(Fate fate) {
    return fates.getOrDefault(fate, 0L);
  }

  static @Nullable Failure run(Specimen specimen, Consumer<IrModule> change, Consumer<Fate> seen) {
    String step = "the transformation";
    try {
      IrModule after = specimen.copy();
      Fingerprints fingerprints = new Fingerprints(after);
      change.accept(after);
      Failure invalid = Failure.ofInvalid(step, after);
      if (invalid != null) {
        return invalid;
      }
      step = "the interpreter";
      return compare(specimen, after, fingerprints.changedFunctions(), seen);
    } catch (RuntimeException | StackOverflowError | AssertionError thrown) {
      return Failure.of(step, thrown);
    }
  }

  private static @Nullable Failure compare(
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
      Verdict verdict = comparison.verdict(pair);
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
}
