package dev.bitloom.cli;

import static com.google.common.truth.Truth.assertThat;
import static dev.bitloom.cli.Run.VALID;
import static dev.bitloom.cli.Run.bitloom;
import static dev.bitloom.cli.Run.filesBelow;
import static dev.bitloom.cli.Run.onTerminal;
import static dev.bitloom.cli.Run.piped;
import static dev.bitloom.cli.Run.validBitcode;
import static dev.bitloom.cli.Run.write;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bitloom.cli.internal.command.Cli;
import dev.bitloom.cli.internal.command.Commands;
import dev.bitloom.cli.internal.console.Console;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class HabitsTest {
  @TempDir Path folder;

  @Test
  void commandsChainThroughPipes() {
    byte[] optimized = piped(validBitcode(), "opt", "-passes=instcombine", "-").succeeded().bytes();
    String text = piped(optimized, "dis").succeeded().out();
    assertThat(text).contains("; ModuleID = '<stdin>'\n");
    assertThat(text).contains("ret i32 5");
  }

  @Test
  void outputsDefaultAsInLlvm() throws IOException {
    Path text = write(folder.resolve("a.ll"), VALID);
    bitloom("as", text).succeeded();
    Files.delete(text);
    bitloom("dis", folder.resolve("a.bc")).succeeded();
    bitloom("dis", text).succeeded();
    assertThat(filesBelow(folder)).containsExactly("a.bc", "a.ll", "a.ll.ll");
    assertThat(bitloom("opt", "-S", text).succeeded().out()).contains("define i32 @f");
    assertThat(bitloom("opt", "-disable-output", text).succeeded().out()).isEmpty();
  }

  @Test
  void releaseOverridesTheText() {
    byte[] bitcode = piped(VALID.getBytes(UTF_8), "as", "--release", 16).succeeded().bytes();
    assertThat(piped(bitcode, "dis").out()).contains("; LLVM release 16");
    assertThat(piped(bitcode, "dis", "--release", 17).out()).contains("; LLVM release 17");
  }

  @ParameterizedTest
  @EnumSource
  void everyCommandHasHelpWithExamples(Commands command) {
    assertThat(bitloom("--help").succeeded().out()).contains("\n  " + command.word() + " ");
    assertThat(bitloom(command.word(), "--help").succeeded().out())
        .contains("Examples:\n  bitloom ");
  }

  @Test
  void versionNamesTheReleases() {
    assertThat(bitloom("--version").succeeded().out())
        .matches("bitloom \\S+ \\(LLVM 7 to \\d+\\)\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "verfy | did you mean 'verify'?",
        "llvm-dis | did you mean 'dis'?",
        "opt -passes=instcombin | 'instcombine'",
        "opt -pases=verify | did you mean '--passes'?",
        "opt -instcombine a.bc | write -passes=instcombine",
        "opt -p sroa a.bc | write -passes=LIST",
        "dis -instcombine a.bc | unknown option '-instcombine'",
        "app.bc | a command, such as",
        "-passes=sroa app.bc | must come before '-passes=sroa'",
        "as --release 99 | from 7 to",
        "as --release | needs a value",
        "verify -j 0 | from 1 to",
        "diff a.bc | two inputs",
        "verify - a.bc | standard input",
      })
  void wrongUsageIsExplained(String line, String explanation) {
    assertThat(bitloom((Object[]) line.split(" ")).misused().err()).contains(explanation);
  }

  @Test
  void bitcodeIsKeptOffATerminal() throws IOException {
    Path text = write(folder.resolve("a.ll"), VALID);
    assertThat(onTerminal(Map.of(), "opt", text).misused().out()).isEmpty();
    assertThat(onTerminal(Map.of(), "opt", "-f", text).succeeded().out()).startsWith("BC");
  }

  @Test
  void colourNeedsATerminalAndConsent() {
    assertThat(onTerminal(Map.of(), "nonsense").err()).contains("\033[31m");
    assertThat(onTerminal(Map.of("NO_COLOR", "1"), "nonsense").err()).doesNotContain("\033");
    assertThat(bitloom("nonsense").err()).doesNotContain("\033");
  }

  @ParameterizedTest
  @CsvSource({"dis -o -", "dump", "info"})
  void aClosedPipeIsQuietButAFullDiskIsNot(String command) throws IOException {
    List<String> words =
        List.of((command + " " + write(folder.resolve("a.bc"), validBitcode())).split(" "));
    assertThat(failingOutput(words, "Broken pipe").succeeded().err()).isEmpty();
    assertThat(failingOutput(words, "No space left").failed().err()).contains("No space left");
  }

  private static Run failingOutput(List<String> words, String message) {
    OutputStream out =
        new OutputStream() {
          @Override
          public void write(int value) throws IOException {
            throw new IOException(message);
          }
        };
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int status = Cli.run(words, new Console(InputStream.nullInputStream(), out, err, "", Map.of()));
    return new Run(status, new byte[0], err.toString(UTF_8));
  }
}
