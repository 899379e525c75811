package dev.bitloom.cli.internal.console;

import dev.bitloom.api.internal.IoErrors;
import dev.bitloom.api.internal.ShellWords;
import dev.bitloom.ir.Release;
import dev.bitloom.ir.internal.Suggestions;
import dev.bitloom.passes.Pipeline;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.DefaultParser;
import org.apache.commons.cli.MissingArgumentException;
import org.apache.commons.cli.Option;
import org.apache.commons.cli.Options;
import org.apache.commons.cli.ParseException;
import org.apache.commons.cli.UnrecognizedOptionException;
import org.jspecify.annotations.Nullable;

/** A parsed command line. As in LLVM's tools, a long option may have one dash or two. */
public final class Arguments {
  /** Stands for standard input or output. */
  public static final String STANDARD_STREAM = "-";

  public static final Option RELEASE =
      valued("release", "N", "take the input as LLVM release N, whatever it says");
  public static final Option JSON = flag("json", "write JSON");

  private final CommandLine line;

  private Arguments(CommandLine line) {
    this.line = line;
  }

  public static Option flag(String word, String description) {
    return flag(null, word, description);
  }

  public static Option flag(@Nullable String letter, @Nullable String word, String description) {
    return new Option(letter, word, false, description);
  }

  public static Option valued(String word, String valueName, String description) {
    return valued(null, word, valueName, description);
  }

  public static Option valued(
      @Nullable String letter, @Nullable String word, String valueName, String description) {
    Option option = new Option(letter, word, true, description);
    option.setArgName(valueName);
    return option;
  }

  public static Arguments parse(List<Option> known, List<String> words) {
    Options options = new Options();
    for (Option option : known) {
      options.addOption(option);
    }
    DefaultParser parser =
        DefaultParser.builder()
            .setAllowPartialMatching(false)
            .setStripLeadingAndTrailingQuotes(false)
            .get();
    try {
      return new Arguments(parser.parse(options, withResponseFiles(words).toArray(new String[0])));
    } catch (UnrecognizedOptionException e) {
      throw unknown(e.getOption(), known);
    } catch (MissingArgumentException e) {
      throw new UsageException(name(e.getOption()) + " needs a value");
    } catch (ParseException e) {
      throw new UsageException(String.valueOf(e.getMessage()));
    }
  }

  private static UsageException unknown(String word, List<Option> known) {
    String given = word.split("=", 2)[0];
    List<String> names = new ArrayList<>();
    for (Option option : known) {
      names.add(name(option));
    }
    if (names.contains(given) || names.contains("-" + given)) {
      return new UsageException(given + " takes no value");
    }
    if (names.contains("--passes") && (given.equals("-p") || isPass(given))) {
      String passes = given.equals("-p") ? "LIST" : withoutDashes(given);
      return new UsageException("unknown option '" + given + "'; write -passes=" + passes);
    }
    String hint = given.length() > 2 ? Suggestions.didYouMean(given, names) : "";
    return new UsageException("unknown option '" + given + "'" + hint);
  }

  /** Up to LLVM 15, {@code opt} took each pass as an option. */
  private static boolean isPass(String option) {
    try {
      Pipeline.parse(withoutDashes(option));
      return true;
    } catch (IllegalArgumentException e) {
      return false;
    }
  }

  private static String withoutDashes(String option) {
    return option.substring(option.startsWith("--") ? 2 : 1);
  }

  public static String name(Option option) {
    return option.hasLongOpt() ? "--" + option.getLongOpt() : "-" + option.getOpt();
  }

  public static Path path(String word) {
    try {
      if (word.isEmpty()) {
        throw new UsageException("a file's name is empty");
      }
      Path path = Caller.current().path(word);
      // Java has put this mark in place of the bytes that it could not decode.
      if (word.indexOf('\uFFFD') >= 0 && !Files.exists(path)) {
        throw new UsageException("'" + word + "' is not valid in this locale's encoding");
      }
      return path;
    } catch (InvalidPathException e) {
      throw new UsageException("'" + word + "' cannot name a file here: " + e.getReason());
    }
  }

