package dev.bitloom.api.internal.inspect;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bitloom.api.Bitloom;
import dev.bitloom.fixtures.Case;
import dev.bitloom.fixtures.Llvm;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

@ParameterizedClass
@MethodSource("dev.bitloom.fixtures.Fixtures#modules")
class BitcodeDumpTest {
  private static final Pattern TAG = Pattern.compile("(?m)^ *<(/?)\\w+?(\\d*)( [^>]*?)?(/?)>");

  private final Case module;

  BitcodeDumpTest(Case module) {
    this.module = module;
  }

  @Test
  void agreesWithLlvmOnItsOwnFiles() throws IOException {
    assertAgreement(Llvm.require(module.release()).assemble(module.text()));
  }

  @Test
  void agreesWithLlvmOnOurFiles() throws IOException {
    assertAgreement(Bitloom.toBitcode(Bitloom.read(module.bytes())));
  }

  @Test
  void theSizesAccountForEveryBitButTheMagicNumber() throws IOException {
    byte[] bitcode = Bitloom.toBitcode(Bitloom.read(module.bytes()));
    long bits =
        all("\"bits\":(\\d+),\"records\"", dump(bitcode, false)).stream()
            .mapToLong(Long::parseLong)
            .sum();
    assertThat(bits).isEqualTo((bitcode.length - 4L) * Byte.SIZE);
  }

  private static void assertAgreement(byte[] bitcode) throws IOException {
    String theirs =
        Llvm.require(22)
            .run("llvm-bcanalyzer", bitcode, "-dump", "-dump-blockinfo", "-non-symbolic")
            .orFail()
            .text();
    assertThat(theirEntries(theirs).size()).isGreaterThan(20);
    assertThat(ourEntries(dump(bitcode, true))).isEqualTo(theirEntries(theirs));
  }

  private static String dump(byte[] bitcode, boolean entries) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    BitcodeDump.write(bitcode, true, entries, out);
    return out.toString(UTF_8);
  }

  private static List<String> ourEntries(String dump) {
    List<String> entries = new ArrayList<>();
    for (String line : dump.lines().toList()) {
      switch (all("\"kind\":\"(\\w+)", line).get(0)) {
        case "block" ->
            entries.add(
                "block "
                    + all("\"id\":(\\d+)", line)
                    + Long.parseLong(all("\"bytes\":(\\d+)", line).get(0)) / 4);
        case "end" -> entries.add("end");
        case "record" -> {
          List<Long> operands =
              all("(\\d+)", all("\"operands\":\\[(.*?)]", line).get(0)).stream()
                  .map(number -> new BigInteger(number).longValue())
                  .toList();
          entries.add(
              "record "
                  + all("\"code\":(\\d+)", line)
                  + all("\"abbreviation\":(\\d+)", line)
                  + operands);
        }
        default -> {}
      }
    }
    return entries;
  }

  /**
   * LLVM gives the number of a block or record that it has no name for as part of a made-up one.
   */
  private static List<String> theirEntries(String dump) {
    List<String> entries = new ArrayList<>();
    for (Matcher tag = TAG.matcher(dump); tag.find(); ) {
      String fields = tag.group(3) == null ? "" : tag.group(3);
      List<String> stated = all(" (?:codeid|BlockID)=(\\d+)", fields);
      List<String> number = stated.isEmpty() ? List.of(tag.group(2)) : stated;
      if (!tag.group(1).isEmpty()) {
        entries.add("end");
      } else if (tag.group(4).isEmpty()) {
        entries.add("block " + number + all("NumWords=(\\d+)", fields).get(0));
      } else {
        entries.add(
            "record " + number + all("abbrevid=(\\d+)", fields) + all(" op\\d+=(-?\\d+)", fields));
      }
    }
    return entries;
  }

  private static List<String> all(String pattern, String text) {
    return Pattern.compile(pattern).matcher(text).results().map(match -> match.group(1)).toList();
  }
}
