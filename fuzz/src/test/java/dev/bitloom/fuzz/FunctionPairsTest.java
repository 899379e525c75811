package dev.bitloom.fuzz;

import static com.google.common.truth.Truth.assertThat;

import com.google.common.collect.Iterables;
import dev.bitloom.api.Bitloom;
import dev.bitloom.fixtures.Case;
import dev.bitloom.fixtures.Fixtures;
import dev.bitloom.fuzz.internal.run.Baselines;
import dev.bitloom.fuzz.internal.run.Comparison;
import dev.bitloom.fuzz.internal.run.Proving;
import dev.bitloom.ir.IrModule;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * The prover's verdicts on pairs of functions. In a case, a line that starts with a minus is in the
 * first module alone, and one with a plus in the second. A verdict of "not proved" is for a wrong
 * rewrite that the interpreter need not see.
 */
class FunctionPairsTest {
  private static final Duration AMPLE = Duration.ofMinutes(2);

  /** So few that a difference is the solver's find. */
  private static final int SAMPLES = 1;

  static List<Case> pairs() {
    return Fixtures.cases(FunctionPairsTest.class, "proofs").stream()
        .flatMap(file -> file.parts().stream())
        .toList();
  }

  @ParameterizedTest
  @MethodSource("pairs")
  void hasItsVerdict(Case pair) {
    Comparison comparison =
        new Comparison(side(pair, "-", "+"), side(pair, "+", "-"), SAMPLES, 0, new Baselines());
    String expected = Iterables.getOnlyElement(pair.directives("verdict"));
    try (Proving proving = new Proving(AMPLE)) {
      Proving.Result result =
          proving.prove(comparison, Iterables.getOnlyElement(comparison.pairs()));
      switch (expected) {
        case "not proved" ->
            assertThat(result.outcome())
                .isAnyOf(Proving.Outcome.DIFFERS, Proving.Outcome.UNDECIDED);
        case "is proved" -> assertThat(result.toString()).isEqualTo("@f is proved");
        default -> assertThat(result.toString()).startsWith("@f " + expected);
      }
    }
  }

  private static IrModule side(Case pair, String own, String others) {
    IrModule module =
        Bitloom.parse(
            pair.text()
                .lines()
                .filter(line -> !line.startsWith(others))
                .map(line -> line.startsWith(own) ? line.substring(1) : line)
                .collect(Collectors.joining("\n")));
    assertThat(Bitloom.verify(module)).isEmpty();
    return module;
  }
}
