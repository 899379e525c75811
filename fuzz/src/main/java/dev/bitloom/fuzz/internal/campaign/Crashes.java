package dev.bitloom.fuzz.internal.campaign;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Tells a tool's failures apart by what is particular to each, and not by the banner that all have.
 */
final class Crashes {
  private static final Pattern ASSERTION =
      Pattern.compile("([\\w.]+):\\d+: .*Assertion [`'](.*)' failed");
  private static final Pattern PLACE =
      Pattern.compile("(UNREACHABLE executed|panicked) at '?(?:\\S*/)?([\\w.]+:\\d+)");
  private static final Pattern UNSELECTED =
      Pattern.compile("(?m)^LLVM ERROR: (Cannot select): .*?= (?:\\w+::)?(\\w+)");
  private static final Pattern FATAL = Pattern.compile("(?m)^LLVM ERROR: (.*)");
  private static final Pattern PASS = Pattern.compile("Running pass ['\"]([^'\"<(]+)");

  /** With or without a symbolizer. */
  private static final Pattern FRAME =
      Pattern.compile("(?m)^ *#?\\d+ +(?:\\S+ +)?0x\\p{XDigit}+ +(?:in )?([A-Za-z_][^(<\\s]*)");

  private static final Pattern HANDLER =
      Pattern.compile(
          "llvm::sys::.*|.*(SignalHandler|raise|abort|pthread_kill|restore_rt|sigaction|report_fatal_error|assert_fail).*");
  private static final int FRAMES = 2;
  private static final int SHOWN_LINES = 24;

  private Crashes() {}

  static Failure of(String step, Tool.Result result) {
    String signature = signature(result.complaint());
    return new Failure(
        signature.isEmpty()
            ? step
                + " exits with status "
                + result.status()
                + ": "
                + Failure.gist(result.complaint())
            : step + " crashes: " + signature,
        result.complaint().lines().limit(SHOWN_LINES).collect(Collectors.joining("\n")));
  }

  /** Empty if this does not look like a crash. */
  static String signature(String complaint) {
    for (Pattern exact : List.of(ASSERTION, PLACE, UNSELECTED)) {
      Matcher found = exact.matcher(complaint);
      if (found.find()) {
        return found.group(1) + ": " + found.group(2);
      }
    }
    String pass =
        PASS.matcher(complaint)
            .results()
            .reduce((outer, inner) -> inner)
            .map(found -> " (" + found.group(1).strip() + ")")
            .orElse("");
    Matcher fatal = FATAL.matcher(complaint);
    if (fatal.find()) {
      return Failure.gist(fatal.group(1)) + pass;
    }
    String frames =
        FRAME
            .matcher(complaint)
            .results()
            .map(frame -> frame.group(1))
            .filter(HANDLER.asMatchPredicate().negate())
            .distinct()
            .limit(FRAMES)
            .collect(Collectors.joining(" from "));
    return frames.isEmpty() ? pass.strip() : frames;
  }
}
