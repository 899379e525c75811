package dev.bitloom.cli.internal.command;

import static java.util.Objects.requireNonNull;

import dev.bitloom.api.Bitloom;
import dev.bitloom.api.Format;
import dev.bitloom.api.internal.Visible;
import dev.bitloom.cli.internal.batch.Batch;
import dev.bitloom.cli.internal.console.Arguments;
import dev.bitloom.cli.internal.console.Console;
import dev.bitloom.cli.internal.console.ExitStatus;
import dev.bitloom.cli.internal.console.Progress;
import dev.bitloom.cli.internal.console.UsageException;
import dev.bitloom.fuzz.internal.campaign.Campaign;
import dev.bitloom.fuzz.internal.campaign.Check;
import dev.bitloom.fuzz.internal.campaign.PassCheck;
import dev.bitloom.fuzz.internal.campaign.Rewriting;
import dev.bitloom.fuzz.internal.campaign.RoundTrip;
import dev.bitloom.fuzz.internal.campaign.Through;
import dev.bitloom.fuzz.internal.campaign.Tool;
import dev.bitloom.ir.IrModule;
import dev.bitloom.passes.Pipeline;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.LongFunction;
import java.util.stream.Stream;
import org.apache.commons.cli.Option;
import org.jspecify.annotations.Nullable;

/** {@code bitloom fuzz}. */
final class FuzzCommand implements Command {
  private static final int DEFAULT_COUNT = 1000;
  private static final String DEFAULT_FINDINGS = "findings";

  private static final Option SEED = Arguments.valued("seed", "S", "start at seed S (default 0)");
  private static final Option COUNT =
      Arguments.valued("count", "N", "try N modules (default " + DEFAULT_COUNT + ")");
  private static final Option TIME =
      Arguments.valued("time", "T", "stop after a time such as 90s, 20m or 2h");
  private static final Option THROUGH =
      Arguments.valued(
          "through", "COMMAND", "round-trip through a tool that reads {in} and writes {out}");
  private static final Option EACH_PASS =
      Arguments.flag("each-pass", "test each of the passes alone, on the same modules");
  private static final Option EMIT =
      Arguments.valued("emit", "DIR", "only write the modules, as DIR/SEED.bc");
  private static final Option FINDINGS =
      Arguments.valued(
          "o", "output", "DIR", "where findings go (default '" + DEFAULT_FINDINGS + "')");

  @Override
  public String synopsis() {
    return "[OPTIONS]";
  }

  @Override
  public String examples() {
    return """
        bitloom fuzz --release all --time 5m                 # bitloom's reader, writer and text
        bitloom fuzz -passes=instcombine --corpus tests/     # mutants, checked for miscompiles
        bitloom fuzz --release 19 --through 'my-tool {in} -o {out}'
        bitloom fuzz --release 14 --count 100 --emit modules/
        """;
  }

  @Override
  public List<Option> options() {
    List<Option> options = new ArrayList<>(List.of(SEED, COUNT, TIME));
    options.addAll(FuzzInputs.OPTIONS);
    options.addAll(PassArguments.CHOICES);
    options.addAll(List.of(EACH_PASS, THROUGH, Durations.TIMEOUT, EMIT, FINDINGS, Batch.JOBS));
    return options;
  }

  @Override
  public int run(Arguments arguments, Console console) throws IOException {
    if (!arguments.operands().isEmpty()) {
      throw new UsageException("fuzz takes no input; to mutate files, give --corpus DIR");
    }
    Pipeline pipeline = PassArguments.pipeline(arguments);
    if (Stream.of(arguments.has(THROUGH), arguments.has(EMIT), !pipeline.onlyVerifies())
            .filter(given -> given)
            .count()
        > 1) {
      throw new UsageException("give only one of --through, --emit and -passes");
    }
    long seed = arguments.number(SEED, 0, Long.MAX_VALUE, 0);
    long count =
        arguments.number(
            COUNT, 1, Long.MAX_VALUE, arguments.has(TIME) ? Long.MAX_VALUE / 2 : DEFAULT_COUNT);
    Duration time = Durations.of(arguments, TIME, Duration.ofSeconds(Long.MAX_VALUE));
    List<Check> checks = checks(arguments, pipeline);
    LongFunction<IrModule> modules =
        emitting(
            FuzzInputs.of(arguments, !pipeline.onlyVerifies(), console), arguments.value(EMIT));
    Path folder =
        Arguments.path(Objects.requireNonNullElse(arguments.value(FINDINGS), DEFAULT_FINDINGS));
    // Another tool is stopped at the timeout, which must come before its check is given up.
    Duration stepLimit = Durations.timeout(arguments).multipliedBy(arguments.has(THROUGH) ? 2 : 1);
    Campaign campaign;
    try (Progress progress =
        console.hasStatusLine()
            ? new Progress(console, "fuzz", arguments.has(TIME) ? -1 : count)
            : null) {
      campaign =
          new Campaign(
              modules,
              checks,
              stepLimit,
              new Findings(folder, repeatWords(arguments), console, progress));
      campaign.run(seed, count, time, Batch.threads(arguments));
    } catch (UncheckedIOException e) {
      return console.failure("fuzz", requireNonNull(e.getCause()));
    }
    summarize(campaign, checks, console);
    return campaign.causes().isEmpty() ? ExitStatus.OK : ExitStatus.FAILED;
  }

