package dev.bitloom.api;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bitloom.fixtures.Case;
import dev.bitloom.fixtures.Fixtures;
import dev.bitloom.fixtures.Llvm;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.Release;
import dev.bitloom.ir.UnsupportedIrException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Each file under {@code targets/} is refused below the release in its {@code ; from:} line. From
 * there on, that release's {@code llc} compiles it without a word, to its {@code ; assembly:}
 * lines.
 */
class BackEndTest {
  @ParameterizedTest
  @EnumSource(Release.class)
  void theOlderBackEndCompilesTheSameProgram(Release release) {
    Llvm llvm = Llvm.require(release.number(), "llc");
    for (Case source : Fixtures.cases(BackEndTest.class, "/targets")) {
      IrModule module = Bitloom.parse(source.text());
      if (release.number() < Integer.parseInt(source.directives("from").get(0))) {
        assertThrows(
            UnsupportedIrException.class, () -> Bitloom.convert(module, release), source.name());
        continue;
      }
      Bitloom.convert(module, release);
      Llvm.Result result =
          llvm.run(
              "llc", Bitloom.toBitcode(module), source.directives("llc").toArray(String[]::new));
      assertWithMessage("%s", source.name()).that(result.errors()).isEmpty();
      assertThat(result.text()).doesNotContain("llvm.");
      for (String pattern : source.directives("assembly")) {
        assertWithMessage("%s", source.name()).that(result.text()).containsMatch(pattern);
      }
    }
  }
}
