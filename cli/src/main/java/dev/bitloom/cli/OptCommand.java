package dev.bitloom.cli;

import dev.bitloom.api.Format;
import dev.bitloom.api.Job;
import java.io.IOException;
import java.util.List;
import org.apache.commons.cli.Option;

/** {@code bitloom opt}. */
final class OptCommand implements Command {
  private static final Option NO_OUTPUT = Arguments.flag("disable-output", "write nothing");
  private static final Option PASSES = Arguments.valued("passes", "LIST", "the passes to run");

  @Override
  public String synopsis() {
    return "[-passes=LIST | -O1] [OPTIONS] IN... [-o OUT]";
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
    return Batch.writingOptions(PASSES, Batch.TEXT, NO_OUTPUT, Arguments.RELEASE);
  }

  @Override
  public int run(Arguments arguments, Console console) throws IOException {
    if (arguments.has(PASSES) && !"verify".equals(arguments.value(PASSES))) {
      throw new UsageException("no pass can be run yet");
    }
    Job job = Job.create().withRelease(arguments.release(Arguments.RELEASE));
    Format format = arguments.has(NO_OUTPUT) ? null : Batch.format(arguments);
    return new Batch(arguments, console, format, job).run(Planner.Default.STANDARD_OUTPUT);
  }
}
