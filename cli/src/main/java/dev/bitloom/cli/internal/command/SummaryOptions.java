package dev.bitloom.cli.internal.command;

import dev.bitloom.api.Job;
import dev.bitloom.cli.internal.console.Arguments;
import dev.bitloom.cli.internal.console.UsageException;
import org.apache.commons.cli.Option;

/** The options that add or drop a ThinLTO summary. */
final class SummaryOptions {
  static final Option ADD =
      Arguments.flag("module-summary", "write a ThinLTO summary, even if the input had none");
  static final Option DROP = Arguments.flag("drop-summary", "write no ThinLTO or LTO summary");

  private SummaryOptions() {}

  static Job applied(Arguments arguments, Job job) {
    if (arguments.has(ADD) && arguments.has(DROP)) {
      throw new UsageException("give --module-summary or --drop-summary, not both");
    }
    return arguments.has(ADD) || arguments.has(DROP) ? job.withSummary(arguments.has(ADD)) : job;
  }
}
