package dev.bitloom.parser.internal;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bitloom.ir.InvalidIrException;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.internal.text.print.IrPrinter;
import java.nio.charset.Charset;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EncodingTest {
  private static final String TEXT =
      """
      ; LLVM release 19
      ; 説明 und Größe
      @"имя😀" = internal global double 1.5
      define i32 @inline(i32 %I) {
        ret i32 %I ; τέλος
      }
      """;

  private static String printed(byte[] text) {
    return IrPrinter.text(IrParser.parse(text, null, note -> {}));
  }

  private static void assertReadsAsClean(byte[] text) {
    assertThat(printed(text)).isEqualTo(printed(TEXT.getBytes(UTF_8)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"})
  void readsPastAByteOrderMark(String charset) {
    assertReadsAsClean(("\uFEFF" + TEXT.replace("\n", "\r\n")).getBytes(Charset.forName(charset)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-16LE", "UTF-16BE"})
  void namesUtf16WithoutAMark(String charset) {
    byte[] text = TEXT.getBytes(Charset.forName(charset));
    assertThat(assertThrows(InvalidIrException.class, () -> assertReadsAsClean(text)))
        .hasMessageThat()
        .contains("UTF-16 without a byte-order mark");
  }

  @Test
  void readsAnyLineEndsAndBlanks() {
    assertReadsAsClean(TEXT.replace("\n", "\r").getBytes(UTF_8));
    assertReadsAsClean(TEXT.replace(" i32", "\ti32").strip().getBytes(UTF_8));
  }

  @Test
  void keepsBytesThatAreNotUtf8() {
    IrModule module =
        IrParser.parse("@\"é\" = global i8 0 ; ÿ".getBytes(ISO_8859_1), null, note -> {});
    assertThat(module.variables().get(0).name()).isEqualTo("é");
  }

  @Test
  void refusesBrokenUtf16() {
    byte[] whole = ("\uFEFF" + TEXT).getBytes(UTF_16LE);
    byte[] cut = Arrays.copyOf(whole, whole.length - 1);
    assertThat(assertThrows(InvalidIrException.class, () -> printed(cut)).reason())
        .contains("UTF-16LE");
  }

  @Test
  void readsAnEmptyFileAsAnEmptyModule() {
    assertThat(IrParser.parse("").globals()).isEmpty();
  }
}
