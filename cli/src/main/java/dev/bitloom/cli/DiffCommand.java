package dev.bitloom.cli;

import dev.bitloom.api.Bitloom;
import dev.bitloom.api.internal.Visible;
import dev.bitloom.api.internal.inspect.ModuleDiff;
import dev.bitloom.ir.IrException;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.Release;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.cli.Option;

/** {@code bitloom diff}. */
final class DiffCommand implements Command {
  private static final Option QUIET = Arguments.flag("q", "quiet", "give only the exit status");

  @Override
  public String synopsis() {
    return "[OPTIONS] A B";
  }

  @Override
  public String examples() {
    return """
        bitloom diff before.bc after.bc      # exit status 0 if they are the same
        bitloom opt -O1 app.ll | bitloom diff app.ll -
        """;
  }

  @Override
  public List<Option> options() {
    return List.of(Arguments.RELEASE, QUIET);
  }

  @Override
  public int run(Arguments arguments, Console console) throws IOException {
    List<String> inputs = arguments.twoInputs();
    Release release = arguments.release(Arguments.RELEASE);
    List<IrModule> modules = new ArrayList<>();
    for (String input : inputs) {
      try {
        modules.add(Bitloom.read(console.input(input).read(), release));
      } catch (IrException | IOException e) {
        return console.failure(input, e);
      }
    }
    List<String> differences = ModuleDiff.between(modules.get(0), modules.get(1));
    if (!differences.isEmpty() && !arguments.has(QUIET)) {
      console.println("--- " + Visible.line(Console.title(inputs.get(0))));
      console.println("+++ " + Visible.line(Console.title(inputs.get(1))));
      for (String line : differences) {
        console.println(line, colour(line));
      }
    }
    return differences.isEmpty() ? ExitStatus.OK : ExitStatus.FAILED;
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
