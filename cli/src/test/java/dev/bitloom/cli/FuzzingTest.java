package dev.bitloom.cli;

import static com.google.common.truth.Truth.assertThat;
import static dev.bitloom.cli.Run.bitloom;
import static dev.bitloom.cli.Run.write;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The commands fuzz and reduce. */
class FuzzingTest {
  private static final String ADDS =
      "define i8 @f(i8 %x) {\n  %y = add i8 %x, 1\n  %z = udiv i8 %y, 3\n  ret i8 %z\n}\n";

  @TempDir Path folder;

  @Test
  void emittedModulesServeAsACorpus() throws IOException {
    bitloom("fuzz", "--seed", 7, "--count", 2, "--release", 14, "--size", 5, "--emit", folder)
        .succeeded();
    assertThat(Run.filesBelow(folder)).containsExactly("7.bc", "8.bc");
    write(folder.resolve("broken.ll"), "nonsense");
    Run run =
        bitloom(
                "fuzz",
                "--corpus",
                folder,
                "--count",
                4,
                "--size",
                3,
                "-o",
                folder.resolve("findings"))
            .succeeded();
    assertThat(run.out()).isEqualTo("modules: 4; causes of failure: 0\n");
    assertThat(run.err()).contains("broken.ll: note: skipped");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aToolsFailuresAreGroupedAndSavedWithTheirCommand() throws IOException {
    bitloom("fuzz", "--count", 2, "--size", 1, "--through", "cp {in} {out}", "-o", folder)
        .succeeded();
    Run run =
        bitloom(
                "fuzz",
                "--count",
                3,
                "--size",
                1,
                "-j",
                1,
                "--through",
                "false {in} {out}",
                "-o",
                folder)
            .failed();
    assertThat(run.out()).contains("3  the tool exits with status 1");
    assertThat(Run.filesBelow(folder).stream().filter(name -> !name.startsWith(".")).toList())
        .containsExactly("0.ll", "findings.jsonl");
    assertThat(Files.readString(folder.resolve("0.ll")))
        .contains("bitloom fuzz --seed 0 --count 1 --size 1 --through 'false {in} {out}'");
    bitloom("verify", folder.resolve("0.ll")).succeeded();
  }

  @Test
  void eachPassIsTestedAloneAndItsWorkCounted() {
    assertThat(
            bitloom("fuzz", "--count", 2, "--each-pass", "-passes=dce,sccp", "-o", folder)
                .succeeded()
                .out())
        .matches(
            "functions after dce: .*\nfunctions after sccp: .* [1-9]\\d* changed and judged.*\nmodules: 2; .*\n");
  }

  @Test
  void wrongUsageIsExplained() {
    assertThat(bitloom("fuzz", "--through", "tool").misused().err()).contains("{in} and {out}");
    assertThat(bitloom("fuzz", "--through", "tool '{in} {out}").misused().err())
        .contains("unclosed quote");
    assertThat(bitloom("fuzz", "--time", "soon").misused().err()).contains("90s");
    assertThat(bitloom("fuzz", "--corpus", folder).misused().err()).contains("no valid");
    assertThat(bitloom("reduce", "in.ll").misused().err()).contains("--test");
    assertThat(
            bitloom("fuzz", "--through", folder.resolve("absent") + " {in} {out}").failed().err())
        .contains("absent");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void reduceKeepsWhatTheScriptWants() throws IOException {
    Path input = write(folder.resolve("in.ll"), ADDS);
    String reduced =
        bitloom("reduce", "--test", "grep", "--test-arg", "udiv", input, "-o", "-")
            .succeeded()
            .out();
    assertThat(reduced).contains("udiv");
    assertThat(reduced).doesNotContain("add");
    assertThat(
            bitloom("reduce", "--test", "grep", "--test-arg", "fmul", input, "-o", "-")
                .failed()
                .err())
        .contains("not interesting");
    Run slow =
        bitloom("reduce", "--test", "tail", "--test-arg", "-f", "--timeout", 1, input, "-o", "-")
            .failed();
    assertThat(slow.err()).contains("does not finish");
  }
}
