package dev.bitloom.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.DefaultParser;
import org.apache.commons.cli.Options;
import org.apache.commons.cli.ParseException;
import org.openjdk.jmh.runner.RunnerException;

/** Gets the inputs, measures both sides, and prints one table in Markdown. */
public final class Bench {
  private static final String USAGE =
      """
      Usage: bench/run [--only REGEX] [--rounds N] [--llvm DIR]

        --only REGEX  the rows whose "kind inputs step" it finds, as in 'warm libclc read|tiny', in
                      place of the manual's. The kinds are warm, cold, served and code; . finds all
        --rounds N    report the best of N rounds (default 3)
        --llvm DIR    where LLVM 22 is installed (default /usr/lib/llvm-22)
      """;

  private Bench() {}

  public static void main(String[] arguments) throws IOException, RunnerException {
    CommandLine line;
    Plan plan;
    try {
      line = new DefaultParser().parse(options(), arguments);
      plan =
          new Plan(
              line.getOptionValue("only", Plan.USUAL_ROWS),
              Integer.parseInt(line.getOptionValue("rounds", "3")));
    } catch (ParseException | IllegalArgumentException e) {
      System.err.print("bench: " + e.getMessage() + "\n" + USAGE);
      System.exit(2);
      return;
    }
    if (line.hasOption("help")) {
      System.out.print(USAGE);
      return;
    }
    Path root = Path.of(System.getProperty("bitloom.root", "")).toAbsolutePath();
    WorkFolder work =
        new WorkFolder(
            root.resolve("bench/target/work"),
            Path.of(line.getOptionValue("llvm", "/usr/lib/llvm-22")));
    Inputs inputs = new Inputs(work, root);
    List<Row> rows = new ArrayList<>();
    for (Corpus corpus : Corpus.values()) {
      rows.addAll(Warm.measure(plan, corpus, inputs, work));
    }
    Launcher launcher = new Launcher(work, root.resolve("bitloom"));
    rows.addAll(new Commands(plan, work, launcher).measure(inputs));
    rows.addAll(new GeneratedCode(work, launcher::optimize).measure(plan));
    System.out.print(Row.table(rows));
  }

  private static Options options() {
    return new Options()
        .addOption(null, "only", true, "")
        .addOption(null, "rounds", true, "")
        .addOption(null, "llvm", true, "")
        .addOption("h", "help", false, "");
  }
}
