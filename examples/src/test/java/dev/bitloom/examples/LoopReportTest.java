package dev.bitloom.examples;

import static com.google.common.truth.Truth.assertThat;

import dev.bitloom.analysis.FunctionAnalyses;
import dev.bitloom.analysis.NaturalLoop;
import dev.bitloom.api.Bitloom;
import dev.bitloom.fixtures.Llvm;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class LoopReportTest {
  private static final Path LOOPS = Path.of("src/test/resources/loops.ll");

  @Test
  void printsWhatTheManualShows() throws IOException {
    String report = String.join("\n", LoopReport.lines(Bitloom.read(LOOPS)));
    assertThat(Files.readString(Path.of("../docs/analyses.md")))
        .contains("```text\n" + report + "\n```");
  }

  @Test
  void constantsAndMaximaAreThoseOfLlvm() throws IOException {
    IrModule module = Bitloom.read(LOOPS);
    List<String> ours = new ArrayList<>();
    for (IrFunction function : module.functions()) {
      FunctionAnalyses analyses = FunctionAnalyses.of(function);
      for (NaturalLoop loop : analyses.loops().all()) {
        String header = analyses.nameOf(loop.header());
        loop.tripCount().constant().ifPresent(count -> ours.add(header + " = " + count));
        loop.tripCount().maximum().ifPresent(count -> ours.add(header + " <= " + count));
      }
    }
    String analysis =
        Llvm.require(22)
            .run(
                "opt",
                Bitloom.toBitcode(module),
                "-passes=print<scalar-evolution>",
                "-disable-output")
            .orFail()
            .errors();
    List<String> theirs =
        Pattern.compile("Loop (\\S+): (constant max )?backedge-taken count is i\\d+ (\\d+)")
            .matcher(analysis)
            .results()
            .map(
                m ->
                    m.group(1)
                        + (m.group(2) == null ? " = " : " <= ")
                        + (Long.parseLong(m.group(3)) + 1))
            .toList();
    assertThat(theirs).hasSize(7);
    assertThat(ours).containsExactlyElementsIn(theirs);
  }
}
