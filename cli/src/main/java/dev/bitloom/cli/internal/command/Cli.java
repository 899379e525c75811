package dev.bitloom.cli.internal.command;

import dev.bitloom.cli.internal.console.Arguments;
import dev.bitloom.cli.internal.console.Caller;
import dev.bitloom.cli.internal.console.Console;
import dev.bitloom.cli.internal.console.ExitStatus;
import dev.bitloom.cli.internal.console.UsageException;
import dev.bitloom.cli.internal.server.PersistentWorker;
import dev.bitloom.ir.Release;
import java.io.IOException;
import java.util.List;
import org.apache.commons.cli.Option;

/** Picks the command, runs it, and turns whatever goes wrong into a message and a status. */
public final class Cli {
  private Cli() {}

  public static int run(List<String> words, Console console) {
    String helpCommand = "bitloom --help";
    try {
      if (words.isEmpty()) {
        console.remark(Help.overview());
        return ExitStatus.USAGE;
      }
      if (words.get(words.size() - 1).equals(PersistentWorker.FLAG)) {
        Caller.current().requireOwnProcess();
        new PersistentWorker(Cli::run, words.subList(0, words.size() - 1), console).serve();
        return ExitStatus.OK;
      }
      String first = words.get(0);
      List<String> rest = words.subList(1, words.size());
      if (List.of("--version", "-version", "version").contains(first)) {
        return show(version(), console);
      }
      if (List.of("--help", "-help", "-h", "help").contains(first)) {
        return rest.isEmpty()
            ? show(Help.overview(), console)
            : run(Commands.named(rest.get(0)), List.of("--help"), console);
      }
      Commands row = Commands.named(first);
      helpCommand = "bitloom " + row.word() + " --help";
      return run(row, rest, console);
    } catch (UsageException e) {
      console.error("bitloom", String.valueOf(e.getMessage()));
      console.remark("Try '" + helpCommand + "'.");
      return ExitStatus.USAGE;
    } catch (IOException | RuntimeException | VirtualMachineError e) {
      if (console.isPipeClosed()) {
        return ExitStatus.OK;
      }
      console.stopped("bitloom", e);
      return ExitStatus.FAILED;
    }
  }

  private static int run(Commands row, List<String> words, Console console) throws IOException {
    Command command = row.create();
    List<Option> options = Help.allOptions(command);
    Arguments arguments = Arguments.parse(options, words);
    if (arguments.has(Help.HELP)) {
      return show(Help.of(row, command, options), console);
    }
    if (arguments.has(Help.VERSION)) {
      return show(version(), console);
    }
    if (!row.canBeServed(arguments)) {
      Caller.current().requireOwnProcess();
    }
    Caller.current().expectFiles(arguments.operands());
    console.showStackTraces(arguments.has(Help.STACK_TRACE));
    int status = command.run(arguments, console);
    // A command that has failed to write has said so.
    if (status == ExitStatus.OK || !console.hasOutputFailed()) {
      console.out().flush();
    }
    return status;
  }

  private static int show(String text, Console console) throws IOException {
    console.println(text);
    console.out().flush();
    return ExitStatus.OK;
  }

  private static String version() {
    String releases = Release.OLDEST + " to " + Release.NEWEST.number();
    String version = Cli.class.getPackage().getImplementationVersion();
    return "bitloom " + (version == null ? "unpackaged" : version) + " (" + releases + ")";
  }
}
