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
    assertThat(combinedSizes(example.text(), Set.of()).get(rule))
        .isLessThan(combinedSizes(example.text(), Set.of(rule)).get(rule));
  }

  @Test
  void otherUsesNeverMakeTheResultLarger() throws IOException {
    StringBuilder text = new StringBuilder(EXAMPLES.text());
    for (IrFunction function : Bitloom.parse(EXAMPLES.text()).functions()) {
      List<Instruction> values =
          function.instructions().stream().filter(Instruction::hasUses).toList();
      for (int subset = 1; subset < 1 << values.size(); subset++) {
        text.append(withUses(function, values, subset));
      }
    }
    Map<String, Integer> without = combinedSizes(text.toString(), rules());
    combinedSizes(text.toString(), Set.of())
        .forEach((name, size) -> assertWithMessage(name).that(size).isAtMost(without.get(name)));
  }

  /** A copy of a function in which the values that the subset's bits pick have another use. */
  private static String withUses(IrFunction function, List<Instruction> values, int subset) {
    String uses =
        BitSet.valueOf(new long[] {subset}).stream()
            .mapToObj(values::get)
            .map(value -> "  call void (...) @use(" + value.type() + " %" + value.name() + ")\n")
            .collect(Collectors.joining());
    return Bitloom.toText(function)
        .replace("@" + function.name(), "@" + function.name() + "." + subset)
        .replace("  ret ", uses + "  ret ");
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
  private static Map<String, Integer> combinedSizes(String text, Set<String> disabled) {
    IrModule module = Bitloom.parse(text);
    List<String> notes = new ArrayList<>();
    Pipeline.parse("instcombine")
        .run(module, PipelineOptions.DEFAULT.withDisabledRules(disabled), notes::add);
    assertThat(notes).isEmpty();
    return sizes(module);
  }

  private static Map<String, Integer> sizes(IrModule module) {
    module.loadBodies();
    return module.functions().stream()
        .filter(function -> !function.isDeclaration())
        .collect(Collectors.toMap(IrFunction::name, IrFunction::instructionCount));
  }
}
