package dev.bitloom.fuzz;

import static com.google.common.truth.Truth.assertThat;

import dev.bitloom.api.Bitloom;
import dev.bitloom.fixtures.Case;
import dev.bitloom.ir.IrModule;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Checks the passes' own IR cases, whose expected text says nothing of whether it is right. */
class PassCasesRefineTest {
  private static final Path CASES = Path.of("../passes/src/test/resources/cases");
  private static final int INPUTS = 100;

  static List<Path> cases() throws IOException {
    try (Stream<Path> files = Files.walk(CASES)) {
      return files.filter(Files::isRegularFile).sorted().toList();
    }
  }

  @ParameterizedTest
  @MethodSource("cases")
  void outputRefinesInput(Path file) throws IOException {
    Case source = new Case(file.toString(), Files.readString(file, StandardCharsets.ISO_8859_1));
    IrModule after = Bitloom.read(source.bytes());
    Bitloom.optimize(after, source.directives("passes").stream().findFirst().orElse("instcombine"));
    List<Verdict> verdicts = Refinement.check(Bitloom.read(source.bytes()), after, INPUTS, 0);
    assertThat(
            verdicts.stream()
                .filter(verdict -> verdict.outcome() == Verdict.Outcome.DIFFERS)
                .toList())
        .isEmpty();
  }
}