  private static List<Check> checks(Arguments arguments, Pipeline pipeline) {
    String command = arguments.value(THROUGH);
    if (command == null) {
      return arguments.has(EMIT) ? List.of() : ownChecks(pipeline, arguments.has(EACH_PASS));
    }
    if (!command.contains("{in}") || !command.contains("{out}")) {
      throw new UsageException("the command of --through needs both {in} and {out}");
    }
    try {
      return List.of(new Through(new Tool(Tool.split(command), Durations.timeout(arguments))));
    } catch (IllegalArgumentException e) {
      throw new UsageException("--through: " + e.getMessage());
    }
  }

  private static List<Check> ownChecks(Pipeline pipeline, boolean eachPass) {
    List<Check> checks = new ArrayList<>(List.of(RoundTrip.BITCODE, RoundTrip.TEXT));
    if (eachPass && !pipeline.onlyVerifies()) {
      pipeline.leaves().forEach(pass -> checks.add(new PassCheck(Pipeline.parse(pass))));
    } else if (!pipeline.onlyVerifies()) {
      checks.add(new PassCheck(pipeline));
    }
    return checks;
  }

  private static LongFunction<IrModule> emitting(
      LongFunction<IrModule> modules, @Nullable String folder) {
    if (folder == null) {
      return modules;
    }
    Path target = Arguments.path(folder);
    return seed -> {
      IrModule module = modules.apply(seed);
      try {
        Bitloom.write(module, Format.BITCODE, target.resolve(seed + Format.BITCODE.extension()));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      return module;
    };
  }

  /** The options that decide what one seed does. */
  private static List<String> repeatWords(Arguments arguments) {
    List<Option> deciding = new ArrayList<>(FuzzInputs.OPTIONS);
    deciding.addAll(PassArguments.CHOICES);
    deciding.addAll(List.of(THROUGH, Durations.TIMEOUT));
    List<String> words = new ArrayList<>();
    for (Option option : deciding) {
      for (String value : arguments.values(option)) {
        words.addAll(List.of(Arguments.name(option), value));
      }
    }
    if (arguments.has(EACH_PASS)) {
      words.add(Arguments.name(EACH_PASS));
    }
    return words;
  }

  private static void summarize(Campaign campaign, List<Check> checks, Console console)
      throws IOException {
    for (Map.Entry<String, Long> cause : campaign.causes().entrySet()) {
      console.println(
          String.format(Locale.ROOT, "%7d  %s", cause.getValue(), Visible.line(cause.getKey())));
    }
    List<PassCheck> passes =
        checks.stream().filter(PassCheck.class::isInstance).map(PassCheck.class::cast).toList();
    for (PassCheck check : passes) {
      console.println(
          String.format(
              Locale.ROOT,
              "functions%s: %d unchanged, %d removed, %d changed and judged, %d changed and not judged",
              passes.size() > 1 ? " after " + check.pipeline() : "",
              check.functions(Rewriting.Fate.UNCHANGED),
              check.functions(Rewriting.Fate.REMOVED),
              check.functions(Rewriting.Fate.JUDGED),
              check.functions(Rewriting.Fate.UNJUDGED)));
    }
    console.println(
        "modules: " + campaign.casesDone() + "; causes of failure: " + campaign.causes().size());
  }
}
