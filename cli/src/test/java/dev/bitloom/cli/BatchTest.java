package dev.bitloom.cli;

import static com.google.common.truth.Truth.assertThat;
import static dev.bitloom.cli.Run.VALID;
import static dev.bitloom.cli.Run.bitloom;
import static dev.bitloom.cli.Run.filesBelow;
import static dev.bitloom.cli.Run.onTerminal;
import static dev.bitloom.cli.Run.validBitcode;
import static dev.bitloom.cli.Run.write;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bitloom.cli.internal.console.ExitStatus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BatchTest {
  @TempDir Path folder;

  @Test
  void outputMirrorsTheFolderAndABadFileFailsAlone() throws IOException {
    Path in = folder.resolve("in");
    write(in.resolve("a.ll"), VALID);
    write(in.resolve("deep/er/b.bc"), validBitcode());
    write(in.resolve("cut.bc"), Arrays.copyOf(validBitcode(), 100));
    write(in.resolve("notes.txt"), "not a module");
    Run run =
        bitloom("opt", "-passes=verify", in, "-o", folder.resolve("out"), "-j", 2, "--report", "-")
            .failed();

    assertThat(filesBelow(folder.resolve("out"))).containsExactly("a.bc", "deep/er/b.bc");
    assertThat(run.out().lines().count()).isEqualTo(3);
    assertThat(run.out()).contains("{\"file\":\"deep/er/b.bc\",\"status\":\"ok\"");
    assertThat(run.out()).contains("{\"file\":\"cut.bc\",\"status\":\"invalid\",\"error\":\"bit ");
    assertThat(run.err()).contains(in.resolve("cut.bc") + ": error: bit ");
    assertThat(run.err()).contains("3 files: 2 ok, 1 invalid");
  }

  @Test
  void largestFilesGoFirst() throws IOException {
    write(folder.resolve("a.ll"), VALID);
    write(folder.resolve("b.ll"), VALID + "; longer");
    assertThat(bitloom("verify", folder, "-j1", "--report", "-").succeeded().out())
        .startsWith("{\"file\":\"b.ll\"");
  }

  @Test
  void aFileIsReplacedInPlaceThroughALinkAndKeepsItsPermissions() throws IOException {
    Path file = write(folder.resolve("a.ll"), "; a comment\n" + VALID);
    Path link = Files.createSymbolicLink(folder.resolve("link.ll"), file);
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r-----"));
    bitloom("opt", "-S", link, "-o", link).succeeded();

    assertThat(Files.isSymbolicLink(link)).isTrue();
    assertThat(Files.readString(file)).doesNotContain("a comment");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rw-r-----");
  }

  @Test
  void aFailureLeavesAnOlderOutputAlone() throws IOException {
    Path old = write(folder.resolve("out.bc"), "older");
    bitloom("as", write(folder.resolve("bad.ll"), "define"), "-o", old).failed();
    assertThat(Files.readString(old)).isEqualTo("older");
    assertThat(filesBelow(folder)).containsExactly("bad.ll", "out.bc");
  }

  @Test
  void twoInputsNeverShareAnOutput() throws IOException {
    Path first = write(folder.resolve("x/a.ll"), VALID);
    Path second = write(folder.resolve("y/a.ll"), VALID);
    Run run = bitloom("as", first, second, "-o", folder.resolve("out")).failed();
    assertThat(run.err()).contains(second + ": error: its result");
    assertThat(filesBelow(folder.resolve("out"))).containsExactly("a.bc");
  }

  @Test
  void aResultNeverOverwritesAnotherInput() throws IOException {
    write(folder.resolve("a.ll"), "@other = global i8 0\n");
    Path bitcode = write(folder.resolve("a.bc"), validBitcode());
    bitloom("opt", folder, "-o", folder).failed();
    assertThat(bitloom("dis", bitcode, "-o", "-").out()).contains("@f");
  }

  @Test
  void anOutputFolderInsideTheInputIsNotRead() throws IOException {
    write(folder.resolve("a.ll"), VALID);
    bitloom("as", folder, "-o", folder.resolve("out")).succeeded();
    bitloom("as", folder, "-o", folder.resolve("out")).succeeded();
    assertThat(filesBelow(folder)).containsExactly("a.ll", "out/a.bc", "out/.bitloom-output");
  }

  @Test
  void skipExistingResumes() throws IOException {
    write(folder.resolve("in/a.ll"), VALID);
    write(folder.resolve("in/b.ll"), VALID);
    Path done = write(folder.resolve("out/a.bc"), "done");
    Run run =
        bitloom("as", folder.resolve("in"), "-o", folder.resolve("out"), "--skip-existing")
            .succeeded();
    assertThat(run.err()).contains("2 files: 1 ok, 1 skipped");
    assertThat(Files.readString(done)).isEqualTo("done");
    assertThat(filesBelow(folder.resolve("out"))).containsExactly("a.bc", "b.bc");
  }

  @Test
  void aBatchNeedsAFolderForItsResults() throws IOException {
    Path file = write(folder.resolve("a.ll"), VALID);
    assertThat(bitloom("opt", folder).misused().err()).contains("-o FOLDER");
    assertThat(bitloom("opt", folder, "-o", file).misused().err()).contains("is a file");
  }

  @Test
  void theReportNeverOverwritesAnInput() throws IOException {
    Path file = write(folder.resolve("a.ll"), VALID);
    bitloom("verify", "--report", file, folder).misused();
    assertThat(Files.readString(file)).isEqualTo(VALID);
  }

  @Test
  void aFolderWithoutModulesIsAFailure() {
    assertThat(bitloom("verify", folder).failed().err()).contains("no .bc or .ll file");
  }

  @Test
  void progressShowsOnlyOnATerminal() throws IOException {
    write(folder.resolve("a.ll"), VALID);
    assertThat(onTerminal(Map.of(), "verify", folder).succeeded().err()).contains("100%");
    assertThat(bitloom("verify", folder).succeeded().err()).doesNotContain("\r");
    assertThat(onTerminal(Map.of(), "verify", "-q", folder).succeeded().err()).isEmpty();
  }

  @Test
  void aModuleTooLargeForTheHeapFailsAlone() throws IOException, InterruptedException {
    StringBuilder huge = new StringBuilder();
    for (int i = 0; i < 200_000; i++) {
      huge.append("@g").append(i).append(" = global i32 ").append(i).append('\n');
    }
    write(folder.resolve("huge.ll"), huge.toString());
    for (int i = 0; i < 5; i++) {
      write(folder.resolve(i + ".ll"), VALID);
    }
    Process process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx24m",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                "as",
                "-j2",
                folder.toString())
            .start();
    String errors = new String(process.getErrorStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).isEqualTo(ExitStatus.FAILED);
    assertThat(errors).contains("huge.ll: error: too large for a heap of");
    assertThat(errors).contains("6 files: 5 ok, 1 unsupported");
  }
}
