package dev.bitloom.cli.internal.command;

import dev.bitloom.api.Job;
import dev.bitloom.cli.internal.batch.Batch;
import dev.bitloom.cli.internal.batch.Planner;
import dev.bitloom.cli.internal.console.Arguments;
import dev.bitloom.cli.internal.console.Console;
import dev.bitloom.cli.internal.console.UsageException;
import dev.bitloom.ir.Release;
import dev.bitloom.ir.internal.Feature;
import dev.bitloom.passes.Conversion;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.cli.Option;

/** {@code bitloom convert}. */
final class ConvertCommand implements Command {
  private static final Option TARGET =
      Arguments.valued("release", "N", "the LLVM release to convert to (required)");
  private static final Option SOURCE =
      Arguments.valued("from", "N", "take the input as this release");
  private static final Option STRICT =
      Arguments.flag("strict", "refuse a module rather than drop even a hint");
  static final Option LOSSY =
      Arguments.flag("allow-lossy", "convert even if the program may then behave differently");
  private static final Option TYPED_POINTERS =
      Arguments.flag("typed-pointers", "give typed pointers on releases 15 and 16 too");

  @Override
  public String synopsis() {
    return "--release N [OPTIONS] IN... [-o OUT]";
  }

  @Override
  public String examples() {
    return """
        bitloom convert --release 14 app.bc -o app.14.bc
        bitloom convert --release 7 build/ -o old/ --report report.jsonl
        bitloom convert --release 16 --typed-pointers -S kernel.bc
        """;
  }

  @Override
  public List<Option> options() {
    List<Option> options =
        new ArrayList<>(
            Batch.writingOptions(
                TARGET,
                STRICT,
                LOSSY,
                TYPED_POINTERS,
                SOURCE,
                SummaryOptions.ADD,
                SummaryOptions.DROP,
                Batch.TEXT));
    options.addAll(TargetOptions.OPTIONS);
    return options;
  }

  @Override
  public int run(Arguments arguments, Console console) throws IOException {
    Release target = arguments.release(TARGET);
    if (target == null) {
      throw new UsageException("convert needs --release N, the LLVM release to convert to");
    }
    Conversion conversion = Conversion.to(target);
    if (arguments.has(TYPED_POINTERS)) {
      if (!Feature.TYPED_POINTERS.isIn(target)) {
        throw new UsageException(Feature.TYPED_POINTERS.whyNot(target));
      }
      conversion = conversion.withTypedPointers();
    }
    if (arguments.has(STRICT) && arguments.has(LOSSY)) {
      throw new UsageException("give --strict or --allow-lossy, not both");
    }
    if (arguments.has(STRICT)) {
      conversion = conversion.strict();
    } else if (arguments.has(LOSSY)) {
      conversion = conversion.allowingLossy();
    }
    Job job =
        SummaryOptions.applied(arguments, Job.create()).withRelease(arguments.release(SOURCE));
    // The triple says which back end to convert for; the rest is what that one is to find.
    job =
        TargetOptions.withLayoutAndFlags(
            arguments, TargetOptions.withTriple(arguments, job).withConversion(conversion));
    return new Batch(arguments, console, Batch.format(arguments), job)
        .run(Planner.Default.STANDARD_OUTPUT);
  }
}
