package dev.bitloom.cli;

import static com.google.common.truth.Truth.assertThat;
import static dev.bitloom.cli.Run.VALID;
import static dev.bitloom.cli.Run.bitloom;
import static dev.bitloom.cli.Run.filesBelow;
import static dev.bitloom.cli.Run.validBitcode;
import static dev.bitloom.cli.Run.write;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each way in which a command could destroy a file that it was not asked to replace. */
class NothingIsLostTest {
  @TempDir Path folder;

  @Test
  void aReportReplacesNeitherAModuleNorAResult() throws IOException {
    Path first = write(folder.resolve("a.ll"), VALID);
    Path second = write(folder.resolve("b.ll"), VALID);
    assertThat(bitloom("verify", "--report", first, second).misused().err())
        .contains("not a report");
    assertThat(Files.readString(first)).isEqualTo(VALID);
    Path both = folder.resolve("both");
    assertThat(bitloom("opt", first, "-o", both, "--report", both).misused().err())
        .contains("one file");
  }

  @Test
  void aReadOnlyOutputStays() throws IOException {
    Path kept = write(folder.resolve("kept.bc"), "precious");
    Files.setPosixFilePermissions(kept, PosixFilePermissions.fromString("r--r--r--"));
    assertThat(bitloom("as", write(folder.resolve("a.ll"), VALID), "-o", kept).failed().err())
        .contains("read-only");
    assertThat(Files.readString(kept)).isEqualTo("precious");
  }

  @Test
  void anOutputFolderInsideTheInputMayNotHaveModulesOfItsOwn() throws IOException {
    write(folder.resolve("a.ll"), VALID);
    write(folder.resolve("inner/a.bc"), "theirs");
    bitloom("opt", folder, "-o", folder.resolve("inner")).misused();
    assertThat(Files.readString(folder.resolve("inner/a.bc"))).isEqualTo("theirs");
  }

  @Test
  void disReplacesItsOwnTextButNoOther() throws IOException {
    write(folder.resolve("a.bc"), validBitcode());
    write(folder.resolve("b.bc"), validBitcode());
    Path byHand = write(folder.resolve("b.ll"), "; by hand");
    bitloom("dis", folder).failed();
    assertThat(bitloom("dis", folder).failed().err()).contains("1 ok, 1 io-error");
    assertThat(Files.readString(byHand)).isEqualTo("; by hand");
    bitloom("dis", folder, "-f").succeeded();
  }

  @Test
  void extractGivesADifferentModuleAnotherName() throws IOException {
    Path input = write(folder.resolve("m.bc"), validBitcode());
    Path out = folder.resolve("out");
    write(out.resolve("m.bc"), "older");
    bitloom("extract", input, "-o", out).succeeded();
    bitloom("extract", input, "-o", out).succeeded();
    assertThat(filesBelow(out)).containsExactly("m.bc", "m.1.bc");
    assertThat(Files.readString(out.resolve("m.bc"))).isEqualTo("older");
  }

  @Test
  void aNameThatCouldNotBeDecodedIsNotUsed() throws IOException {
    bitloom("as", write(folder.resolve("a.ll"), VALID), "-o", folder + "/\uFFFD.bc").misused();
    assertThat(filesBelow(folder)).containsExactly("a.ll");
  }

  @Test
  void resumingKeepsRowsAndRedoesWhatIsEmptyStaleOrOfAnotherRelease() throws IOException {
    Path in = folder.resolve("in");
    Path out = folder.resolve("out");
    Path report = folder.resolve("rows");
    for (String name : List.of("done", "empty", "stale", "other")) {
      write(in.resolve(name + ".ll"), VALID);
    }
    bitloom("convert", "--release=14", in, "-o", out, "--report", report).succeeded();
    write(out.resolve("empty.bc"), "");
    Files.setLastModifiedTime(out.resolve("stale.bc"), FileTime.fromMillis(0));
    write(out.resolve("other.bc"), validBitcode());
    Run again =
        bitloom("convert", "--release=14", in, "-o", out, "--report", report, "--skip-existing")
            .succeeded();
    assertThat(again.err()).contains("3 ok, 1 skipped");
    assertThat(Files.readAllLines(report)).hasSize(4);
    assertThat(Files.readAllLines(report).get(0)).contains("done.ll");
  }

  @Test
  void diffTellsTroubleFromADifference() throws IOException {
    assertThat(
            bitloom("diff", write(folder.resolve("a.ll"), VALID), folder.resolve("none.ll"))
                .status())
        .isEqualTo(2);
  }

  @Test
  void aResponseFileGivesWords() throws IOException {
    Path input = write(folder.resolve("a b.ll"), VALID);
    Path words = write(folder.resolve("words"), "-S\r\n\"" + input + "\"\r\n");
    assertThat(bitloom("opt", "@" + words).succeeded().out()).contains("define i32 @f");
  }
}
