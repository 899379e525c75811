package dev.bitloom.spark.internal;

import dev.bitloom.api.Format;
import dev.bitloom.api.internal.Visible;
import dev.bitloom.ir.IrException;
import dev.bitloom.ir.Release;
import java.io.IOException;
import java.util.List;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.DefaultParser;
import org.apache.commons.cli.Options;
import org.apache.commons.cli.ParseException;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;

/** What {@code spark-submit} runs. Its arguments are spelled as the command's are. */
public final class Main {
  private static final String USAGE =
      """
      Usage: spark-submit JAR opt [-passes=LIST | -O1 | -O2 | -Os | -Oz] [-S] IN -o OUT [--report FILE]
             spark-submit JAR convert --release N [--strict | --allow-lossy]
                                      [--typed-pointers] [-S] IN -o OUT [--report FILE]""";

  private static final List<String> LEVELS = List.of("O1", "O2", "Os", "Oz");

  private Main() {}

  public static void main(String[] arguments) throws IOException {
    FolderJob job;
    try {
      job = parse(List.of(arguments));
    } catch (ParseException e) {
      System.err.println("bitloom: error: " + Visible.line(String.valueOf(e.getMessage())));
      System.err.println(USAGE);
      System.exit(2);
      return;
    }
    SparkConf settings = new SparkConf().setIfMissing("spark.app.name", "bitloom");
    FolderJob.Tally tally;
    try (JavaSparkContext spark = new JavaSparkContext(settings)) {
      tally = job.run(spark);
    }
    System.err.println("bitloom: " + tally.files() + " files, " + tally.failures() + " failed");
    if (tally.failures() > 0) {
      System.exit(1);
    }
  }

  static FolderJob parse(List<String> words) throws ParseException {
    String command = words.isEmpty() ? "" : words.get(0);
    CommandLine line =
        DefaultParser.builder()
            .setAllowPartialMatching(false)
            .setStripLeadingAndTrailingQuotes(false)
            .get()
            .parse(options(command), words.stream().skip(1).toArray(String[]::new));
    if (line.getArgList().size() != 1) {
      throw new ParseException("expected one input folder, not " + line.getArgList().size());
    }
    try {
      Recipe recipe = command.equals("opt") ? optimization(line) : conversion(line);
      return new FolderJob(
          recipe.withFormat(line.hasOption("S") ? Format.TEXT : Format.BITCODE),
          line.getArgList().get(0),
          line.getOptionValue("o"),
          line.getOptionValue("report"));
    } catch (IllegalArgumentException | IrException e) {
      throw new ParseException(e.getMessage());
    }
  }

  private static Options options(String command) throws ParseException {
    Options options =
        new Options()
            .addRequiredOption("o", "output", true, "")
            .addOption("S", "")
            .addOption(null, "report", true, "");
    return switch (command) {
      case "opt" -> {
        LEVELS.forEach(level -> options.addOption(level, ""));
        yield options.addOption(null, "passes", true, "");
      }
      case "convert" ->
          options
              .addRequiredOption(null, "release", true, "")
              .addOption(null, "strict", false, "")
              .addOption(null, "allow-lossy", false, "")
              .addOption(null, "typed-pointers", false, "");
      default -> throw new ParseException("the first argument must be opt or convert");
    };
  }

  private static Recipe optimization(CommandLine line) throws ParseException {
    String[] passes = line.getOptionValues("passes");
    List<String> levels = LEVELS.stream().filter(line::hasOption).toList();
    if (levels.size() + (passes == null ? 0 : 1) > 1) {
      throw new ParseException("give one level or -passes, not several");
    }
    if (passes == null) {
      return Recipe.optimize(levels.isEmpty() ? "verify" : "default<" + levels.get(0) + ">");
    }
    return Recipe.optimize(String.join(",", passes));
  }

  private static Recipe conversion(CommandLine line) throws ParseException {
    String release = line.getOptionValue("release");
    if (!release.matches("[0-9]{1,9}")) {
      throw new ParseException("--release takes a number, not '" + release + "'");
    }
    if (line.hasOption("strict") && line.hasOption("allow-lossy")) {
      throw new ParseException("give --strict or --allow-lossy, not both");
    }
    return Recipe.convert(
        Release.of(Integer.parseInt(release)),
        line.hasOption("strict"),
        line.hasOption("allow-lossy"),
        line.hasOption("typed-pointers"));
  }
}
