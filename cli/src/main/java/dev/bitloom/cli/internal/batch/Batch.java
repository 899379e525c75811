package dev.bitloom.cli.internal.batch;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bitloom.api.Format;
import dev.bitloom.api.Job;
import dev.bitloom.api.Report;
import dev.bitloom.api.internal.InheritedStreams;
import dev.bitloom.api.internal.IoErrors;
import dev.bitloom.cli.internal.console.Arguments;
import dev.bitloom.cli.internal.console.Caller;
import dev.bitloom.cli.internal.console.Console;
import dev.bitloom.cli.internal.console.ExitStatus;
import dev.bitloom.cli.internal.console.Progress;
import dev.bitloom.cli.internal.console.UsageException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.cli.Option;
import org.jspecify.annotations.Nullable;

/** Runs a job over the inputs of a command line, and tells the user how it went. */
public final class Batch implements Scheduler.Work {
  public static final Option OUTPUT =
      Arguments.valued("o", "output", "OUT", "a file, a folder that mirrors the input, or -");
  public static final Option JOBS =
      Arguments.valued("j", "jobs", "N", "use N threads (default: one for each core)");
  public static final Option TEXT = Arguments.flag("S", null, "write text, not bitcode");
  public static final Option NO_VERIFY =
      Arguments.flag("disable-verify", "do not run the verifier");
  private static final Option REPORT =
      Arguments.valued("report", "FILE", "write a line of JSON for each input");
  private static final Option QUIET = Arguments.flag("q", "quiet", "show nothing but errors");
  private static final Option FORCE =
      Arguments.flag(
          "f", "force", "write bitcode even to a terminal, and replace any file beside an input");
  private static final Option SKIP_EXISTING =
      Arguments.flag(
          "skip-existing", "leave out inputs whose output is up to date, to resume a batch");

  /** Makes the job for one input. */
  public interface Jobs {
    Job create(Task task, int threads);
  }

  private final Arguments arguments;
  private final Console console;
  private final @Nullable Format format;
  private final Jobs jobs;
  private final Tally tally = new Tally();
  private @Nullable Progress progress;
  private @Nullable OutputStream rows;
  private @Nullable IOException reportError;

  /** A null format means that nothing is written. */
  public Batch(Arguments arguments, Console console, @Nullable Format format, Jobs jobs) {
    this.arguments = arguments;
    this.console = console;
    this.format = format;
    this.jobs = jobs;
  }

  /** A batch that runs the same job on every input. */
  public Batch(Arguments arguments, Console console, @Nullable Format format, Job job) {
    this(
        arguments,
        console,
        format,
        new Jobs() {
          @Override
          public Job create(Task task, int threads) {
            return job.withThreads(threads);
          }
        });
  }

  /** A command's own options, followed by those of every batch. */
  public static List<Option> readingOptions(Option... own) {
    List<Option> options = new ArrayList<>(List.of(own));
    options.addAll(List.of(JOBS, REPORT, QUIET));
    return options;
  }

  /** A command's own options, among those of every batch that writes modules. */
  public static List<Option> writingOptions(Option... own) {
    List<Option> options = readingOptions(own);
    options.add(0, OUTPUT);
    options.addAll(List.of(SKIP_EXISTING, FORCE));
    return options;
  }

  /** The format that {@link #TEXT} chooses. */
  public static Format format(Arguments arguments) {
    return arguments.has(TEXT) ? Format.TEXT : Format.BITCODE;
  }

  public static int threads(Arguments arguments) {
    return (int) arguments.number(JOBS, 1, 4096, Runtime.getRuntime().availableProcessors());
  }

  public int run(Planner.Default fallback) throws IOException {
    List<String> inputs = arguments.inputs(console);
    int threads = threads(arguments);
    boolean batch = Planner.isBatch(inputs);
    Caller.current().expectFiles(arguments.values(REPORT));
    Planner planner =
        new Planner(console, format, fallback, arguments.value(OUTPUT), arguments.has(FORCE));
    List<Task> planned = planner.plan(inputs);
    if (format != null && !batch && isStandardOutput(planned.get(0).target())) {
      checkStandardOutput();
    }
    List<Task> tasks = new ArrayList<>();
    List<Task> skipped = new ArrayList<>();
    for (Task task : planned) {
      // To every command that writes modules, --release is also the release of its results.
      boolean skips =
          arguments.has(SKIP_EXISTING)
              && EarlierResults.isFinished(task, arguments.release(Arguments.RELEASE));
      (skips ? skipped : tasks).add(task);
    }
    boolean talkative = batch && !arguments.has(QUIET);
    try (OutputStream report = openReport(planned, skipped);
        Progress bar =
            talkative && console.hasStatusLine()
                ? new Progress(console, "files", tasks.size())
                : null) {
      rows = report;
      progress = bar;
      new Scheduler(tasks, threads, this).run();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("interrupted");
    }
    if (talkative) {
      console.remark(tally.summary(skipped.size(), planner.passedOver()));
    }
    if (reportError != null) {
      throw cannotWriteReport(reportError);
    }
    return tally.failures() == 0 ? ExitStatus.OK : ExitStatus.FAILED;
  }

  private static boolean isStandardOutput(@Nullable Path path) throws IOException {
    return path == null || InheritedStreams.descriptor(path).equals("1");
  }

  private void checkStandardOutput() throws IOException {
    if (format == Format.BITCODE && console.isOutputTerminal() && !arguments.has(FORCE)) {
      throw new UsageException("bitcode would garble this terminal; use -o FILE, or -f to insist");
    }
    String report = arguments.value(REPORT);
    if (report != null
        && (report.equals(Arguments.STANDARD_STREAM) || isStandardOutput(Arguments.path(report)))) {
      throw new UsageException("the report and the result cannot both go to standard output");
    }
  }

  private @Nullable OutputStream openReport(List<Task> planned, List<Task> skipped)
      throws IOException {
    String word = arguments.value(REPORT);
    if (word == null || word.equals(Arguments.STANDARD_STREAM)) {
      return word == null ? null : console.out();
    }
    try {
      return ReportFile.open(Arguments.path(word), planned, skipped);
    } catch (IOException e) {
      throw cannotWriteReport(e);
    }
  }

  private IOException cannotWriteReport(IOException cause) {
    return new IOException(
        "cannot write " + arguments.value(REPORT) + ": " + IoErrors.describe(cause), cause);
  }

  @Override
  public Report run(Task task, int threads) {
    Job job = jobs.create(task, threads);
    return format == null
        ? job.run(task.name(), task.input())
        : job.run(task.name(), task.input(), format, task.output(console));
  }

  @Override
  public void finished(Task task, Report report) {
    if (format != null && console.isPipeClosed() && task.target() == null) {
      return;
    }
    tally.add(report);
    if (!arguments.has(QUIET)) {
      for (String note : report.notes()) {
        console.note(task.title(), note);
      }
    }
    console.problems(task.title(), report);
    if (progress != null) {
      progress.step();
      progress.remark(tally.failures() == 0 ? "" : tally.failures() + " failed");
    }
    if (rows != null && reportError == null) {
      try {
        rows.write((report.toJson() + "\n").getBytes(UTF_8));
        rows.flush();
      } catch (IOException e) {
        reportError = e;
      }
    }
  }
}
