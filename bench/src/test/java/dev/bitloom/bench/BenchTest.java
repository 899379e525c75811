package dev.bitloom.bench;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bitloom.api.Bitloom;
import dev.bitloom.fixtures.Llvm;
import dev.bitloom.ir.IrModule;
import dev.bitloom.passes.Pipeline;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Shows that the benchmark does the work that it names. No time is judged here. */
class BenchTest {
  private static final byte[] MODULE =
      Bitloom.toBitcode(
          Bitloom.parse("define i8 @f(i8 %x) {\n  %y = add i8 %x, 0\n  ret i8 %y\n}"));

  @Test
  void eachStepDoesItsWorkWhenItIsRun() {
    assertThat((Long) Step.SCAN.prepare(MODULE).get()).isGreaterThan(0);
    assertThat(Step.WRITE.prepare(MODULE).get()).isEqualTo(MODULE);
    assertThat(Step.PRINT.prepare(MODULE).get().toString()).contains("add i8 %x, 0");
    assertThat(((IrModule) Step.PARSE.prepare(MODULE).get()).function("f").instructionCount())
        .isEqualTo(2);
    assertThat(Step.DIS.prepare(MODULE).get().toString()).contains("add i8 %x, 0");
    assertThat(
            Bitloom.read((byte[]) Step.AS.prepare(MODULE).get()).function("f").instructionCount())
        .isEqualTo(2);
    assertThat(Step.INSTCOMBINE.prepare(MODULE).get()).isEqualTo(true);
    assertThat(Step.PIPELINE.prepare(MODULE).get()).isEqualTo(true);
  }

  @Test
  void aRoundTakesEachModuleOnce() throws Exception {
    StepBenchmark.modules = List.of(MODULE, Bitloom.toBitcode(Bitloom.parse("@g = global i8 0")));
    assertThat(Warm.time(Step.READ)).isFinite();
    assertThat(StepBenchmark.allocatedInRound).isGreaterThan(0);
  }

  @Test
  void llvmAcceptsTheSamePipeline() {
    assertThat(LlvmSteps.inLlvmSyntax("sroa,adce,inline,globaldce,sccp"))
        .isEqualTo("function(sroa,adce),cgscc(inline),globaldce,function(sccp)");
    byte[] optimized =
        Llvm.require(22).optimize(MODULE, LlvmSteps.inLlvmSyntax(Pipeline.standard().toString()));
    assertThat(Bitloom.read(optimized).function("f").instructionCount()).isEqualTo(1);
  }

  @Test
  void aRowGivesTheRatioAndLeavesOutWhatDoesNotApply() {
    assertThat(
            new Row("cold", "C++", "link", Row.Unit.SECONDS, 1.25, 0.5, 0.25, 3e6, Double.NaN)
                .toString())
        .isEqualTo("| cold | C++ | link | 1,250 ms | 500 ms | 2.50 | 250 ms | 5.00 |  | 3 |");
  }

  @Test
  void theUsualRowsLeaveOutTheLongTail() {
    Plan usual = new Plan(Plan.USUAL_ROWS, 1);
    assertThat(usual.wants("warm", "libclc", "parse")).isTrue();
    assertThat(usual.wants("served", "PostgreSQL's server", "link")).isTrue();
    assertThat(usual.wants("warm", "libclc", "dis")).isFalse();
    assertThat(usual.wants("cold", "all of libclc", "-O2")).isFalse();
  }

  @Test
  void codeThatIsNotOptimizedIsLarger(@TempDir Path folder) throws IOException {
    Row row = measureCode(folder, (level, input, output) -> Files.copy(input, output));
    assertThat(row.own()).isGreaterThan(1.3 * row.llvm());
  }

  @Test
  void aProgramThatPrintsSomethingElseIsAnError(@TempDir Path folder) {
    GeneratedCode.Optimizer wrong =
        (level, input, output) ->
            Files.write(
                output, Bitloom.toBitcode(Bitloom.parse("define i32 @main() {\n  ret i32 0\n}")));
    IOException failure = assertThrows(IOException.class, () -> measureCode(folder, wrong));
    // The steps of the Collatz sequences from below 2500.
    assertThat(failure).hasMessageThat().contains("prints '' after bitloom's -Oz, but '174737'");
  }

  private static Row measureCode(Path folder, GeneratedCode.Optimizer optimizer)
      throws IOException {
    WorkFolder work = new WorkFolder(folder, Llvm.require(22, "clang").folder().getParent());
    return new GeneratedCode(work, optimizer).measure(new Plan("interpreter.c -Oz", 1)).get(0);
  }

  @Test
  void aServerHasItsOwnFolderAndIsStoppedAfterAFailure(@TempDir Path folder) throws IOException {
    Path script = folder.resolve("bitloom");
    Files.writeString(script, "#!/bin/sh\necho \"$2\" >>\"$XDG_RUNTIME_DIR/actions\"\n");
    assertThat(script.toFile().setExecutable(true)).isTrue();
    WorkFolder work = new WorkFolder(folder, folder);
    assertThrows(
        IOException.class,
        () -> {
          try (Server server = Server.start(work, new Launcher(work, script))) {
            server.servedCalls();
          }
        });
    assertThat(Files.readAllLines(folder.resolve("server/actions")))
        .containsExactly("stop", "start", "status", "stop")
        .inOrder();
  }

  @Test
  void aFailingProgramIsAnErrorWithItsComplaint(@TempDir Path folder) throws IOException {
    WorkFolder work = new WorkFolder(folder, folder);
    IOException failure =
        assertThrows(
            IOException.class, () -> work.run(folder, "sh", List.of("-c", "echo why >&2; exit 1")));
    assertThat(failure).hasMessageThat().contains("why");
  }
}
