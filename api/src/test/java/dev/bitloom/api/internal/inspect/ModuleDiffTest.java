package dev.bitloom.api.internal.inspect;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.bitloom.api.Bitloom;
import dev.bitloom.fixtures.Case;
import dev.bitloom.fixtures.Fixtures;
import dev.bitloom.fixtures.Llvm;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ModuleDiffTest {
  static List<Case> pairs() {
    return Fixtures.cases(ModuleDiffTest.class, "diff").stream()
        .flatMap(file -> file.parts().stream())
        .toList();
  }

  /** A case is two modules around {@code ; versus}, and lists each changed line that is shown. */
  @ParameterizedTest
  @MethodSource("pairs")
  void showsExactlyWhatChanged(Case pair) {
    String[] modules = pair.text().split("; versus\n");
    List<String> shown = diff(modules[0].getBytes(ISO_8859_1), modules[1].getBytes(ISO_8859_1));
    assertThat(shown.stream().filter(line -> !line.startsWith(" ")).toList())
        .isEqualTo(pair.directives("shows"));
  }

  @ParameterizedTest
  @MethodSource("dev.bitloom.fixtures.Fixtures#modules")
  void textIsTheSameAsLlvmsBitcodeOfIt(Case module) {
    assertThat(diff(module.bytes(), Llvm.require(module.release()).assemble(module.text())))
        .isEmpty();
  }

  private static List<String> diff(byte[] a, byte[] b) {
    return ModuleDiff.between(Bitloom.read(a), Bitloom.read(b));
  }
}
