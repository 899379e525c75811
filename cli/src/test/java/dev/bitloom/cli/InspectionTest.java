package dev.bitloom.cli;

import static com.google.common.truth.Truth.assertThat;
import static dev.bitloom.cli.Run.VALID;
import static dev.bitloom.cli.Run.piped;
import static dev.bitloom.cli.Run.validBitcode;
import static dev.bitloom.cli.Run.write;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bitloom.fixtures.Fixtures;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InspectionTest {
  private static final byte[] HOSTILE =
      """
      source_filename = "\\1B[2J"
      define void @"a\\22\\1B&lt;"() {
      "\\22]; x [":
        ret void
      }
      """
          .getBytes(UTF_8);

  @TempDir Path folder;

  @Test
  void dumpShowsACutFileUpToTheCut() {
    byte[] whole = validBitcode();
    Run run = piped(Arrays.copyOf(whole, whole.length / 2), "dump").failed();
    assertThat(run.out()).contains("VERSION(1): 2");
    assertThat(run.out()).contains("whole file");
    assertThat(run.err()).containsMatch("error: bit \\d+, block ");
  }

  @Test
  void infoCountsWithoutLoadingABody() {
    byte[] bitcode = validBitcode();
    String dump = piped(bitcode, "dump").out();
    String body =
        dump.lines().filter(line -> line.contains("FUNCTION(12)")).findFirst().orElseThrow();
    int start = Integer.parseInt(body.strip().split(" ")[0]) / Byte.SIZE;
    Arrays.fill(bitcode, start + 12, start + 16, (byte) -1);

    piped(bitcode, "verify").failed();
    String json = piped(bitcode, "info", "--json").succeeded().out();
    assertThat(json).contains("\"functions\":{\"defined\":1,\"declared\":0}");
    assertThat(json)
        .contains(
            "{\"name\":\"f\",\"kind\":\"function\",\"linkage\":\"external\",\"defined\":true}");
  }

  @Test
  void infoShowsProducerReleaseAndTarget() {
    byte[] bitcode =
        piped(Fixtures.module("typed-pointers-14.ll").bytes(), "as").succeeded().bytes();
    String text = piped(bitcode, "info").succeeded().out();
    assertThat(text).contains("LLVM14.0.0-bitloom");
    assertThat(text).contains("LLVM 14, typed pointers");
    assertThat(text).contains("x86_64-pc-linux-gnu");
    assertThat(text).contains("@printf");
  }

  @Test
  void diffExitsWithOneOnADifference() throws IOException {
    Path text = write(folder.resolve("a.ll"), VALID);
    assertThat(piped(validBitcode(), "diff", text, "-").succeeded().out()).isEmpty();
    Run run = piped(VALID.replace("add", "mul").getBytes(UTF_8), "diff", text, "-").failed();
    assertThat(run.out()).contains("-  %y = add i32 2, 3\n+  %y = mul i32 2, 3\n   ret i32 %y\n");
  }

  @Test
  void theGraphHasEveryBlockAndEdge() {
    byte[] module = Fixtures.module("instructions-22.ll").bytes();
    String graph = piped(module, "dis", "--cfg", "control").succeeded().out();
    assertThat(graph).contains("b3 [label=\"never:\\l  unreachable\\l\"];");
    assertThat(graph.lines().filter(line -> line.contains(" -> ")).map(String::strip).toList())
        .containsExactly(
            "b0 -> b1 [label=\"default\"];",
            "b0 -> b4 [label=\"0\"];",
            "b0 -> b3 [label=\"-1\"];",
            "b1 -> b1 [label=\"true\"];",
            "b1 -> b2 [label=\"false\"];",
            "b2 -> b4;");
    assertThat(piped(module, "dis", "--cfg", "contrl").misused().err()).contains("'control'");
  }

  @Test
  void namesFromAFileAreEscapedEverywhere() {
    byte[] bitcode = piped(HOSTILE, "as").succeeded().bytes();
    assertThat(piped(bitcode, "info").succeeded().out()).doesNotContain("\033");
    assertThat(piped(bitcode, "dump").succeeded().out()).doesNotContain("\033");
    assertThat(piped(bitcode, "info", "--json").out()).contains("\"a\\\"\\u001b&lt;\"");
    String graph = piped(bitcode, "dis", "--cfg", "a\"\033&lt;").succeeded().out();
    assertThat(graph).contains("label=\"@\\\"a\\\\22\\\\1B&amp;lt;\\\"\";");
    assertThat(graph).contains("b0 [label=\"\\\"\\\\22]; x [\\\":\\l");
  }

  @Test
  void statsSayWhichRewritesAreProved() {
    byte[] text =
        """
        define i8 @f(i8 %x) {
          %three = add i8 1, 2
          %same = xor i8 %x, 0
          %again = or i8 %same, 0
          %r = udiv i8 %again, %three
          ret i8 %r
        }
        """
            .getBytes(UTF_8);
    String stats =
        Run.piped(text, "opt", "-passes=instcombine", "--stats", "--disable-output").err();
    assertThat(stats).containsMatch("(?m) 1  constant-fold$");
    assertThat(stats).contains(" (proved)");
    assertThat(stats).contains("proved rules made 2 of 3 rewrites (66%)");
  }
}
