package dev.bitloom.cli;

import static com.google.common.truth.Truth.assertThat;
import static dev.bitloom.cli.Run.bitloom;
import static dev.bitloom.cli.Run.write;

import dev.bitloom.fixtures.Llvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The command fuzz on other tools, for which small scripts stand in. */
@DisabledOnOs(OS.WINDOWS)
class HuntingTest {
  private static final String ASSERTS =
      "echo \"PLEASE submit a bug report\"; echo \"tool: /src/Fold.cpp:$$: f(): Assertion \\`x > 0' failed.\"; exit 134";
  private static final String CAUSE = "the tool crashes: Fold.cpp: x > 0";

  private static final String IDLE = "define void @f(i32 noundef %x) {\n  ret void\n}\n";

  @TempDir Path folder;

  private String tool(String script) throws IOException {
    return "sh '" + write(folder.resolve("tool.sh"), script) + "' {in} {out}";
  }

  private Object[] words(String script, Object... options) throws IOException {
    return Stream.concat(
            Stream.of(
                "fuzz",
                "--size",
                2,
                "-j",
                1,
                "-o",
                folder.resolve("found"),
                "--through",
                tool(script)),
            Stream.of(options))
        .toArray();
  }

  private Run hunt(String script, Object... options) throws IOException {
    return bitloom(words(script, options));
  }

  private String found(String name) throws IOException {
    return Files.readString(folder.resolve("found").resolve(name));
  }

  /** Has a tool answer with this text to a module in which there is nothing to mutate. */
  private Run answering(String after, Object... options) throws IOException {
    Path corpus = write(folder.resolve("corpus/a.ll"), IDLE).getParent();
    String script = "cp '" + write(folder.resolve("after.ll"), after) + "' \"$2\"";
    return hunt(
        script,
        Stream.concat(
                Stream.of("--corpus", corpus, "--count", 1, "--no-reduce"), Stream.of(options))
            .toArray());
  }

  @Test
  void anOptimizerNeedOnlyRefine() throws IOException {
    String harmless = IDLE.replace("ret", "%y = udiv i32 %x, 3\n  ret");
    assertThat(answering(harmless).failed().out()).contains("the tool changes");
    assertThat(answering(harmless, "--expect", "refinement").succeeded().out())
        .contains("1 changed and judged");
    assertThat(
            answering(harmless.replace("%x, 3", "3, %x"), "--expect", "refinement").failed().out())
        .contains("1  miscompile");
    assertThat(answering("declare void @f(i32)", "--expect", "refinement").failed().out())
        .contains("is removed");
    assertThat(answering("nonsense", "--expect", "refinement").failed().out())
        .contains("reading the tool's output");
  }

  @Test
  void theProverFindsWhatSamplesMiss() throws IOException {
    String rare =
        IDLE.replace(
            "ret",
            "%s = lshr i32 %x, 7\n  %h = xor i32 %x, %s\n  %c = icmp ne i32 %h, 303054548\n  call void @llvm.assume(i1 %c)\n  ret");
    answering(rare, "--expect", "refinement").succeeded();
    answering(rare, "--expect", "refinement", "--prove").failed();
    assertThat(found("0.ll")).contains("%x = 305419896");
  }

  @Test
  void aBackEndNeedOnlyEnd() {
    bitloom(
            "fuzz",
            "--count",
            2,
            "--size",
            2,
            "--expect",
            "no-crash",
            "--through",
            "true {in}",
            "-o",
            folder)
        .succeeded();
    assertThat(bitloom("fuzz", "--expect", "refinement", "--through", "true {in}").misused().err())
        .contains("{out}");
    assertThat(bitloom("fuzz", "--expect", "no-crash").misused().err()).contains("--through");
    assertThat(bitloom("fuzz", "--expect", "much", "--through", "true {in}").misused().err())
        .contains("no-crash");
  }

