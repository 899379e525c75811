package dev.bitloom.cli;

import dev.bitloom.api.internal.Visible;
import dev.bitloom.fuzz.Refinement;
import dev.bitloom.fuzz.Verdict;
import dev.bitloom.ir.IrModule;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.cli.Option;

/** {@code bitloom check}. */
final class CheckCommand implements Command {
  private static final Option INPUTS =
      Arguments.valued(
          "inputs",
          "N",
          "try N inputs on each function (default " + Refinement.DEFAULT_INPUTS + ")");
  private static final Option SEED = Arguments.valued("seed", "S", "pick other inputs (default 0)");

  @Override
  public String synopsis() {
    return "[OPTIONS] A B";
  }

  @Override
  public String examples() {
    return """
        bitloom check before.ll after.ll     # exit status 1 if it finds a miscompile
        bitloom opt -O1 app.bc | bitloom check app.bc -
        """;
  }

  @Override
  public List<Option> options() {
    return List.of(Arguments.RELEASE, INPUTS, SEED);
  }

  @Override
  public int run(Arguments arguments, Console console) throws IOException {
    int inputs = (int) arguments.number(INPUTS, 1, Integer.MAX_VALUE, Refinement.DEFAULT_INPUTS);
    long seed = arguments.number(SEED, 0, Long.MAX_VALUE, 0);
    List<IrModule> modules = new ArrayList<>();
    for (String input : arguments.twoInputs()) {
      IrModule module = ValidModules.read(input, arguments.release(Arguments.RELEASE), console);
      if (module == null) {
        return ExitStatus.FAILED;
      }
      modules.add(module);
    }
    int differing = 0;
    int unjudged = 0;
    List<Verdict> verdicts = Refinement.check(modules.get(0), modules.get(1), inputs, seed);
    for (Verdict verdict : verdicts) {
      if (verdict.outcome() == Verdict.Outcome.DIFFERS) {
        differing++;
        console.println(Visible.line(verdict.toString()), Colour.RED);
      } else if (verdict.outcome() == Verdict.Outcome.UNJUDGED) {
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
    return differing == 0 ? ExitStatus.OK : ExitStatus.FAILED;
  }
}
