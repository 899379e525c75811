package dev.bitloom.cli;

import static com.google.common.truth.Truth.assertThat;
import static dev.bitloom.cli.Run.VALID;
import static dev.bitloom.cli.Run.bitloom;
import static dev.bitloom.cli.Run.piped;
import static dev.bitloom.cli.Run.write;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BadInputTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "'', empty",
    "1f8b0800, gzip",
    "7f454c46020101, ELF",
    "504b0304, zip",
    "89504e470d0a1a0a0000000d0102030405, binary data",
  })
  void aFileThatIsNoIrSaysWhatItLooksLike(String hex, String description) {
    Run run = piped(HexFormat.of().parseHex(hex), "verify").failed();
    assertThat(run.err()).startsWith("<stdin>: error: ");
    assertThat(run.err()).contains(description);
  }

  @Test
  void aTextErrorPointsAtItsPlace() throws IOException {
    Path file = write(folder.resolve("a.ll"), "define void @f() {\n  frobnicate\n}\n");
    List<String> lines = bitloom("as", file).failed().err().lines().toList();
    assertThat(lines.get(0)).startsWith(file + ":2:3: error: ");
    assertThat(lines.get(2).indexOf('^')).isEqualTo(lines.get(1).indexOf("frobnicate"));
  }

  @Test
  void everyFaultIsReportedAndDisStillShowsTheModule() {
    String function =
        "define i32 @%s() {\n  %%x = add i32 %%y, 1\n  %%y = add i32 1, 1\n  ret i32 %%x\n}\n";
    byte[] text = (function.formatted("first") + function.formatted("second")).getBytes(UTF_8);
    Run run = piped(text, "verify").failed();
    assertThat(run.err()).contains("@first");
    assertThat(run.err()).contains("@second");
    byte[] bitcode = piped(text, "as", "--disable-verify").succeeded().bytes();
    assertThat(piped(bitcode, "dis").succeeded().out()).contains("%x = add i32 %y, 1");
  }

  @Test
  void aMissingFileIsAnIoError() {
    Run run = bitloom("verify", folder.resolve("absent.bc"), "--report", "-").failed();
    assertThat(run.out()).contains("\"status\":\"io-error\"");
    assertThat(run.err()).endsWith("absent.bc: error: no such file or folder\n");
  }

  @Test
  void anUnwritableOutputIsNamed() throws IOException {
    Path file = write(folder.resolve("a.ll"), VALID);
    assertThat(bitloom("as", file, "-o", file.resolve("a.bc")).failed().err())
        .contains("cannot write " + file);
  }

  @Test
  void aStackTraceShowsOnlyOnRequest() {
    assertThat(bitloom("verify").failed().err()).doesNotContain("\tat ");
    assertThat(bitloom("verify", "--stack-trace").failed().err()).contains("\tat ");
  }

  @Test
  void aFilesNameStaysText() throws IOException {
    write(folder.resolve("a\033[2J\n\"b.ll"), "nonsense");
    Run run = bitloom("verify", folder, "--report", "-").failed();
    assertThat(run.err()).contains("a\\u001b[2J\\u000a\"b.ll");
    assertThat(run.out()).startsWith("{\"file\":\"a\\u001b[2J\\n\\\"b.ll\"");
  }
}
