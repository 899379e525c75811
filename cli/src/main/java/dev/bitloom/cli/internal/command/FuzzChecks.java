package dev.bitloom.cli.internal.command;

import dev.bitloom.cli.internal.console.Arguments;
import dev.bitloom.cli.internal.console.Console;
import dev.bitloom.cli.internal.console.UsageException;
import dev.bitloom.fuzz.internal.campaign.Check;
import dev.bitloom.fuzz.internal.campaign.Judge;
import dev.bitloom.fuzz.internal.campaign.PassCheck;
import dev.bitloom.fuzz.internal.campaign.RoundTrip;
import dev.bitloom.fuzz.internal.campaign.Through;
import dev.bitloom.fuzz.internal.campaign.Tool;
import dev.bitloom.passes.Pipeline;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.commons.cli.Option;
import org.jspecify.annotations.Nullable;

/** The options of {@code bitloom fuzz} that say what is tested, and the checks that they make. */
final class FuzzChecks {
  static final Option THROUGH =
      Arguments.valued("through", "COMMAND", "test a tool that reads {in} and writes {out}");
  static final Option EXPECT =
      Arguments.choice(
          "expect",
          "what the tool must do with each module (default: same)",
          "same",
          "refinement",
          "no-crash");
  static final Option EACH_PASS =
      Arguments.flag("each-pass", "test each of the passes alone, on the same modules");

  static final Option PROVE =
      Arguments.flag("prove", "also give each changed function to the prover, for a second");

  private final @Nullable Duration proofLimit;
  final List<Check> checks = new ArrayList<>();

  /** Whether they are best served by modules that run. */
  final boolean wantRunnableModules;

  /** By what each has judged, in words that follow "functions". */
  private final Map<String, Judge> judges = new LinkedHashMap<>();

  FuzzChecks(Arguments arguments, Pipeline pipeline) {
    proofLimit = arguments.has(PROVE) ? Duration.ofSeconds(1) : null;
    if (proofLimit != null) {
      Checker.requireSolver();
    }
    String command = arguments.value(THROUGH);
    Through.Expectation expectation =
        Through.Expectation.valueOf(
            arguments.chosen(EXPECT, "same").toUpperCase(Locale.ROOT).replace('-', '_'));
    wantRunnableModules = !pipeline.onlyVerifies() || expectation != Through.Expectation.SAME;
    if (command != null) {
      addTool(command, expectation, arguments);
      return;
    } else if (arguments.has(EXPECT)) {
      throw new UsageException("--expect is for the tool of --through");
    }
    checks.addAll(List.of(RoundTrip.BITCODE, RoundTrip.TEXT));
    if (!pipeline.onlyVerifies() && arguments.has(EACH_PASS)) {
      for (String pass : new LinkedHashSet<>(pipeline.leaves())) {
        checks.add(new PassCheck(Pipeline.parse(pass), judge(" after " + pass)));
      }
    } else if (!pipeline.onlyVerifies()) {
      checks.add(new PassCheck(pipeline, judge("")));
    }
  }

  private void addTool(String command, Through.Expectation expectation, Arguments arguments) {
    if (!command.contains("{in}")
        || (!command.contains("{out}") && expectation != Through.Expectation.NO_CRASH)) {
      throw new UsageException(
          "the command of --through needs both {in} and {out}, or for no-crash {in}");
    }
    try {
      Tool tool = new Tool(Tool.split(command), Durations.timeout(arguments));
      checks.add(
          new Through(
              tool,
              expectation,
              expectation == Through.Expectation.REFINEMENT ? judge("") : new Judge()));
    } catch (IllegalArgumentException e) {
      throw new UsageException("--through: " + e.getMessage());
    }
  }

  private Judge judge(String subject) {
    return judges.computeIfAbsent(subject, unused -> new Judge(proofLimit));
  }

  void summarize(Console console) throws IOException {
    for (Map.Entry<String, Judge> entry : judges.entrySet()) {
      Judge judge = entry.getValue();
      console.println(
          String.format(
              Locale.ROOT,
              "functions%s: %d unchanged, %d removed, %d changed and judged, %d changed and not judged",
              entry.getKey(),
              judge.functions(Judge.Fate.UNCHANGED),
              judge.functions(Judge.Fate.REMOVED),
              judge.functions(Judge.Fate.JUDGED),
              judge.functions(Judge.Fate.UNJUDGED)));
    }
  }
}
