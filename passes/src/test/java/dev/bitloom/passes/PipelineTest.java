package dev.bitloom.passes;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bitloom.fixtures.Case;
import dev.bitloom.fixtures.Fixtures;
import dev.bitloom.fixtures.Llvm;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.internal.text.print.IrPrinter;
import dev.bitloom.parser.internal.IrParser;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class PipelineTest {
  private static final String TWO_FOLDS =
      """
      define i8 @f(i8 %a) ATTRIBUTES {
        %b = add i8 %a, 0
        %c = udiv i8 %b, 1
        ret i8 %c
      }
      """;

  private static int instructionsLeft(PipelineOptions options) {
    IrModule module = IrParser.parse(TWO_FOLDS.replace("ATTRIBUTES", ""));
    Pipeline.parse("instsimplify").run(module, options, note -> {});
    return module.function("f").instructionCount();
  }

  @Test
  void aPipelineIsATreeThatPrintsAsItParses() {
    String tree = "cgscc(devirt<2>(inline<threshold=5>,sroa,loop(licm,indvars))),licm";
    assertThat(
            Pipeline.parse(
                    "cgscc(devirt<2>(inline<threshold=5>,function(sroa,loop-mssa(licm,indvars)))),licm")
                .toString())
        .isEqualTo(tree);
    assertThat(Pipeline.parse(tree).leaves())
        .containsExactly("inline<threshold=5>", "sroa", "licm", "indvars")
        .inOrder();
    assertThat(Pipeline.parse(Pipeline.parse("default<O2>").toString()).toString())
        .isEqualTo(Pipeline.parse("default<O3>").toString());
    assertThat(
            Pipeline.parse(
                    "module(function(sroa, instcombine<no-verify-fixpoint>),globaldce),verify")
                .toString())
        .isEqualTo("sroa,instcombine<no-verify-fixpoint>,globaldce,verify");
    assertThat(Pipeline.parse("default<O1>").toString()).isEqualTo(Pipeline.standard().toString());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "instcombin|instcombine",
        "newgvn|is an LLVM pass",
        "function(sroa|column 14",
        "sroa,,dce|the name of a pass",
        "region(dce)|not in region(...)",
        "inline<threshold=x>|takes a number",
        "instcombine<fast>|no parameter",
        "default<O4>|default<O1>"
      })
  void saysWhatIsWrongWithAPipeline(String text, String message) {
    assertThat(assertThrows(IllegalArgumentException.class, () -> Pipeline.parse(text)))
        .hasMessageThat()
        .contains(message);
  }

  @Test
  void rewritesCanBeCountedLimitedAndDisabled() {
    PipelineStatistics statistics = new PipelineStatistics();
    assertThat(instructionsLeft(PipelineOptions.DEFAULT.withStatistics(statistics))).isEqualTo(1);
    assertThat(statistics.counts().values().stream().mapToLong(Long::longValue).sum()).isEqualTo(2);
    assertThat(instructionsLeft(PipelineOptions.DEFAULT.withRewriteLimit(1))).isEqualTo(2);
    assertThat(
            instructionsLeft(PipelineOptions.DEFAULT.withDisabledRules(Pipeline.rules().keySet())))
        .isEqualTo(3);
  }

  @Test
  void optnoneIsLeftAloneWithAnExplanation() {
    IrModule module = IrParser.parse(TWO_FOLDS.replace("ATTRIBUTES", "noinline optnone"));
    List<String> notes = new ArrayList<>();
    assertThat(Pipeline.standard().run(module, PipelineOptions.DEFAULT, notes::add)).isFalse();
    assertThat(String.join("\n", notes)).contains("1 function is marked optnone");
  }

  static List<Case> modules() {
    return Fixtures.modules();
  }

  @ParameterizedTest
  @MethodSource("modules")
  void theReleaseThatAModuleIsForAcceptsItAfterTheDefaultPipeline(Case fixture) {
    Llvm llvm = Llvm.require(fixture.release());
    IrModule module = IrParser.parse(fixture.text());
    Pipeline.standard().run(module);
    assertThat(llvm.verify(llvm.assemble(IrPrinter.text(module))).errors()).isEmpty();
  }
}
