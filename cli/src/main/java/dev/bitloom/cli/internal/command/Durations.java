package dev.bitloom.cli.internal.command;

import dev.bitloom.cli.internal.console.Arguments;
import dev.bitloom.cli.internal.console.UsageException;
import java.time.Duration;
import org.apache.commons.cli.Option;

/** Options whose value is a length of time. */
final class Durations {
  private static final Duration DEFAULT_TIMEOUT = Duration.ofMinutes(1);

  static final Option TIMEOUT =
      Arguments.valued(
          "timeout",
          "T",
          "give up on one test of one module after T (default "
              + DEFAULT_TIMEOUT.toSeconds()
              + "s)");

  private Durations() {}

  static Duration timeout(Arguments arguments) {
    return of(arguments, TIMEOUT, DEFAULT_TIMEOUT);
  }

  /** A whole number of seconds, or of the unit ms, s, m or h that follows it. */
  static Duration of(Arguments arguments, Option option, Duration otherwise) {
    String value = arguments.value(option);
    if (value == null) {
      return otherwise;
    }
    if (!value.matches("[1-9][0-9]{0,8}(ms|[smh])?")) {
      throw new UsageException(
          Arguments.name(option) + " takes a time such as 90s, 20m or 2h, not '" + value + "'");
    }
    long number = Long.parseLong(value.replaceAll("[smh]", ""));
    return value.endsWith("ms")
        ? Duration.ofMillis(number)
        : Duration.ofSeconds(number * (value.endsWith("h") ? 3600 : value.endsWith("m") ? 60 : 1));
  }
}
