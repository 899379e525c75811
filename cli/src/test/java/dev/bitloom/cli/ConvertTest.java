package dev.bitloom.cli;

import static com.google.common.truth.Truth.assertThat;

import java.nio.charset.StandardCharsets;
import org.junit.jupiter.api.Test;

class ConvertTest {
  private static final byte[] NEW =
      "declare void @f(ptr noundef, bfloat)\n".getBytes(StandardCharsets.UTF_8);

  @Test
  void convertsAndSaysWhatItDropped() {
    byte[] text = "declare void @f(ptr noundef)\n".getBytes(StandardCharsets.UTF_8);
    Run run = Run.piped(text, "convert", "--release", 10).succeeded();
    assertThat(run.err()).contains("dropped for LLVM 10: attribute noundef (1)");
    assertThat(Run.piped(run.bytes(), "dis").succeeded().out()).contains("declare void @f(i8*)");
    assertThat(Run.piped(text, "convert", "--release", 10, "--strict").failed().bytes()).isEmpty();
  }

  @Test
  void givesTypedPointersWhereTheyStillExist() {
    assertThat(Run.piped(NEW, "convert", "--release", 16, "-S").out()).contains("(ptr noundef");
    assertThat(Run.piped(NEW, "convert", "--release", 16, "--typed-pointers", "-S").out())
        .contains("(i8* noundef");
    Run.piped(NEW, "convert", "--release", 17, "--typed-pointers").misused();
  }

  @Test
  void needsARelease() {
    assertThat(Run.piped(NEW, "convert").misused().err()).contains("--release");
  }

  @Test
  void infoFindsTheOldestRelease() {
    assertThat(Run.piped(NEW, "info", "--oldest", "--json").succeeded().out())
        .contains("\"oldest_release\":11");
  }
}
