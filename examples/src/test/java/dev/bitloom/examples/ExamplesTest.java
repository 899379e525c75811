package dev.bitloom.examples;

import static com.google.common.truth.Truth.assertThat;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.bitloom.api.Bitloom;
import dev.bitloom.fixtures.Llvm;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.Release;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class ExamplesTest {
  private static final Path CALLS = Path.of("src/test/resources/calls.ll");

  @Test
  void listsTheCallGraph() throws IOException {
    assertThat(CallGraph.edges(Bitloom.read(CALLS)))
        .containsExactly(
            "@on_call -> @puts",
            "@\"count bits\" -> @llvm.ctpop.i32",
            "@apply -> (indirect)",
            "@main -> @\"count bits\"",
            "@main -> @apply")
        .inOrder();
  }

  @ParameterizedTest
  @EnumSource(Release.class)
  void buildsAndTracesAValidProgramInEveryRelease(Release release) {
    IrModule module = Factorials.build(release);
    assertThat(Bitloom.verify(module)).isEmpty();
    assertThat(Bitloom.optimize(module, "trace-calls")).isTrue();
    assertThat(CallGraph.edges(Bitloom.read(Bitloom.toBitcode(module))))
        .containsExactly("@main -> @on_call", "@main -> @factorial", "@main -> @printf");
  }

  @ParameterizedTest
  @ValueSource(ints = {14, 22})
  void theBuiltProgramRuns(int release) {
    assertThat(run(Factorials.build(Release.of(release))))
        .isEqualTo("0! = 1\n5! = 120\n10! = 3628800\n");
  }

  @Test
  void tracedCallsAreSeenWhenTheProgramRuns() throws IOException {
    IrModule module = Bitloom.read(Files.readAllBytes(CALLS), Release.LLVM_22);
    Bitloom.optimize(module, "trace-calls,default<O1>");
    assertThat(run(module)).isEqualTo("count bits\ncount bits\napply\n(indirect)\n");
  }

  /** The module declaration holds the examples to this, but not their tests. */
  @Test
  void nothingInternalIsUsed() {
    noClasses()
        .should()
        .dependOnClassesThat()
        .resideInAPackage("dev.bitloom..internal..")
        .check(new ClassFileImporter().importPackages("dev.bitloom.examples"));
  }

  private static String run(IrModule module) {
    Llvm llvm = Llvm.require(module.release().number(), "lli");
    return llvm.run("lli", Bitloom.toBitcode(module)).orFail().text();
  }
}
