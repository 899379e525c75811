package dev.bitloom.harvest;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bitloom.rules.language.RuleSet;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HarvestTest {
  @TempDir Path folder;
  private final ByteArrayOutputStream out = new ByteArrayOutputStream();
  private final ByteArrayOutputStream err = new ByteArrayOutputStream();

  private int run(String... arguments) {
    return Harvest.run(
        arguments, new PrintStream(out, true, UTF_8), new PrintStream(err, true, UTF_8));
  }

  private String harvest(String body) throws IOException {
    String text =
        "declare void @use(...)\ndefine void @f(i32 %x, i32 %y) {\n" + body + "ret void\n}";
    assertThat(run(Files.writeString(folder.resolve("in.ll"), text).toString())).isEqualTo(0);
    return out.toString(UTF_8);
  }

  private static final String BOTH_ABOVE =
      """
      %a = icmp ugt i32 %x, 77
      %b = icmp ugt i32 %y, 77
      %r = and i1 %a, %b
      call void (...) @use(i1 %r)
      """;

  @Test
  void printsARuleFileWithASolvedConstant() throws IOException {
    String rules = harvest(BOTH_ABOVE);
    assertThat(rules)
        .contains("and (icmp ugt x:i32, 77), (icmp ugt y:i32, 77) => icmp ugt (umin x, y), 77");
    assertThat(RuleSet.parse(new TreeMap<>(Map.of("found.rules", rules))).checked()).hasSize(1);
  }

  @Test
  void anInstructionWithOtherUsesIsNoSaving() throws IOException {
    assertThat(harvest(BOTH_ABOVE + "call void (...) @use(i1 %a, i1 %b)\n")).doesNotContain("=>");
  }

  @Test
  void whatInstcombineDoesIsOnlyCounted() throws IOException {
    String rules =
        harvest("%a = add i32 %x, 1000\n%r = add i32 %a, 234\ncall void (...) @use(i32 %r)\n");
    assertThat(rules).contains("1 that instcombine finds, and 0 in");
  }

  /** It is false but for one x, which no sample is likely to be. */
  @Test
  void theProverRefutesWhatTheSamplesLetThrough() throws IOException {
    String rules =
        harvest(
            """
            %a = mul i32 %x, 1234567891
            %r = icmp eq i32 %a, 987654321
            call void (...) @use(i1 %r)
            """);
    long x =
        987654321 * BigInteger.valueOf(1234567891).modInverse(BigInteger.TWO.pow(32)).longValue();
    assertThat(rules).contains("=> icmp eq x, " + (int) x + "\n");
  }

  @Test
  void badInputIsNamed() {
    assertThat(run("--top", "many", "in.bc")).isEqualTo(2);
    assertThat(err.toString(UTF_8)).contains("--top needs a positive number, not 'many'");
    assertThat(run(folder.resolve("missing.bc").toString())).isEqualTo(1);
    assertThat(err.toString(UTF_8)).contains("missing.bc");
  }
}
