package dev.bitloom.api;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bitloom.fixtures.Case;
import dev.bitloom.fixtures.Fixtures;
import dev.bitloom.fixtures.Llvm;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.Release;
import dev.bitloom.ir.UnsupportedIrException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Each release's own LLVM says what a module's summary must be. */
class SummaryTest {
  @ParameterizedTest
  @EnumSource(Release.class)
  void isWhatLlvmComputesInBitcodeAndInText(Release release) {
    Llvm llvm = Llvm.require(release.number());
    for (Case source : Fixtures.cases(SummaryTest.class, "/summaries")) {
      IrModule module = Bitloom.parse(source.text());
      Bitloom.convert(module, release);
      List<String> expected =
          entries(
              llvm,
              llvm.run("opt", Bitloom.toBitcode(module), "-module-summary").orFail().output());
      assertThat(expected).isNotEmpty();

      module.setHasSummary(true);
      assertThat(entries(llvm, Bitloom.toBitcode(module))).isEqualTo(expected);
      String text = Bitloom.toText(module);
      assertThat(entries(llvm, Bitloom.toBitcode(Bitloom.parse(text)))).isEqualTo(expected);
      // Older assemblers misread parts of what their own printers write.
      if (release.number() >= 14) {
        assertThat(entries(llvm, llvm.assemble(text))).isEqualTo(expected);
      }
    }
  }

  @Test
  void theHashFollowsTheContents() {
    Llvm llvm = Llvm.require(22);
    List<String> hashes =
        List.of("@a = global i8 1", "@a = global i8 2", "@b = global i8 1").stream()
            .map(text -> llvm.disassemble(Bitloom.toBitcode(summarized(text))))
            .map(text -> text.replaceAll("(?s).*hash: \\(([^)]*)\\).*", "$1"))
            .toList();
    assertThat(hashes).containsNoDuplicates();
    assertThat(hashes).doesNotContain("0, 0, 0, 0, 0");
  }

  @Test
  void unnamedGlobalsGetNames() {
    String text =
        Llvm.require(22).disassemble(Bitloom.toBitcode(summarized("@0 = private global i8 1")));
    assertThat(text).contains("gv: (name: \"anon.");
  }

  @Test
  void aMemoryProfileIsRefused() {
    IrModule module =
        summarized("define void @f() {\n call void @f(), !callsite !{i64 1}\n ret void\n}");
    assertThat(assertThrows(UnsupportedIrException.class, () -> Bitloom.toBitcode(module)))
        .hasMessageThat()
        .contains("--drop-summary");
  }

  private static IrModule summarized(String text) {
    IrModule module = Bitloom.parse(text);
    module.setHasSummary(true);
    return module;
  }

  /** The order of references means nothing, so each entry's words are sorted. */
  private static List<String> entries(Llvm llvm, byte[] bitcode) {
    return llvm.disassemble(bitcode)
        .lines()
        .filter(line -> line.matches("\\^[1-9].*"))
        .map(
            line -> Arrays.stream(line.split("[(),]+ *")).sorted().collect(Collectors.joining(" ")))
        .toList();
  }
}
