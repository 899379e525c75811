package dev.bitloom.bench;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bitloom.api.Bitloom;
import dev.bitloom.fixtures.Llvm;
import dev.bitloom.ir.IrModule;
import dev.bitloom.passes.Pipeline;
import java.io.IOException;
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
    assertThat(new Row("warm", "C++", "read", 0.5, 1.25, 3e6, Double.NaN).toString())
        .isEqualTo("| warm | C++ | read | 500 | 1,250 | 2.50 | 3 |  |");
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
