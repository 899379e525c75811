package dev.bitloom.harvest;

import dev.bitloom.api.Bitloom;
import dev.bitloom.ir.IrException;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.DefaultParser;
import org.apache.commons.cli.Options;
import org.apache.commons.cli.ParseException;

/** Reads optimized modules, and prints proved rules that would make them smaller. */
public final class Harvest {
  private static final String USAGE =
      """
      Usage: java -jar harvest.jar [--size N] [--top N] FILE...

        --size N  the most instructions in an expression (default 4)
        --top N   search the N commonest expressions (default 20000)
      """;

  private Harvest() {}

  public static void main(String[] arguments) {
    System.exit(run(arguments, System.out, System.err));
  }

  static int run(String[] arguments, PrintStream out, PrintStream err) {
    CommandLine line;
    Census census;
    int top;
    try {
      line = new DefaultParser().parse(options(), arguments);
      if (line.hasOption("help")) {
        out.print(USAGE);
        return 0;
      }
      census = new Census(positive(line, "size", "4"));
      top = positive(line, "top", "20000");
      if (line.getArgList().isEmpty()) {
        throw new ParseException("no file is given");
      }
    } catch (ParseException e) {
      err.print("harvest: " + e.getMessage() + "\n" + USAGE);
      return 2;
    }
    for (String file : line.getArgList()) {
      try {
        census.add(Bitloom.read(Path.of(file)));
      } catch (IOException | IrException e) {
        err.println("harvest: cannot read " + file + ": " + e);
        return 1;
      }
    }
    try (Judge judge = new Judge()) {
      out.print(new Findings(census, top, judge).toRules());
    }
    return 0;
  }

  private static int positive(CommandLine line, String option, String otherwise)
      throws ParseException {
    String text = line.getOptionValue(option, otherwise);
    if (!text.matches("[1-9][0-9]{0,8}")) {
      throw new ParseException("--" + option + " needs a positive number, not '" + text + "'");
    }
    return Integer.parseInt(text);
  }

  private static Options options() {
    return new Options()
        .addOption(null, "size", true, "")
        .addOption(null, "top", true, "")
        .addOption("h", "help", false, "");
  }
}
