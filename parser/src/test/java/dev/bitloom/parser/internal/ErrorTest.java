package dev.bitloom.parser.internal;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bitloom.fixtures.Case;
import dev.bitloom.ir.InvalidIrException;
import dev.bitloom.ir.IrException;
import dev.bitloom.ir.Release;
import dev.bitloom.ir.UnsupportedIrException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ErrorTest {
  static List<Case> faults() {
    return Expectations.parts(ErrorTest.class, "errors");
  }

  private static IrException refusal(String text) {
    return assertThrows(IrException.class, () -> IrParser.parse(text));
  }

  /** {@code ; at:} gives the text that the caret points to. */
  @ParameterizedTest
  @MethodSource("faults")
  void saysWhereAndWhy(Case example) {
    IrException fault =
        assertThrows(
            InvalidIrException.class, () -> IrParser.parse(example.bytes(), null, note -> {}));
    assertThat(fault.reason().lines().findFirst().orElseThrow())
        .contains(example.directives("error").get(0));
    String[] place = fault.location().split(":", -1);
    String line = example.text().lines().toList().get(Integer.parseInt(place[0]) - 1);
    assertThat(line.substring(Integer.parseInt(place[1]) - 1))
        .startsWith(example.directives("at").get(0));
  }

  @Test
  void showsTheLineWithACaret() {
    assertThat(refusal("define void @f() {\r\n\t%\"é\" = ad i8 1, 2\r\n}"))
        .hasMessageThat()
        .isEqualTo(
            """
            2:9: function @f: expected an instruction, found 'ad'; did you mean 'add'?
            \t%"é" = ad i8 1, 2
            \t       ^""");
  }

  @Test
  void escapesWhatWouldDriveATerminal() {
    String message = refusal("@a = global ptr @\"\u001b[2J\u202e\"").getMessage();
    assertThat(message).contains("\\1B[2J\\E2\\80\\AE");
    assertThat(message).doesNotContain("\u001b");
    assertThat(message).doesNotContain("\u202e");
  }

  @Test
  void blamesTheLineThatLostAQuote() {
    IrException fault = refusal("@a = global [1 x i8] c\"a\n@b = global [1 x i8] c\"b\"");
    assertThat(fault).hasMessageThat().startsWith("1:23: this string is never closed");
  }

  @Test
  void showsOnlyPartOfALongLine() {
    String padding = "i8 0, ".repeat(5000);
    List<String> lines =
        refusal("@a = global [9999 x i8] [" + padding + "oops " + padding + "]")
            .reason()
            .lines()
            .toList();
    assertThat(lines.get(1).length()).isLessThan(250);
    assertThat(lines.get(1).substring(lines.get(2).indexOf('^'))).startsWith("oops");
  }

  @Test
  void refusesDeepNestingWithoutOverflowing() {
    for (String text :
        List.of(
            "@a = external global " + "[1 x ".repeat(100_000),
            "@a = global i8 " + "add (i8 ".repeat(100_000),
            "!0 = " + "!{".repeat(100_000))) {
      assertThat(refusal(text)).isInstanceOf(UnsupportedIrException.class);
    }
  }

  @Test
  void refusesAReleaseThatIsNotSupported() {
    IrException fault = refusal("; LLVM release 23\n");
    assertThat(fault).isInstanceOf(UnsupportedIrException.class);
    assertThat(fault.location()).isEqualTo("1:16");
  }

  @Test
  void aForcedReleaseNamesTheFirstWithOpaquePointers() {
    IrException fault =
        assertThrows(IrException.class, () -> IrParser.parse("declare ptr @f()", Release.LLVM_14));
    assertThat(fault.reason()).startsWith("'ptr' needs LLVM 15 or later, not LLVM 14");
  }
}
