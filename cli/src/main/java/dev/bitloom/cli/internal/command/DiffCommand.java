package dev.bitloom.cli.internal.command;

import dev.bitloom.api.Bitloom;
import dev.bitloom.api.internal.Visible;
import dev.bitloom.api.internal.inspect.ModuleDiff;
import dev.bitloom.cli.internal.console.Arguments;
import dev.bitloom.cli.internal.console.Colour;
import dev.bitloom.cli.internal.console.Console;
import dev.bitloom.cli.internal.console.ExitStatus;
import dev.bitloom.ir.IrException;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.Release;
import java.io.IOException;
import java.util.List;
import org.apache.commons.cli.Option;
import org.jspecify.annotations.Nullable;

/** {@code bitloom diff}. */
final class DiffCommand implements Command {
  private static final Option QUIET = Arguments.flag("q", "quiet", "give only the exit status");

  @Override
  public String examples() {
    return """
        bitloom diff before.bc after.bc      # exit status 0 if they are the same
        bitloom opt -O1 app.ll | bitloom diff app.ll -
        """;
  }

  @Override
  public String synopsis() {
    return "[OPTIONS] A B";
  }

  @Override
  public List<Option> options() {
    return List.of(Arguments.RELEASE, QUIET);
  }

  @Override
  public int run(Arguments arguments, Console console) throws IOException {
    List<String> inputs = arguments.twoInputs();
    Release release = arguments.release(Arguments.RELEASE);
    IrModule first = read(inputs.get(0), release, console);
    IrModule second = first == null ? null : read(inputs.get(1), release, console);
    if (first == null || second == null) {
      return ExitStatus.USAGE;
    }
    return report(ModuleDiff.between(first, second), arguments, console)
        ? ExitStatus.OK
        : ExitStatus.FAILED;
  }

  private static @Nullable IrModule read(String input, @Nullable Release release, Console console)
      throws IOException {
    try {
      return Bitloom.read(console.input(input).read(), release);
    } catch (IrException | IOException e) {
      console.failure(input, e);
      return null;
    }
  }

  /** Returns whether there are no differences. */
  private static boolean report(List<String> differences, Arguments arguments, Console console)
      throws IOException {
    List<String> inputs = arguments.twoInputs();
    if (!differences.isEmpty() && !arguments.has(QUIET)) {
      console.println("--- " + Visible.line(Console.title(inputs.get(0))));
      console.println("+++ " + Visible.line(Console.title(inputs.get(1))));
      for (String line : differences) {
        console.println(line, colour(line));
      }
    }
    return differences.isEmpty();
  }

  private static Colour colour(String line) {
    return switch (line.charAt(0)) {
      case '-' -> Colour.RED;
      case '+' -> Colour.GREEN;
      case '@' -> Colour.CYAN;
      default -> Colour.PLAIN;
    };
  }
}
