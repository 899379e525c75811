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
  private static final Option KNOWN =
      Arguments.valued("known", "FILE", "pass over the causes that contain a line of FILE");
  private static final Option RESUME =
      Arguments.flag("resume", "go on where this campaign stopped in its findings folder");
  private static final Option NO_REDUCE = Arguments.flag("no-reduce", "save each finding as it is");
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
        bitloom fuzz --expect refinement --through 'opt -O2 {in} -o {out}' --time 1h --resume
        bitloom fuzz --expect no-crash --mtriple aarch64-linux-gnu --through 'llc {in}'
        bitloom fuzz --release 14 --count 100 --emit modules/
        """;
  }

  @Override
  public List<Option> options() {
    List<Option> options = new ArrayList<>(List.of(SEED, COUNT, TIME));
    options.addAll(FuzzInputs.OPTIONS);
    options.addAll(PassArguments.CHOICES);
    options.addAll(
        List.of(
            FuzzChecks.EACH_PASS,
            FuzzChecks.THROUGH,
            FuzzChecks.EXPECT,
            FuzzChecks.PROVE,
            Durations.TIMEOUT,
            KNOWN,
            RESUME,
            NO_REDUCE,
            EMIT,
            FINDINGS,
            Batch.JOBS));
    return options;
  }

  @Override
  public int run(Arguments arguments, Console console) throws IOException {
    if (!arguments.operands().isEmpty()) {
      throw new UsageException("fuzz takes no input; to mutate files, give --corpus DIR");
    }
    Pipeline pipeline = PassArguments.pipeline(arguments);
    if (Stream.of(arguments.has(FuzzChecks.THROUGH), arguments.has(EMIT), !pipeline.onlyVerifies())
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
    FuzzChecks checks = new FuzzChecks(arguments, pipeline);
    LongFunction<IrModule> modules =
        emitting(
            FuzzInputs.of(arguments, checks.wantRunnableModules, console), arguments.value(EMIT));
    Path folder =
        Arguments.path(Objects.requireNonNullElse(arguments.value(FINDINGS), DEFAULT_FINDINGS));
    // Another tool is stopped at the timeout, which must come before its check is given up.
    Duration stepLimit =
        Durations.timeout(arguments).multipliedBy(arguments.has(FuzzChecks.THROUGH) ? 2 : 1);
    Bookmark bookmark = new Bookmark(folder, repeatWords(arguments), seed);
    if (arguments.has(RESUME)) {
      bookmark.resume();
    }
    List<String> known = new ArrayList<>();
    for (String file : arguments.values(KNOWN)) {
      known.addAll(Arguments.linesIn(file));
    }
    List<String> earlier = bookmark.causes();
    java.util.function.Predicate<String> isKnown =
        cause -> known.stream().anyMatch(cause::contains);
    Campaign campaign;
    try (Progress progress =
        console.hasStatusLine()
            ? new Progress(console, "fuzz", arguments.has(TIME) ? -1 : count)
            : null) {
      campaign =
          new Campaign(
              modules,
              arguments.has(EMIT) ? List.of() : checks.checks,
              stepLimit,
              new Findings(folder, repeatWords(arguments), bookmark, console, progress));
      campaign.passOver(isKnown.or(cause -> earlier.contains(Visible.line(cause))));
      if (arguments.has(NO_REDUCE)) {
        campaign.leaveUnreduced();
      }
      campaign.run(bookmark.next(), count, time, Batch.threads(arguments));
      bookmark.save();
    } catch (UncheckedIOException e) {
      return console.failure("fuzz", requireNonNull(e.getCause()));
    }
    summarize(campaign, checks, isKnown, console);
    return campaign.causes().keySet().stream().allMatch(isKnown)
        ? ExitStatus.OK
        : ExitStatus.FAILED;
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
    deciding.addAll(List.of(FuzzChecks.THROUGH, FuzzChecks.EXPECT, Durations.TIMEOUT));
    List<String> words = new ArrayList<>();
    for (Option option : deciding) {
      for (String value : arguments.values(option)) {
        words.addAll(List.of(Arguments.name(option), value));
      }
    }
    Stream.of(FuzzChecks.EACH_PASS, FuzzChecks.PROVE)
        .filter(arguments::has)
        .map(Arguments::name)
        .forEach(words::add);
    return words;
  }

  private static void summarize(
      Campaign campaign,
      FuzzChecks checks,
      java.util.function.Predicate<String> isKnown,
      Console console)
      throws IOException {
    for (Map.Entry<String, Long> cause : campaign.causes().entrySet()) {
      console.println(
          String.format(
              Locale.ROOT,
              "%7d  %s%s",
              cause.getValue(),
              Visible.line(cause.getKey()),
              isKnown.test(cause.getKey()) ? " (known)" : ""));
    }
    checks.summarize(console);
    console.println(
        "modules: " + campaign.casesDone() + "; causes of failure: " + campaign.causes().size());
  }
}
