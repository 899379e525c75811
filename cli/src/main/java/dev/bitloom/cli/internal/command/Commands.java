package dev.bitloom.cli.internal.command;

import dev.bitloom.cli.internal.console.Arguments;
import dev.bitloom.cli.internal.console.UsageException;
import dev.bitloom.ir.internal.Suggestions;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Every subcommand. A command's class is loaded only when it runs. */
public enum Commands {
  OPT("run passes over bitcode or text"),
  AS("assemble text to bitcode"),
  DIS("print bitcode as text, or a function as a graph"),
  CONVERT("rewrite bitcode or text for another LLVM release"),
  LINK("link modules into one"),
  VERIFY("say what is wrong with a module, and where"),
  EXTRACT("take bitcode out of archives and objects, or functions out of a module"),
  NM("list the symbols of modules"),
  DUMP("show a file's blocks and records, and where its bytes go"),
  INFO("show a module's producer, release, target and symbols"),
  DIFF("show what differs between two modules"),
  CHECK("look for an input on which one module does not refine another"),
  FUZZ("generate or mutate modules, and test a tool or passes on them"),
  REDUCE("shrink a module while a script finds it interesting"),
  RULES("list instcombine's rules"),
  SERVER("keep a warm JVM that runs later calls"),
  COMPLETION("write a completion script for bash and zsh");

  private final String summary;

  Commands(String summary) {
    this.summary = summary;
  }

  public Command create() {
    return switch (this) {
      case OPT -> new OptCommand();
      case AS -> new AsCommand();
      case DIS -> new DisCommand();
      case CONVERT -> new ConvertCommand();
      case LINK -> new LinkCommand();
      case NM -> new NmCommand();
      case VERIFY -> new VerifyCommand();
      case EXTRACT -> new ExtractCommand();
      case DUMP -> new DumpCommand();
      case INFO -> new InfoCommand();
      case DIFF -> new DiffCommand();
      case CHECK -> new CheckCommand();
      case FUZZ -> new FuzzCommand();
      case REDUCE -> new ReduceCommand();
      case RULES -> new RulesCommand();
      case SERVER -> new ServerCommand();
      case COMPLETION -> new CompletionCommand();
    };
  }

  /** A server runs no other program and no native solver, and its stack is not the caller's. */
  boolean canBeServed(Arguments arguments) {
    return !arguments.has(Help.STACK_TRACE)
        && switch (this) {
          case OPT -> !arguments.has(Checker.PROVE) && !arguments.has(Checker.TIMEOUT);
          case AS, DIS, CONVERT, LINK, VERIFY, EXTRACT, NM, DUMP, INFO, DIFF, RULES, COMPLETION ->
              true;
          case CHECK, FUZZ, REDUCE, SERVER -> false;
        };
  }

  public static Commands named(String word) {
    List<String> words = new ArrayList<>();
    for (Commands command : values()) {
      if (command.word().equals(word)) {
        return command;
      }
      words.add(command.word());
    }
    if (word.startsWith("-") || word.endsWith(".bc") || word.endsWith(".ll")) {
      throw new UsageException(
          "a command, such as 'opt' or 'dis', must come before '" + word + "'");
    }
    String bare = word.startsWith("llvm-") ? word.substring("llvm-".length()) : word;
    throw new UsageException(
        "unknown command '" + word + "'" + Suggestions.didYouMean(bare, words));
  }

  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }

  String summary() {
    return summary;
  }
}
