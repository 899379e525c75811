package dev.bitloom.fuzz;

import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.collect.Maps;
import dev.bitloom.api.Bitloom;
import dev.bitloom.fixtures.Case;
import dev.bitloom.fuzz.internal.run.Baselines;
import dev.bitloom.fuzz.internal.run.Comparison;
import dev.bitloom.fuzz.internal.run.Proving;
import dev.bitloom.ir.IrModule;
import dev.bitloom.passes.Pipeline;
import dev.bitloom.passes.PipelineOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Rules are proved for all their inputs. A fold in Java is at least proved on each of its cases.
 */
class JavaFoldsProvedTest {
  private static final Path CASES = Path.of("../passes/src/test/resources/cases/instcombine");
  private static final Duration AMPLE = Duration.ofSeconds(60);

  /** Lines of a file, a function, and why what became of it is not proved. */
  private static final Path UNPROVED = Path.of("src/test/resources/unproved-cases.txt");

  /** A case that is listed with this reason is not tried. */
  private static final String SLOW = "the solver ran out of time";

  private static final PipelineOptions RULES_ALONE =
      PipelineOptions.DEFAULT.withDisabledRules(
          Maps.filterValues(Pipeline.rules(), place -> !place.contains(".rules")).keySet());

  static List<Path> cases() throws IOException {
    try (Stream<Path> files = Files.walk(CASES)) {
      return files.filter(Files::isRegularFile).sorted().toList();
    }
  }

  @ParameterizedTest
  @MethodSource("cases")
  void eachIsProvedOrListed(Path file) throws IOException {
    Case source = new Case(CASES.relativize(file).toString(), Files.readString(file, ISO_8859_1));
    IrModule after = optimized(source, PipelineOptions.DEFAULT);
    IrModule withoutJava = optimized(source, RULES_ALONE);
    Comparison comparison =
        new Comparison(Bitloom.read(source.bytes()), after, 8, 0, new Baselines());
    List<String> listed =
        Files.readAllLines(UNPROVED).stream()
            .filter(line -> line.startsWith(source.name() + " "))
            .toList();
    List<String> unproved = new ArrayList<>();
    try (Proving proving = new Proving(AMPLE)) {
      for (Comparison.Pair pair : comparison.pairs()) {
        String place = source.name() + " " + pair.name() + ": ";
        if (pair.second() == null
            || Bitloom.toText(pair.second())
                .equals(Bitloom.toText(withoutJava.function(pair.first().name())))) {
          continue;
        } else if (listed.contains(place + SLOW)) {
          unproved.add(place + SLOW);
          continue;
        }
        Proving.Result result = proving.prove(comparison, pair);
        assertWithMessage("%s", result)
            .that(result.outcome())
            .isNotEqualTo(Proving.Outcome.DIFFERS);
        if (result.outcome() == Proving.Outcome.UNDECIDED) {
          // The list may give a better reason than the prover's.
          String line = place + result.detail().replaceAll(";.*", "");
          unproved.add(
              listed.stream().filter(known -> known.startsWith(place)).findFirst().orElse(line));
        }
      }
    }
    assertWithMessage(
            "Add each unexpected line to fuzz/%s once you know that its fold is right, and remove each missing one",
            UNPROVED)
        .that(unproved)
        .containsExactlyElementsIn(listed);
  }

  private static IrModule optimized(Case source, PipelineOptions options) {
    IrModule module = Bitloom.read(source.bytes());
    Pipeline.parse(source.directives("passes").stream().findFirst().orElse("instcombine"))
        .run(module, options, note -> {});
    return module;
  }
}