  @Test
  void crashesAreToldApartAndListedAsJson() throws IOException {
    String alternates =
        "cd '"
            + folder
            + "'; if rm odd 2>/dev/null; then echo 'LLVM ERROR: out of registers'; exit 1; fi; touch odd; "
            + ASSERTS;
    String out =
        hunt(alternates, "--expect", "no-crash", "--count", 4, "--no-reduce").failed().out();
    assertThat(out).contains("2  " + CAUSE);
    assertThat(out).contains("2  the tool crashes: out of registers");
    List<String> lines = found("findings.jsonl").lines().toList();
    assertThat(lines).hasSize(2);
    assertThat(lines.get(0))
        .matches(
            "\\{\"seed\": ?0, ?\"cause\": ?\""
                + CAUSE
                + "\", ?\"file\": ?\"0.ll\", ?\"command\": ?\"bitloom fuzz --seed 0 .*--expect no-crash\"}");
  }

  @Test
  void aFindingIsReducedUnlessThatIsDeclined() throws IOException {
    hunt(ASSERTS, "--expect", "no-crash", "--count", 1, "--no-reduce").failed();
    hunt(ASSERTS, "--expect", "no-crash", "--count", 1).failed();
    assertThat(found("0.ll")).contains("define ");
    assertThat(found("0-2.ll")).doesNotContain("define ");
  }

  @Test
  void knownCausesAreCountedAndPassedOver() throws IOException {
    Path known = write(folder.resolve("known"), "\uFEFFFold.cpp\r\n\r\n");
    assertThat(hunt(ASSERTS, "--count", 2, "--known", known).succeeded().out())
        .contains("2  " + CAUSE + " (known)");
    assertThat(Files.exists(folder.resolve("found"))).isFalse();
    hunt("exit 1", "--count", 1, "--known", known, "--no-reduce").failed();
  }

  @Test
  void aCampaignGoesOnWhereItStopped() throws IOException {
    hunt(ASSERTS, "--count", 3, "--no-reduce", "--resume").failed();
    hunt(ASSERTS, "--count", 2, "--no-reduce", "--resume").failed();
    hunt("exit 1", "--count", 1, "--no-reduce", "--resume").failed();
    assertThat(found("findings.jsonl").lines().count()).isEqualTo(2);
    assertThat(found("5.ll")).contains("exits with status 1");
    hunt("exit 1", "--count", 1, "--no-reduce", "--resume", "--expect", "no-crash").failed();
    assertThat(found("0-2.ll")).contains("--expect no-crash");
  }

  @Test
  void theBarFitsTheTerminalAndMovesWhileReducing() throws IOException {
    String err =
        Run.onTerminal(
                Map.of("COLUMNS", "70", "NO_COLOR", "1"),
                words("sleep 0.15; exit 1", "--count", 1, "--expect", "no-crash"))
            .failed()
            .err();
    List<String> bars =
        Pattern.compile("fuzz +\\d+%[^\r\n\\e]*")
            .matcher(err)
            .results()
            .map(MatchResult::group)
            .toList();
    assertThat(bars.stream().mapToInt(String::length).max().orElseThrow()).isLessThan(70);
    assertThat(err).contains("reducing");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"x86_64-unknown-linux-gnu", "aarch64-linux-gnu", "wasm32-unknown-unknown"})
  void aTriplesBackEndCompilesItsModules(String triple) throws IOException {
    bitloom("fuzz", "--mtriple", triple, "--release", 22, "--count", 1, "--emit", folder)
        .succeeded();
    assertThat(bitloom("dis", folder.resolve("0.bc"), "-o", "-").succeeded().out())
        .contains("target triple = \"" + triple + '"');
    assertThat(
            Llvm.require(22, "llc")
                .run("llc", Files.readAllBytes(folder.resolve("0.bc")), "-o", "-")
                .orFail()
                .text())
        .isNotEmpty();
  }

  @Test
  void aTripleIsForRunnableModules() {
    assertThat(bitloom("fuzz", "--mtriple", "abacus").misused().err()).contains("--mtriple");
    assertThat(bitloom("fuzz", "--mtriple", "wasm32", "--mode", "covering").misused().err())
        .contains("runnable");
  }
}
