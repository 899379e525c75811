package dev.bitloom.harvest;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.bitloom.api.Bitloom;
import dev.bitloom.fixtures.Case;
import dev.bitloom.fixtures.Fixtures;
import dev.bitloom.fixtures.Llvm;
import dev.bitloom.ir.*;
import dev.bitloom.passes.Pipeline;
import dev.bitloom.passes.PipelineOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds what docs/harvest.md says of the rules that came from the harvest. */
class LeftoverRulesTest {
  private static final Case EXAMPLES = Fixtures.cases(LeftoverRulesTest.class, "/examples").get(0);

  static List<Case> examples() {
    return EXAMPLES.parts();
  }

  @Test
  void everyRuleHasAnExample() throws IOException {
    assertThat(sizes(Bitloom.parse(EXAMPLES.text())).keySet()).containsExactlyElementsIn(rules());
  }

  @ParameterizedTest
  @MethodSource("examples")
  void theRuleIsWhatShortensItsExample(Case example) {
    String rule = sizes(Bitloom.parse(example.text())).keySet().iterator().next();
    assertThat(combinedSize(example.text(), Set.of()))
        .isLessThan(combinedSize(example.text(), Set.of(rule)));
  }

  @ParameterizedTest
  @MethodSource("examples")
  void otherUsesNeverMakeTheResultLarger(Case example) throws IOException {
    List<String> uses = new ArrayList<>();
    for (IrFunction function : Bitloom.parse(example.text()).functions()) {
      for (Instruction inner : function.instructions()) {
        if (inner.hasUses()) {
          uses.add("call void (...) @use(" + inner.type() + " %" + inner.name() + ")\n");
        }
      }
    }
    Set<String> rules = rules();
    for (int subset = 1; subset < 1 << uses.size(); subset++) {
      String text = example.text();
      for (int i : BitSet.valueOf(new long[] {subset}).stream().toArray()) {
        text = text.replace("  ret ", uses.get(i) + "  ret ");
      }
      assertWithMessage(text)
          .that(combinedSize(text, Set.of()))
          .isAtMost(combinedSize(text, rules));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"instcombine", "default<O2>"})
  void llvm22ShortensNoExample(String passes) {
    byte[] optimized = Llvm.require(22).optimize(EXAMPLES.bytes(), passes);
    Map<String, Integer> after = sizes(Bitloom.read(optimized));
    sizes(Bitloom.parse(EXAMPLES.text()))
        .forEach((rule, size) -> assertWithMessage(rule).that(after.get(rule)).isAtLeast(size));
  }

  private static Set<String> rules() throws IOException {
    return Files.readAllLines(Path.of("../passes/src/main/rules/optimizer-leftovers.rules"))
        .stream()
        .filter(line -> line.startsWith("rule "))
        .map(line -> line.substring("rule ".length()))
        .collect(Collectors.toSet());
  }

  /** Fails if instcombine does not settle, of which it leaves a note. */
  private static int combinedSize(String text, Set<String> disabled) {
    IrModule module = Bitloom.parse(text);
    List<String> notes = new ArrayList<>();
    Pipeline.parse("instcombine")
        .run(module, PipelineOptions.DEFAULT.withDisabledRules(disabled), notes::add);
    assertWithMessage(text).that(notes).isEmpty();
    return sizes(module).values().iterator().next();
  }

  private static Map<String, Integer> sizes(IrModule module) {
    module.loadBodies();
    return module.functions().stream()
        .filter(function -> !function.isDeclaration())
        .collect(Collectors.toMap(IrFunction::name, IrFunction::instructionCount));
  }
}
