package dev.bitloom.passes;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.bitloom.fixtures.Case;
import dev.bitloom.fixtures.Fixtures;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.internal.text.print.IrPrinter;
import dev.bitloom.parser.internal.IrParser;
import dev.bitloom.verify.internal.Verifier;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs each file under {@code cases/} through the pipeline in its {@code ; passes:} line, or else
 * through instcombine. After each function, lines that start with {@code ;>} say what it must
 * become; with {@code ; expect: module} they come once, at the end, and hold the whole module.
 * Running with {@code -Dbitloom.update=true} rewrites those lines, for review.
 */
class PassCasesTest {
  private static final Pattern DEFINITION =
      Pattern.compile("(?ms)^define [^\n]*?@([-\\w.$]+)\\(.*?^}\n");
  private static final String EXPECTATION = "(?m)^;>.*\n";

  static List<Case> cases() {
    return Fixtures.cases(PassCasesTest.class, "/cases");
  }

  @ParameterizedTest
  @MethodSource("cases")
  void becomesWhatItExpects(Case source) throws IOException {
    String input = source.text().replaceAll(EXPECTATION, "");
    IrModule after = optimized(source);
    String annotated =
        source.directives("expect").contains("module")
            ? input + quoted(IrPrinter.text(after))
            : annotateFunctions(input, IrParser.parse(input), after);
    if (Boolean.getBoolean("bitloom.update")) {
      Files.writeString(Path.of("src/test/resources/cases", source.name()), annotated, ISO_8859_1);
    } else {
      assertThat(annotated).isEqualTo(source.text());
    }
  }

  @ParameterizedTest
  @MethodSource("cases")
  void givesTheSameOnManyThreads(Case source) {
    IrModule module = IrParser.parse(source.text());
    pipeline(source).run(module, PipelineOptions.DEFAULT.withThreads(4), note -> {});
    assertThat(IrPrinter.text(module)).isEqualTo(IrPrinter.text(optimized(source)));
  }

  @Test
  void everyFoldInJavaFiresInSomeCase() {
    PipelineStatistics statistics = new PipelineStatistics();
    for (Case source : cases()) {
      pipeline(source)
          .run(
              IrParser.parse(source.text()),
              PipelineOptions.DEFAULT.withStatistics(statistics),
              note -> {});
    }
    Set<String> folds =
        Maps.filterValues(Pipeline.rules(), place -> place.endsWith(".java")).keySet();
    assertThat(folds).isNotEmpty();
    assertThat(Sets.difference(folds, statistics.counts().keySet())).isEmpty();
  }

  @Test
  void everyPassChangesSomeCase() {
    Set<String> idle = new TreeSet<>(Pipeline.passes().keySet());
    ServiceLoader.load(CustomPass.class).forEach(custom -> idle.remove(custom.name()));
    for (Case source : cases()) {
      IrModule module = IrParser.parse(source.text());
      for (String pass : pipeline(source).leaves()) {
        String before = IrPrinter.text(module);
        Pipeline.parse(pass).run(module);
        if (!IrPrinter.text(module).equals(before)) {
          idle.remove(pass.replaceAll("<.*", ""));
        }
      }
    }
    // One changes nothing, and the other only what options tell it to.
    assertThat(List.of("verify", "forceattrs")).containsAtLeastElementsIn(idle);
  }

  private static Pipeline pipeline(Case source) {
    List<String> passes = source.directives("passes");
    return Pipeline.parse(passes.isEmpty() ? "instcombine" : passes.get(0));
  }

  private static IrModule optimized(Case source) {
    IrModule module = IrParser.parse(source.text());
    Verifier.requireValid(module);
    pipeline(source)
        .run(
            module,
            PipelineOptions.DEFAULT.withVerifyEach(true),
            note -> assertThat(note).doesNotContain("bound on work"));
    return module;
  }

  private static String annotateFunctions(String input, IrModule before, IrModule after) {
    IrPrinter old = IrPrinter.of(before);
    IrPrinter now = IrPrinter.of(after);
    return DEFINITION
        .matcher(input)
        .replaceAll(
            definition -> {
              IrFunction result = after.function(definition.group(1));
              String body = result == null ? "removed" : body(now, result);
              boolean same = body.equals(body(old, before.function(definition.group(1))));
              return Matcher.quoteReplacement(
                  definition.group() + quoted(same ? "unchanged" : body));
            });
  }

  private static String body(IrPrinter printer, IrFunction function) {
    return printer.definition(function).replaceAll("(?m)^(define .*|; .*|})$| +; preds = .*", "");
  }

  private static String quoted(String text) {
    StringBuilder quoted = new StringBuilder();
    text.lines()
        .filter(line -> !line.isBlank())
        .forEach(line -> quoted.append(";> ").append(line).append('\n'));
    return quoted.toString();
  }
}
