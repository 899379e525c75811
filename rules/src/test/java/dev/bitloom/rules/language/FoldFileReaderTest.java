package dev.bitloom.rules.language;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.google.common.collect.Iterables;
import dev.bitloom.ir.Opcode;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FoldFileReaderTest {
  @Test
  void aSetStandsForItsMembersAndMayGoOverLines() {
    List<JavaFold> folds =
        new FoldFileReader("a.folds")
            .read(
                "# Shifts.\nset right = lshr|\n  ashr\nclass bits.Shifts\n  early halve = half: shl|right _, constant; llvm.abs\n");
    JavaFold fold = Iterables.getOnlyElement(folds);
    assertThat(fold.name()).isEqualTo("halve");
    assertThat(fold.method()).isEqualTo("bits.Shifts.half");
    assertThat(fold.patterns()).hasSize(2);
    assertThat(fold.patterns().get(0).roots())
        .containsExactly(Opcode.SHL, Opcode.LSHR, Opcode.ASHR);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '"',
      textBlock =
          """
      soon a = m: add              # expected a set, a class, or one of a class's folds
      early a: add                 # expected a set, a class, or one of a class's folds
      early a = m: add; ; sub      # '' is no pattern
      early a = m: _               # a root is an opcode or an intrinsic
      early a = m: add|constant    # a root is an opcode or an intrinsic
      early a = m: plus            # 'plus' is no operation or set
      early a = m: add _, plus     # 'plus' is no operation or set
      early a = m: llvm.abs.i32    # 'llvm.abs.i32' is no operation or set
      early a = m: add:purple      # ':purple' means nothing
      """)
  void refusesAFaultyLineWithItsNumber(String line, String reason) {
    assertThat(refusal("class Folds\n\n" + line)).isEqualTo("a.folds:3: " + reason);
  }

  @Test
  void aFoldNeedsAClass() {
    assertThat(refusal("early a = m: add")).startsWith("a.folds:1: expected a set, a class");
  }

  private static String refusal(String text) {
    return assertThrows(RuleException.class, () -> new FoldFileReader("a.folds").read(text))
        .getMessage();
  }
}
