package dev.bitloom.cli.internal.command;

import dev.bitloom.api.internal.Visible;
import dev.bitloom.cli.internal.console.Arguments;
import dev.bitloom.cli.internal.console.Colour;
import dev.bitloom.cli.internal.console.Console;
import dev.bitloom.cli.internal.console.ExitStatus;
import dev.bitloom.fuzz.Refinement;
import dev.bitloom.fuzz.Verdict;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.Release;
import java.io.IOException;
import java.util.List;
import org.apache.commons.cli.Option;
import org.jspecify.annotations.Nullable;

/** {@code bitloom check}. */
final class CheckCommand extends PairCommand {
  private static final Option INPUTS =
      Arguments.valued(
          "inputs",
          "N",
          "try N inputs on each function (default " + Refinement.DEFAULT_INPUTS + ")");
  private static final Option SEED = Arguments.valued("seed", "S", "pick other inputs (default 0)");

  @Override
  public String examples() {
    return """
        bitloom check before.ll after.ll     # exit status 1 if it finds a miscompile
        bitloom opt -O1 app.bc | bitloom check app.bc -
        """;
  }

  @Override
  List<Option> ownOptions() {
    return List.of(INPUTS, SEED);
  }

  @Override
  @Nullable IrModule read(String input, @Nullable Release release, Console console)
      throws IOException {
    return ValidModules.read(input, release, console);
  }

  @Override
  Comparison comparison(Arguments arguments, Console console) {
    int inputs = (int) arguments.number(INPUTS, 1, Integer.MAX_VALUE, Refinement.DEFAULT_INPUTS);
    long seed = arguments.number(SEED, 0, Long.MAX_VALUE, 0);
    return (first, second) -> report(Refinement.check(first, second, inputs, seed), console);
  }

  @Override
  int troubleStatus() {
    return ExitStatus.FAILED;
  }

  private static int report(List<Verdict> verdicts, Console console) throws IOException {
    int differing = 0;
    int unjudged = 0;
    boolean doubts = false;
    for (Verdict verdict : verdicts) {
      if (verdict.outcome() == Verdict.Outcome.DIFFERS) {
        differing++;
        console.println(Visible.line(verdict.toString()), Colour.RED);
      } else if (verdict.outcome() != Verdict.Outcome.AGREES) {
        doubts |= verdict.outcome() == Verdict.Outcome.DOUBTFUL;
        unjudged++;
        console.println(Visible.line(verdict.toString()));
      }
    }
    console.println(
        "functions: "
            + (verdicts.size() - differing - unjudged)
            + " agree, "
            + differing
            + " differ, "
            + unjudged
            + " not judged");
    return differing > 0
        ? ExitStatus.FAILED
        : doubts || unjudged == verdicts.size() ? ExitStatus.UNDECIDED : ExitStatus.OK;
  }
}
