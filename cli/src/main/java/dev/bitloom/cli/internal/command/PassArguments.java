package dev.bitloom.cli.internal.command;

import dev.bitloom.cli.internal.console.Arguments;
import dev.bitloom.cli.internal.console.Console;
import dev.bitloom.cli.internal.console.UsageException;
import dev.bitloom.passes.Pipeline;
import dev.bitloom.passes.PipelineOptions;
import dev.bitloom.passes.PipelineStatistics;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.apache.commons.cli.Option;

/** The options that choose passes and watch them work. */
final class PassArguments {
  private static final Option PASSES =
      Arguments.valued("passes", "LIST", "the passes to run, in opt's syntax");
  private static final Option LEVEL =
      Arguments.valued(
          "O",
          null,
          "LEVEL",
          "run a default pipeline: 1 (quick), 2, 3 (as 2), s or z (small); 0 runs nothing");
  static final Option REMARKS =
      Arguments.flag("remarks", "say what was inlined, hoisted and unrolled, and why not");
  static final Option REMARKS_JSON =
      Arguments.flag("remarks-json", "the same, as a line of JSON for each remark");
  private static final Option PUBLIC_LIST =
      Arguments.valued(
          "internalize-public-api-list", "NAMES", "the globals that internalize leaves visible");
  private static final Option PUBLIC_FILE =
      Arguments.valued(
          "internalize-public-api-file", "FILE", "the same, from a file with a name on each line");
  private static final Option FORCE =
      Arguments.valued("force-attribute", "[FUNCTION:]ATTRIBUTE", "what forceattrs adds");
  private static final Option FORCE_REMOVE =
      Arguments.valued("force-remove-attribute", "[FUNCTION:]ATTRIBUTE", "what forceattrs removes");
  private static final Option VERIFY_EACH = Arguments.flag("verify-each", "verify after each pass");
  private static final Option PRINT_AFTER =
      Arguments.valued("print-after", "PASS", "show the module after this pass");
  private static final Option TIME =
      Arguments.flag("time-passes", "show the time that each pass took");
  private static final Option STATS = Arguments.flag("stats", "count what each rule did");
  private static final Option TRACE =
      Arguments.flag("trace", "show each rewrite, with its rule's name, file and line");
  private static final Option DISABLE_RULE =
      Arguments.valued("disable-rule", "NAME", "never apply this rule");
  private static final Option BISECT_LIMIT =
      Arguments.valued("bisect-limit", "N", "apply only the first N rewrites in each module");

  static final List<Option> CHOICES = List.of(PASSES, LEVEL);
  static final List<Option> DIAGNOSTICS =
      List.of(
          PUBLIC_LIST,
          PUBLIC_FILE,
          FORCE,
          FORCE_REMOVE,
          REMARKS,
          REMARKS_JSON,
          VERIFY_EACH,
          PRINT_AFTER,
          TIME,
          STATS,
          TRACE,
          DISABLE_RULE,
          BISECT_LIMIT);

  private PassArguments() {}

  /** The pipeline that {@link #CHOICES} ask for; with none of them, {@code verify}. */
  static Pipeline pipeline(Arguments arguments) {
    String level = arguments.value(LEVEL);
    if (level != null && arguments.has(PASSES)) {
      throw new UsageException("give -O" + level + " or -passes, not both");
    }
    if (level != null && !level.matches("[0-3sz]")) {
      throw new UsageException(
          "bitloom has no -O" + level + "; the levels are 0, 1, 2, 3, s and z");
    }
    String passes =
        level != null ? "default<O" + level + ">" : String.join(",", arguments.values(PASSES));
    try {
      return Pipeline.parse(passes.isEmpty() ? "verify" : passes);
    } catch (IllegalArgumentException e) {
      throw new UsageException(String.valueOf(e.getMessage()));
    }
  }

  /** What each pass does, by name. */
  static Map<String, String> passes() {
    try {
      return Pipeline.passes();
    } catch (IllegalArgumentException e) {
      throw new UsageException(String.valueOf(e.getMessage()));
    }
  }

  /** What {@link #DIAGNOSTICS} ask for. */
  static PipelineOptions options(Arguments arguments) {
    PipelineOptions options =
        PipelineOptions.DEFAULT
            .withVerifyEach(arguments.has(VERIFY_EACH))
            .withTrace(arguments.has(TRACE))
            .withRewriteLimit(arguments.number(BISECT_LIMIT, 0, Long.MAX_VALUE, Long.MAX_VALUE));
    if (arguments.has(STATS) || arguments.has(TIME)) {
      options = options.withStatistics(new PipelineStatistics());
    }
    try {
      if (arguments.has(PRINT_AFTER)) {
        options = options.withPrintAfter(names(arguments, PRINT_AFTER));
      }
      Set<String> visible = names(arguments, PUBLIC_LIST);
      for (String file : arguments.values(PUBLIC_FILE)) {
        visible.addAll(Arguments.wordsIn(file));
      }
      List<String> forced = new ArrayList<>();
      for (Option option : List.of(FORCE_REMOVE, FORCE)) {
        for (String change : arguments.values(option)) {
          forced.add((option == FORCE ? "+" : "-") + change);
        }
      }
      return options
          .withPublicNames(visible)
          .withForcedAttributes(forced)
          .withDisabledRules(names(arguments, DISABLE_RULE));
    } catch (IllegalArgumentException e) {
      throw new UsageException(String.valueOf(e.getMessage()));
    }
  }

  /** An option that takes names may be repeated, or list them with commas. */
  private static Set<String> names(Arguments arguments, Option option) {
    Set<String> names = new LinkedHashSet<>();
    for (String value : arguments.values(option)) {
      names.addAll(List.of(value.split(",")));
    }
    return names;
  }

  static void showStatistics(Arguments arguments, PipelineOptions options, Console console) {
    PipelineStatistics statistics = options.statistics();
    if (statistics != null && arguments.has(STATS)) {
      showRules(statistics, console);
    }
    if (statistics != null && arguments.has(TIME)) {
      show("ms", "pass", statistics.nanoseconds(), 1_000_000, console);
    }
  }

  private static void showRules(PipelineStatistics statistics, Console console) {
    Set<String> proved = statistics.proved();
    Map<String, Long> rows = new LinkedHashMap<>();
    long all = 0;
    long byProved = 0;
    for (Map.Entry<String, Long> rule : statistics.counts().entrySet()) {
      boolean isProved = proved.contains(rule.getKey());
      rows.put(rule.getKey() + (isProved ? " (proved)" : ""), rule.getValue());
      all += rule.getValue();
      byProved += isProved ? rule.getValue() : 0;
    }
    show("count", "rule", rows, 1, console);
    if (all > 0) {
      // Rounded down, so that 100% means all.
      console.remark(
          "proved rules made "
              + byProved
              + " of "
              + all
              + " rewrites ("
              + 100 * byProved / all
              + "%)");
    }
  }

  private static void show(
      String unitName, String subject, Map<String, Long> amounts, long unit, Console console) {
    List<Map.Entry<String, Long>> rows = new ArrayList<>(amounts.entrySet());
    rows.sort(Map.Entry.<String, Long>comparingByValue().reversed());
    console.remark(String.format(Locale.ROOT, "%10s  %s", unitName, subject));
    for (Map.Entry<String, Long> row : rows) {
      console.remark(String.format(Locale.ROOT, "%10d  %s", row.getValue() / unit, row.getKey()));
    }
  }
}
