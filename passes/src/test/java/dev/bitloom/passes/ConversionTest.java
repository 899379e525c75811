package dev.bitloom.passes;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bitloom.fixtures.Case;
import dev.bitloom.fixtures.Fixtures;
import dev.bitloom.fixtures.Llvm;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.Release;
import dev.bitloom.ir.UnsupportedIrException;
import dev.bitloom.ir.internal.text.print.IrPrinter;
import dev.bitloom.parser.internal.IrParser;
import dev.bitloom.verify.internal.Verifier;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Converts each file under {@code conversion/} to the release in its {@code ; to:} line. The lines
 * that start with {@code ;>} hold the notes and the result; running with {@code
 * -Dbitloom.update=true} rewrites them, for review.
 */
class ConversionTest {
  static List<Case> cases() {
    return Fixtures.cases(ConversionTest.class, "/conversion/results");
  }

  static List<Case> refusals() {
    return Fixtures.cases(ConversionTest.class, "/conversion/refusals").stream()
        .flatMap(file -> file.parts().stream())
        .toList();
  }

  @ParameterizedTest
  @MethodSource("cases")
  void becomesWhatItExpects(Case source) throws IOException {
    StringBuilder result = new StringBuilder();
    IrModule module = valid(source);
    conversion(source).run(module, note -> result.append("note: ").append(note).append('\n'));
    result.append(IrPrinter.text(module).replaceAll("(?m)^; (Mod|LLVM|Func).*| +; preds = .*", ""));
    StringBuilder annotated = new StringBuilder(source.text().replaceAll("(?m)^;>.*\n", ""));
    result
        .toString()
        .lines()
        .filter(line -> !line.isBlank())
        .forEach(line -> annotated.append(";> ").append(line).append('\n'));
    if (Boolean.getBoolean("bitloom.update")) {
      Path file = Path.of("src/test/resources/conversion/results", source.name());
      Files.writeString(file, annotated, StandardCharsets.ISO_8859_1);
    } else {
      assertThat(annotated.toString()).isEqualTo(source.text());
    }
  }

  @ParameterizedTest
  @MethodSource("cases")
  void theOlderLlvmAcceptsTheResult(Case source) {
    IrModule module = valid(source);
    conversion(source).run(module, note -> {});
    byte[] text = IrPrinter.text(module).getBytes(StandardCharsets.ISO_8859_1);
    Llvm.Result verdict =
        Llvm.require(module.release().number()).run("llvm-as", text, "-disable-output");
    assertThat(verdict.errors()).isEmpty();
    assertThat(verdict.ok()).isTrue();
  }

  @ParameterizedTest
  @MethodSource("refusals")
  void saysWhatItRefusesAndWhere(Case source) {
    IrModule module = valid(source);
    Conversion conversion = conversion(source);
    assertThat(assertThrows(UnsupportedIrException.class, () -> conversion.run(module, note -> {})))
        .hasMessageThat()
        .isEqualTo(source.directives("error").get(0));
  }

  @Test
  void findsTheOldestRelease() {
    assertThat(Conversion.oldestRelease(() -> IrParser.parse("declare void @f(ptr noundef)")))
        .isEqualTo(Release.LLVM_7);
    assertThat(Conversion.oldestRelease(() -> IrParser.parse("declare void @f(bfloat)")))
        .isEqualTo(Release.LLVM_11);
    assertThat(Conversion.oldestRelease(() -> IrParser.parse("declare preserve_nonecc void @f()")))
        .isEqualTo(Release.LLVM_19);
  }

  private static IrModule valid(Case source) {
    IrModule module = IrParser.parse(source.text());
    Verifier.requireValid(module);
    return module;
  }

  private static Conversion conversion(Case source) {
    List<String> words = List.of(source.directives("to").get(0).split(" "));
    Conversion conversion = Conversion.to(Release.of(Integer.parseInt(words.get(0))));
    conversion = words.contains("typed") ? conversion.withTypedPointers() : conversion;
    conversion = words.contains("lossy") ? conversion.allowingLossy() : conversion;
    return words.contains("strict") ? conversion.strict() : conversion;
  }
}
