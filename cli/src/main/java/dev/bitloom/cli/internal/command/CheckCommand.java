package dev.bitloom.cli.internal.command;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.EnumMultiset;
import com.google.common.collect.Multiset;
import dev.bitloom.api.Format;
import dev.bitloom.api.internal.Json;
import dev.bitloom.api.internal.Visible;
import dev.bitloom.cli.internal.batch.Batch;
import dev.bitloom.cli.internal.batch.Planner;
import dev.bitloom.cli.internal.batch.Task;
import dev.bitloom.cli.internal.command.Checker.Outcome;
import dev.bitloom.cli.internal.command.Checker.Row;
import dev.bitloom.cli.internal.console.Arguments;
import dev.bitloom.cli.internal.console.Colour;
import dev.bitloom.cli.internal.console.Console;
import dev.bitloom.cli.internal.console.ExitStatus;
import dev.bitloom.cli.internal.console.UsageException;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.Release;
import dev.bitloom.ir.internal.Parallel;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.apache.commons.cli.Option;
import org.jspecify.annotations.Nullable;

/** {@code bitloom check}. */
final class CheckCommand implements Command {
  /** Two modules, and the name that the pair has within two folders. */
  private record Pair(String name, String first, String second) {}

  private final Multiset<Outcome> counts = EnumMultiset.create(Outcome.class);
  private boolean hadTrouble;

  @Override
  public String synopsis() {
    return "[OPTIONS] A B";
  }

  @Override
  public String examples() {
    return """
        bitloom check before.ll after.ll     # exit status 1 if it finds a miscompile
        bitloom opt -O1 app.bc | bitloom check app.bc -
        bitloom check --prove --function main before.ll after.ll
        bitloom check --json build/ optimized/
        """;
  }

  @Override
  public List<Option> options() {
    return List.of(
        Checker.PROVE,
        Checker.TIMEOUT,
        Checker.FUNCTION,
        Checker.INPUTS,
        Checker.SEED,
        Checker.NO_POISON,
        Arguments.JSON,
        Arguments.RELEASE,
        Batch.JOBS);
  }

  @Override
  public int run(Arguments arguments, Console console) throws IOException {
    Checker checker = new Checker(arguments);
    Release release = arguments.release(Arguments.RELEASE);
    Parallel.forEach(
        pairs(arguments.twoInputs(), console),
        Batch.threads(arguments),
        pair -> check(pair, checker, release, arguments.has(Arguments.JSON), console));
    if (counts.isEmpty() && !hadTrouble && arguments.has(Checker.FUNCTION)) {
      throw new UsageException(
          "no function of that name is defined in '" + arguments.twoInputs().get(0) + "'");
    }
    if (!arguments.has(Arguments.JSON) && !(hadTrouble && counts.isEmpty())) {
      console.println(checker.proves() ? proofSummary() : sampleSummary());
    }
    if (hadTrouble || counts.contains(Outcome.DIFFERS)) {
      return ExitStatus.FAILED;
    }
    return counts.contains(Outcome.DOUBTFUL)
            || counts.contains(Outcome.UNDECIDED)
            || counts.count(Outcome.UNJUDGED) == counts.size()
        ? ExitStatus.UNDECIDED
        : ExitStatus.OK;
  }

  /** A folder's files are paired by their names in it, whatever their formats. */
  private static List<Pair> pairs(List<String> inputs, Console console) throws IOException {
    List<Boolean> areFolders =
        inputs.stream().map(input -> Files.isDirectory(Arguments.path(input))).distinct().toList();
    if (areFolders.size() > 1) {
      throw new UsageException("give two files or two folders");
    } else if (!areFolders.get(0)) {
      return List.of(new Pair("", inputs.get(0), inputs.get(1)));
    }
    List<Pair> pairs = new ArrayList<>();
    for (Task task : Planner.inputsOnly(inputs.subList(0, 1), console)) {
      Path relative = Arguments.path(inputs.get(0)).relativize(requireNonNull(task.source()));
      String twin = Arguments.path(inputs.get(1)).resolve(relative).toString();
      String second =
          Stream.concat(
                  Stream.of(twin),
                  Arrays.stream(Format.values())
                      .map(format -> twin.replaceFirst("\\.\\w+$", format.extension())))
              .filter(name -> Files.exists(Path.of(name)))
              .findFirst()
              .orElse(twin);
      pairs.add(new Pair(relative.toString(), task.source().toString(), second));
    }
    pairs.sort(Comparator.comparing(Pair::name));
    return pairs;
  }

  private void check(
      Pair pair, Checker checker, @Nullable Release release, boolean asJson, Console console) {
    try {
      IrModule first = ValidModules.read(pair.first, release, console);
      IrModule second = first == null ? null : ValidModules.read(pair.second, release, console);
      List<Row> rows = first == null || second == null ? List.of() : checker.check(first, second);
      synchronized (this) {
        hadTrouble |= second == null;
        for (Row row : rows) {
          counts.add(row.outcome());
          String line = Visible.line((pair.name.isEmpty() ? "" : pair.name + ": ") + row.line());
          console.println(
              asJson ? toJson(pair, row) : line,
              row.outcome() == Outcome.DIFFERS && !asJson ? Colour.RED : Colour.PLAIN);
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String toJson(Pair pair, Row row) {
    return new Json()
        .add("file", pair.name.isEmpty() ? pair.first : pair.name)
        .add("function", row.function())
        .add("outcome", row.outcome().name().toLowerCase(Locale.ROOT))
        .add("detail", row.detail())
        .add("judged", row.judged())
        .add("tried", row.tried())
        .toString();
  }

  private String sampleSummary() {
    return "functions: "
        + counts.count(Outcome.AGREES)
        + " agree, "
        + counts.count(Outcome.DIFFERS)
        + " differ, "
        + (counts.count(Outcome.UNJUDGED) + counts.count(Outcome.DOUBTFUL))
        + " not judged";
  }

  private String proofSummary() {
    return counts.count(Outcome.PROVED)
        + " proved, "
        + (counts.contains(Outcome.BOUNDED)
            ? counts.count(Outcome.BOUNDED) + " up to a bound, "
            : "")
        + counts.count(Outcome.DIFFERS)
        + " differ"
        + (counts.contains(Outcome.UNDECIDED)
            ? ", " + counts.count(Outcome.UNDECIDED) + " undecided"
            : "");
  }
}
