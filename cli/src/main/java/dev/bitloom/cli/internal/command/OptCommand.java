package dev.bitloom.cli.internal.command;

import dev.bitloom.api.Format;
import dev.bitloom.api.Job;
import dev.bitloom.api.internal.Json;
import dev.bitloom.api.internal.Visible;
import dev.bitloom.cli.internal.batch.Batch;
import dev.bitloom.cli.internal.batch.Planner;
import dev.bitloom.cli.internal.batch.Task;
import dev.bitloom.cli.internal.console.Arguments;
import dev.bitloom.cli.internal.console.Console;
import dev.bitloom.cli.internal.console.ExitStatus;
import dev.bitloom.cli.internal.console.UsageException;
import dev.bitloom.passes.Pipeline;
import dev.bitloom.passes.PipelineOptions;
import dev.bitloom.passes.remark.Remark;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.commons.cli.Option;

/** {@code bitloom opt}. */
final class OptCommand implements Command {
  private static final Option NO_OUTPUT = Arguments.flag("disable-output", "write nothing");
  private static final Option KEEP_ORDER =
      Arguments.flag(
          "preserve-use-list-order", "keep the use-list order of bitcode that no pass is run on");
  private static final Option LIST_PASSES =
      Arguments.flag("list-passes", "list the passes, and stop");
  private static final Option PRINT_PIPELINE =
      Arguments.flag("print-pipeline", "show the passes that would run, and stop");

  @Override
  public String synopsis() {
    return "[-passes=LIST | -O1 | -O2 | -Os | -Oz] [OPTIONS] IN... [-o OUT]";
  }

  @Override
  public String examples() {
    return """
        bitloom opt -passes=instcombine app.bc -o app.opt.bc
        bitloom opt -O1 build/ -o optimized/ --report report.jsonl
        clang -c -emit-llvm -O1 app.c -o - | bitloom opt -passes=instcombine -S --trace
        """;
  }

  @Override
  public List<Option> options() {
    List<Option> options = new ArrayList<>(PassArguments.CHOICES);
    options.addAll(Batch.writingOptions(Batch.TEXT, NO_OUTPUT, Arguments.RELEASE, Batch.NO_VERIFY));
    options.addAll(
        List.of(
            SummaryOptions.ADD,
            SummaryOptions.DROP,
            KEEP_ORDER,
            Checker.PROVE,
            Checker.TIMEOUT,
            LIST_PASSES,
            PRINT_PIPELINE));
    options.addAll(TargetOptions.OPTIONS);
    options.addAll(PassArguments.DIAGNOSTICS);
    return options;
  }

  @Override
  public int run(Arguments arguments, Console console) throws IOException {
    if (arguments.has(LIST_PASSES)) {
      for (Map.Entry<String, String> pass : PassArguments.passes().entrySet()) {
        console.println(Help.row(pass.getKey(), 16, pass.getValue()));
      }
      return ExitStatus.OK;
    }
    Pipeline pipeline = PassArguments.pipeline(arguments);
    if (arguments.has(PRINT_PIPELINE)) {
      console.println(pipeline.toString());
      return ExitStatus.OK;
    }
    if (arguments.has(KEEP_ORDER) && (!pipeline.onlyVerifies() || arguments.has(Batch.TEXT))) {
      throw new UsageException(
          "use-list order survives only a plain round trip to bitcode, with -passes=verify");
    }
    PipelineOptions options = PassArguments.options(arguments);
    Job job =
        SummaryOptions.applied(
                arguments,
                TargetOptions.withLayoutAndFlags(
                    arguments, TargetOptions.withTriple(arguments, Job.create())))
            .withRelease(arguments.release(Arguments.RELEASE))
            .withUseListOrder(arguments.has(KEEP_ORDER));
    Checker checker =
        arguments.has(Checker.PROVE) || arguments.has(Checker.TIMEOUT)
            ? new Checker(arguments)
            : null;
    boolean namesFiles = Planner.isBatch(arguments.inputs(console));
    Batch.Jobs jobs =
        new Batch.Jobs() {
          @Override
          public Job create(Task task, int threads) {
            Log log = new Log(console, namesFiles ? "; " + task.title() + "\n" : "");
            PipelineOptions own = options.withLog(log);
            if (arguments.has(PassArguments.REMARKS) || arguments.has(PassArguments.REMARKS_JSON)) {
              own =
                  own.withRemarks(
                      remark ->
                          console.remark(
                              arguments.has(PassArguments.REMARKS_JSON)
                                  ? toJson(remark, task)
                                  : Visible.line(
                                      (namesFiles ? task.title() + ": " : "") + remark)));
            }
            PipelineOptions chosen = own;
            return (checker == null
                    ? job.withPasses(pipeline, own)
                    : checker.guarding(job, plain -> plain.withPasses(pipeline, chosen)))
                .withVerifier(!arguments.has(Batch.NO_VERIFY))
                .withThreads(threads);
          }
        };
    Format format = arguments.has(NO_OUTPUT) ? null : Batch.format(arguments);
    int status = new Batch(arguments, console, format, jobs).run(Planner.Default.STANDARD_OUTPUT);
    PassArguments.showStatistics(arguments, options, console);
    return status;
  }

  private static String toJson(Remark remark, Task task) {
    return new Json()
        .add("input", task.name())
        .add("pass", remark.pass())
        .add("done", remark.isDone())
        .add("function", remark.function())
        .add("file", remark.file())
        .add("line", remark.line())
        .add("column", remark.column())
        .add("message", remark.message())
        .toString();
  }

  /** Shows traces and printed modules, each under a heading that says whose it is. */
  private record Log(Console console, String heading) implements Consumer<String> {
    @Override
    public void accept(String text) {
      console.remark(heading + text);
    }
  }
}
