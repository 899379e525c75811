package dev.bitloom.cli.internal.command;

import dev.bitloom.cli.internal.console.Arguments;
import dev.bitloom.cli.internal.console.Console;
import dev.bitloom.cli.internal.console.ExitStatus;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.Release;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.cli.Option;
import org.jspecify.annotations.Nullable;

/** A command that compares two modules, and fails if they differ. */
abstract class PairCommand implements Command {
  /** What is done with the two modules. */
  interface Comparison {
    /** Returns an {@link ExitStatus}. */
    int compare(IrModule first, IrModule second) throws IOException;
  }

  /** The exit status when an input cannot be used. */
  abstract int troubleStatus();

  abstract List<Option> ownOptions();

  /** The module that a word names; null, after saying why, if it cannot be used. */
  abstract @Nullable IrModule read(String input, @Nullable Release release, Console console)
      throws IOException;

  /** Takes in the options, so that a wrong one is refused before any input is read. */
  abstract Comparison comparison(Arguments arguments, Console console);

  @Override
  public final String synopsis() {
    return "[OPTIONS] A B";
  }

  @Override
  public final List<Option> options() {
    List<Option> options = new ArrayList<>(List.of(Arguments.RELEASE));
    options.addAll(ownOptions());
    return options;
  }

  @Override
  public final int run(Arguments arguments, Console console) throws IOException {
    Comparison comparison = comparison(arguments, console);
    List<String> inputs = arguments.twoInputs();
    Release release = arguments.release(Arguments.RELEASE);
    IrModule first = read(inputs.get(0), release, console);
    IrModule second = first == null ? null : read(inputs.get(1), release, console);
    return first == null || second == null ? troubleStatus() : comparison.compare(first, second);
  }
}
