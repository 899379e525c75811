package dev.bitloom.examples.toy;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bitloom.api.Bitloom;
import dev.bitloom.fixtures.Debugger;
import dev.bitloom.fixtures.Llvm;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.Release;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class ToyCompilerTest {
  private static final Path PROGRAMS = Path.of("src/test/resources/toy");
  private static final String TRIPLE = "x86_64-unknown-linux-gnu";

  /** A source line, a frame, a value or the program's output; gdb's other lines vary. */
  private static final Pattern TELLING = Pattern.compile("\\d+\t.*|#\\d.*|\\S+ = .*|-?\\d+");

  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource(Release.class)
  void everyReleaseAcceptsTheProgram(Release release) throws IOException {
    IrModule module = ToyCompiler.compile(PROGRAMS.resolve("gcd.toy"), TRIPLE, release);
    assertThat(Bitloom.verify(module)).isEmpty();
    assertThat(Bitloom.verifyDebugInfo(module)).isEmpty();
    Llvm llvm = Llvm.require(release.number());
    assertThat(llvm.verify(Bitloom.toBitcode(module)).orFail().errors()).isEmpty();
    assertThat(llvm.verify(Bitloom.toText(module).getBytes(UTF_8)).orFail().errors()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(ints = {9, 14, 22})
  void gdbStepsAndPrintsVariables(int release) throws IOException {
    replay("gcd.gdb", "gcd.toy", release, "");
  }

  @ParameterizedTest
  @ValueSource(ints = {9, 14, 22})
  void gdbShowsWhereADivisionTraps(int release) throws IOException {
    replay("trap.gdb", "trap.toy", release, "");
  }

  @ParameterizedTest
  @ValueSource(ints = {9, 14, 22})
  void variablesOutliveTheirStackSlots(int release) throws IOException {
    replay("promoted.gdb", "gcd.toy", release, "sroa");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          fn f() { return y; }                    | 1:17: there is no variable 'y'
          fn f() { if 1 { var y = 1; } print y; } | 1:36: there is no variable 'y'
          fn f() { g(); }                         | 1:10: there is no function 'g'
          fn f(a, b) { f(1); }                    | 1:14: 'f' takes 2 arguments, not 1
          fn f(a, a) {}                           | 1:9: this block has a variable 'a' already
          var f = 1; fn f() {}                    | 1:15: the name 'f' is taken
          fn f() { return 1; print 2; }           | 1:20: this comes after a return
          fn f() { print 2147483648; }            | 1:16: '2147483648' does not fit in 32 bits
          fn f() { print 1 ? 2; }                 | 1:18: expected ';', not '?'
          fn f() {                                | 2:1: expected '}', not the end of the file
          """)
  void anErrorSaysWhereAndWhy(String source, String message) throws IOException {
    Path file = Files.writeString(folder.resolve("bad.toy"), source);
    assertThat(
            assertThrows(
                CompileException.class, () -> ToyCompiler.compile(file, TRIPLE, Release.NEWEST)))
        .hasMessageThat()
        .isEqualTo(message);
  }

  /** A transcript has commands after gdb's prompt, and the telling lines of the answers. */
  private void replay(String transcript, String source, int release, String passes)
      throws IOException {
    Debugger gdb = Debugger.require(release);
    IrModule module =
        ToyCompiler.compile(PROGRAMS.resolve(source), gdb.triple(), Release.of(release));
    if (!passes.isEmpty()) {
      assertThat(Bitloom.optimize(module, passes)).isTrue();
    }
    String prompt = "(gdb) ";
    List<String> lines = Files.readAllLines(PROGRAMS.resolve(transcript));
    List<String> commands =
        lines.stream()
            .filter(line -> line.startsWith(prompt))
            .map(line -> line.substring(prompt.length()))
            .toList();
    String answers = gdb.debug(gdb.build(Bitloom.toBitcode(module), folder), commands);
    assertThat(
            answers
                .lines()
                .filter(TELLING.asMatchPredicate())
                .map(line -> line.replaceAll("0x\\p{XDigit}+ in |\\S*/(?=\\w+\\.toy)", ""))
                .toList())
        .containsExactlyElementsIn(lines.stream().filter(line -> !line.startsWith(prompt)).toList())
        .inOrder();
  }
}
