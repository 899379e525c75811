package dev.bitloom.fuzz;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.bitloom.api.Bitloom;
import dev.bitloom.fixtures.Case;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.internal.text.print.IrPrinter;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Checks the passes' own IR cases, whose expected text says nothing of whether it is right. */
class PassCasesRefineTest {
  private static final Path CASES = Path.of("../passes/src/test/resources/cases");
  private static final int INPUTS = 100;

  /** Lines of a file, a function, and why the interpreter cannot judge what became of it. */
  private static final Path UNJUDGED = Path.of("src/test/resources/unjudged-cases.txt");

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
    IrModule before = Bitloom.read(source.bytes());
    String name = CASES.relativize(file).toString();
    List<String> unjudged = new ArrayList<>();
    for (Verdict verdict : Refinement.check(before, after, INPUTS, 0)) {
      assertWithMessage("%s", verdict)
          .that(verdict.outcome())
          .isNotEqualTo(Verdict.Outcome.DIFFERS);
      IrFunction result = after.function(verdict.function().substring(1));
      if (verdict.outcome() != Verdict.Outcome.AGREES
          && result != null
          && !result.isDeclaration()
          && !body(result).equals(body(before.function(result.name())))) {
        String reason = verdict.detail().replaceAll(";.*", "");
        unjudged.add(name + " " + verdict.function() + ": " + reason);
      }
    }
    assertThat(unjudged)
        .containsExactlyElementsIn(
            Files.readAllLines(UNJUDGED).stream()
                .filter(line -> line.startsWith(name + " "))
                .toList());
  }

  private static String body(IrFunction function) {
    return IrPrinter.isolated(function.module()).definition(function);
  }
}
