package dev.bitloom.fuzz.internal.run;

import dev.bitloom.fuzz.Verdict;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.GlobalValue;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.internal.text.print.IrPrinter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** Compares the functions of two modules on sampled inputs. */
public final class Comparison {
  /** The steps that one function may take for each input that is asked for, on average. */
  private static final int STEPS_PER_INPUT = 2_000;

  private final IrModule before;
  private final IrModule after;
  private final GlobalPlaces places;
  private final int inputs;
  private final long seed;

  public Comparison(IrModule before, IrModule after, int inputs, long seed) {
    this.before = before;
    this.after = after;
    this.places = new GlobalPlaces(before, after);
    this.inputs = inputs;
    this.seed = seed;
  }

  /** A verdict for each function that the first module defines. */
  public List<Verdict> verdicts() {
    Map<String, GlobalValue> rewritten = GlobalPlaces.byName(after);
    List<Verdict> verdicts = new ArrayList<>();
    GlobalPlaces.byName(before)
        .forEach(
            (name, global) -> {
              if (global instanceof IrFunction function && !function.isDeclaration()) {
                verdicts.add(verdict(name, function, rewritten.get(name)));
              }
            });
    return verdicts;
  }

  private Verdict verdict(String name, IrFunction first, @Nullable GlobalValue namesake) {
    if (!(namesake instanceof IrFunction second) || second.isDeclaration()) {
      return unjudged(name, "the second module does not define it");
    }
    try {
      if (!lanes(first).equals(lanes(second))) {
        return unjudged(name, "its two signatures differ");
      }
      return sample(name, first, second);
    } catch (Stop stop) {
      return unjudged(name, stop.reason());
    }
  }

  private static Verdict unjudged(String name, String reason) {
    return new Verdict(name, Verdict.Outcome.UNJUDGED, reason);
  }

  /** The widths of the lanes of the result and of each parameter; the same for any pointee. */
  private static List<List<Integer>> lanes(IrFunction function) {
    Shapes shapes = new Shapes(function.module().dataLayout(), 1);
    List<List<Integer>> widths = new ArrayList<>();
    for (int i = 0; i < function.functionType().partCount(); i++) {
      widths.add(
          shapes.leaves(function.functionType().part(i)).stream().map(shapes::width).toList());
    }
    return widths;
  }

  private Verdict sample(String name, IrFunction first, IrFunction second) {
    Samples samples = new Samples();
    samples.learn(first);
    samples.learn(second);
    int[] vscales = vscales(first);
    Shapes[] firstShapes = {
      new Shapes(before.dataLayout(), vscales[0]), new Shapes(before.dataLayout(), vscales[1])
    };
    Shapes[] secondShapes = {
      new Shapes(after.dataLayout(), vscales[0]), new Shapes(after.dataLayout(), vscales[1])
    };
    SplittableRandom seeds = new SplittableRandom(seed + name.hashCode());
    Verdict doubtful = null;
    String obstacle = "";
    int judged = 0;
    long budget = (long) inputs * STEPS_PER_INPUT;
    for (int i = 0; i < inputs && budget > 0; i++) {
      World world = new World(seeds.nextLong(), samples, firstShapes[i % 2], first);
      Run original = new Run(first, world, firstShapes[i % 2], places, new Choices(null));
      Trace expected = original.execute();
      Trace actual =
          expected.events().isEmpty()
              ? expected
              : new Run(second, world, secondShapes[i % 2], places, new Choices(seeds.split()))
                  .execute();
      budget -= expected.steps() + actual.steps();
      String difference = expected.difference(actual);
      String doubt = expected.doubt() != null ? expected.doubt() : actual.doubt();
      if (difference != null) {
        String example = describe(first, original) + difference;
        if (doubt == null) {
          return new Verdict(name, Verdict.Outcome.DIFFERS, example);
        }
        doubtful = doubtful != null ? doubtful : unjudged(name, doubt + "; " + example);
      } else if (expected.isComplete() && actual.isComplete()) {
        judged++;
      } else {
        obstacle = expected.isComplete() ? "in the second, " + actual.reason() : expected.reason();
      }
    }
    return doubtful != null
        ? doubtful
        : judged == 0
            ? unjudged(name, obstacle)
            : new Verdict(name, Verdict.Outcome.AGREES, "on " + judged + " inputs");
  }

  /** Two values of vscale that the function allows. */
  private static int[] vscales(IrFunction function) {
    long range = function.attributes().function().number(AttributeKind.VSCALE_RANGE);
    int least = (int) Math.max(1, Math.min(range >>> Integer.SIZE, 1 << 16));
    return new int[] {least, (int) range == least ? least : 2 * least};
  }

  private static String describe(IrFunction function, Run run) {
    IrPrinter printer = IrPrinter.isolated(function.module());
    Lane[][] arguments = run.arguments();
    List<String> texts = new ArrayList<>();
    for (int i = 0; i < arguments.length; i++) {
      texts.add(
          printer.operand(function.argument(i))
              + " = "
              + Spelling.value(function.argument(i).type(), arguments[i]));
    }
    return texts.isEmpty() ? "" : "with " + String.join(", ", texts) + ": ";
  }
}
