package dev.bitloom.convert.internal.up;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bitloom.fixtures.Case;
import dev.bitloom.fixtures.Fixtures;
import dev.bitloom.fixtures.Llvm;
import dev.bitloom.ir.ByteStrings;
import dev.bitloom.ir.DataLayout;
import dev.bitloom.ir.IrException;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.Release;
import dev.bitloom.ir.UnsupportedIrException;
import dev.bitloom.ir.internal.text.print.IrPrinter;
import dev.bitloom.parser.internal.Expectations;
import dev.bitloom.parser.internal.IrParser;
import dev.bitloom.verify.internal.Verifier;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Each case is a module of some release, and {@code ; raise to:} names a later one. */
class UpgraderTest {
  static List<Case> raised() {
    return cases(false);
  }

  static List<Case> refused() {
    return cases(true);
  }

  static List<Case> modules() {
    return Fixtures.modules();
  }

  private static List<Case> cases(boolean refused) {
    return Expectations.parts(UpgraderTest.class, "cases").stream()
        .filter(example -> example.directives("refused").isEmpty() != refused)
        .toList();
  }

  private static IrModule raise(Case example, Consumer<String> notes) {
    Release target = Release.of(Integer.parseInt(example.directives("raise to").get(0)));
    boolean keepTyped = !example.directives("keep").isEmpty();
    return Upgrader.raise(IrParser.parse(example.bytes(), null, notes), target, keepTyped, notes);
  }

  @ParameterizedTest
  @MethodSource("raised")
  void raises(Case example) {
    List<String> notes = new ArrayList<>();
    IrModule module = raise(example, notes::add);
    String text = IrPrinter.text(module);
    Expectations.check(example, text);
    Expectations.checkNotes(example, notes);
    assertThat(Verifier.verify(module)).isEmpty();

    Upgrader.normalize(module, note -> {});
    assertThat(IrPrinter.text(module)).isEqualTo(text);
  }

  @ParameterizedTest
  @MethodSource("raised")
  void llvmAcceptsTheResult(Case example) {
    IrModule module = raise(example, note -> {});
    Llvm.Result result =
        Llvm.require(module.release().number())
            .run("llvm-as", ByteStrings.bytes(IrPrinter.text(module)));
    assertThat(result.orFail().errors()).isEmpty();
  }

  @ParameterizedTest
  @MethodSource("refused")
  void refuses(Case example) {
    IrException refusal =
        assertThrows(UnsupportedIrException.class, () -> raise(example, note -> {}));
    assertThat(refusal).hasMessageThat().contains(example.directives("refused").get(0));
  }

  @ParameterizedTest
  @MethodSource("modules")
  void aModuleStaysValidAtEveryStepUp(Case example) {
    IrModule module = IrParser.parse(example.bytes(), null, note -> {});
    for (Release release : EnumSet.range(module.release(), Release.NEWEST)) {
      assertThat(Verifier.verify(Upgrader.raise(module, release, note -> {}))).isEmpty();
    }
  }

  @ParameterizedTest
  @CsvFileSource(resources = "layouts.csv")
  void raisesLayouts(String triple, String old, int release, String expected) {
    IrModule module = new IrModule(Release.LLVM_9);
    module.setTargetTriple(triple);
    module.setDataLayout(DataLayout.parse(old));
    Upgrader.raise(module, Release.of(release), note -> {});
    assertThat(module.dataLayout().toString()).isEqualTo(expected);
  }
}
