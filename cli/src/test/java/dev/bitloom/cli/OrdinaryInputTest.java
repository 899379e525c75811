package dev.bitloom.cli;

import static com.google.common.truth.Truth.assertThat;
import static dev.bitloom.cli.Run.VALID;
import static dev.bitloom.cli.Run.piped;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bitloom.fixtures.Llvm;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Input as people and compilers really make it. */
class OrdinaryInputTest {
  private static Run run(String text, Object... words) {
    return piped(text.getBytes(UTF_8), words);
  }

  @Test
  void whatPastingLeavesBehindIsNamed() {
    assertThat(run(VALID.replace("  ", "\u00a0 "), "verify").failed().err())
        .contains("no-break space");
    assertThat(run("```llvm\n" + VALID + "```\n", "verify").failed().err())
        .ignoringCase()
        .contains("markdown");
    assertThat(run("\033[1m" + VALID, "verify").failed().err()).contains("colour");
  }

  @ParameterizedTest
  @CsvSource({
    "Debian clang version 19.1.7, 19",
    "clang version 17.0.6, 17",
    "Apple clang version 17.0.0, 22",
    "rustc version 1.19.0, 22"
  })
  void textTakesTheReleaseOfTheClangThatWroteIt(String ident, int release) {
    String text = "@g = global ptr null\n!llvm.ident = !{!0}\n!0 = !{!\"" + ident + "\"}";
    assertThat(run(text, "opt", "-S").succeeded().out()).startsWith("; LLVM release " + release);
  }

  @Test
  void weightsOfTheWrongCountAreDropped() {
    Llvm llvm = Llvm.require(22);
    byte[] bitcode =
        llvm.assemble(
            "define void @f(i1 %c) {\nbr i1 %c, label %a, label %a, !prof !{!\"branch_weights\", i32 1}\na: ret void\n}",
            "-disable-verify");
    assertThat(piped(bitcode, "dis").succeeded().out()).doesNotContain("!prof");
  }

  @Test
  void aSplatBeyondTheLimitIsRefused() {
    assertThat(run("@g = global <100000000 x i8> splat (i8 1)", "as").failed().err())
        .contains("lanes");
  }

  @Test
  void debugInfoWithoutItsVersionGetsANote() {
    String text =
        """
        !llvm.dbg.cu = !{!0}
        !0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !DIFile(filename: "a", directory: ""))
        """;
    assertThat(run(text, "verify").succeeded().err()).contains("Debug Info Version");
  }
}