  public boolean has(Option option) {
    return line.hasOption(option);
  }

  /** The last value given. */
  public @Nullable String value(Option option) {
    List<String> values = values(option);
    return values.isEmpty() ? null : values.get(values.size() - 1);
  }

  public List<String> values(Option option) {
    String[] values = line.getOptionValues(option);
    return values == null ? List.of() : List.of(values);
  }

  public long number(Option option, long least, long most, long otherwise) {
    String value = value(option);
    if (value == null) {
      return otherwise;
    }
    try {
      long number = Long.parseLong(value);
      if (number >= least && number <= most) {
        return number;
      }
    } catch (NumberFormatException e) {
      // Reported below, like a number out of range.
    }
    String range = most >= Integer.MAX_VALUE ? least + " up" : least + " to " + most;
    throw new UsageException(
        name(option) + " takes a number from " + range + ", not '" + value + "'");
  }

  public @Nullable Release release(Option option) {
    return has(option)
        ? Release.of((int) number(option, Release.OLDEST.number(), Release.NEWEST.number(), 0))
        : null;
  }

  /** The words that are not options. */
  public List<String> operands() {
    return line.getArgList();
  }

  public String onlyInput(Console console) {
    if (operands().size() > 1) {
      throw new UsageException("expected one input, not " + operands().size());
    }
    return inputs(console).get(0);
  }

  public List<String> twoInputs() {
    if (operands().size() != 2) {
      throw new UsageException("expected two inputs, not " + operands().size());
    }
    if (operands().equals(List.of(STANDARD_STREAM, STANDARD_STREAM))) {
      throw new UsageException("only one of the inputs can be standard input");
    }
    return operands();
  }

  /** The operands, or standard input if there are none. */
  public List<String> inputs(Console console) {
    if (operands().isEmpty() && console.isInputTerminal()) {
      throw new UsageException("no input; name a file, or - to type it");
    }
    return operands().isEmpty() ? List.of(STANDARD_STREAM) : operands();
  }

  /**
   * Puts the words of a file in place of {@code @FILE}. As in LLVM, one that does not exist stays.
   */
  private static List<String> withResponseFiles(List<String> words) {
    List<String> all = new ArrayList<>();
    for (String word : words) {
      if (word.length() < 2
          || word.charAt(0) != '@'
          || !Files.isRegularFile(path(word.substring(1)))) {
        all.add(word);
        continue;
      }
      all.addAll(wordsIn(word.substring(1)));
    }
    return all;
  }

  /** The words in a text file, as a shell would split them. */
  public static List<String> wordsIn(String file) {
    try {
      return ShellWords.split(textOf(file));
    } catch (IllegalArgumentException e) {
      throw new UsageException(file + ": " + e.getMessage());
    }
  }

  /** The lines of a text file, but for blank ones and those that start with {@code #}. */
  public static List<String> linesIn(String file) {
    return textOf(file)
        .lines()
        .map(String::strip)
        .filter(line -> !line.isEmpty() && !line.startsWith("#"))
        .toList();
  }

  private static String textOf(String file) {
    try {
      return Files.readString(path(file)).replaceFirst("^\uFEFF", "");
    } catch (CharacterCodingException e) {
      throw new UsageException(file + ": it is not UTF-8 text");
    } catch (IOException e) {
      throw new UsageException(file + ": " + IoErrors.describe(e));
    }
  }

  /** An option with a few values, which its help and the shell's completion list. */
  public static Option choice(String word, String description, String... values) {
    return valued(word, String.join("|", values), description);
  }

  /** The values that an option made by {@link #choice} may have; none for any other. */
  public static List<String> choices(Option option) {
    String name = option.getArgName();
    return name != null && name.contains("|") ? List.of(name.split("\\|")) : List.of();
  }

  /** The value of an option made by {@link #choice}. */
  public String chosen(Option option, String otherwise) {
    String value = value(option);
    if (value != null && !choices(option).contains(value)) {
      throw new UsageException(
          name(option) + " is '" + String.join("' or '", choices(option)) + "'");
    }
    return value == null ? otherwise : value;
  }
}
