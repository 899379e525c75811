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
  /** A function that the first module defines, and the second's definition of that name if any. */
  public record Pair(String name, IrFunction first, @Nullable IrFunction second) {}

  /** The steps that one function may take for each input that is asked for, on average. */
  private static final int STEPS_PER_INPUT = 2_000;

  private final IrModule before;
  private final IrModule after;
  private final Map<String, GlobalValue> originals;
  private final Map<String, GlobalValue> rewritten;
  private final GlobalPlaces places;
  private final Baselines baselines;
  private final int placement;
  private final int inputs;
  private final long seed;

  public Comparison(IrModule before, IrModule after, int inputs, long seed, Baselines baselines) {
    this.before = before;
    this.after = after;
    this.originals = GlobalPlaces.byName(before);
    this.rewritten = GlobalPlaces.byName(after, originals);
    this.places = new GlobalPlaces(List.of(originals, rewritten));
    this.baselines = baselines;
    this.placement = baselines.placement(originals.values().stream().map(places::of).toList());
    this.inputs = inputs;
    this.seed = seed;
  }

  /** Whether a function soon runs to its end on one of a few inputs. */
  public static boolean canFinish(IrFunction function, int inputs) {
    Samples samples = Samples.of(function);
    Setting setting = new Setting(function.module(), 1, new GlobalPlaces());
    for (int i = 0; i < inputs; i++) {
      Trace trace = baseline(function, i, false, samples, setting).trace();
      if (trace.isComplete() || trace.steps() > STEPS_PER_INPUT) {
        return trace.steps() <= STEPS_PER_INPUT;
      }
    }
    return false;
  }

  /** The functions to compare, in the order of the first module. */
  public List<Pair> pairs() {
    List<Pair> pairs = new ArrayList<>();
    originals.forEach(
        (name, global) -> {
          if (global instanceof IrFunction first && !first.isDeclaration()) {
            pairs.add(
                new Pair(
                    name,
                    first,
                    rewritten.get(name) instanceof IrFunction second && !second.isDeclaration()
                        ? second
                        : null));
          }
        });
    return pairs;
  }

  public Verdict verdict(Pair pair) {
    IrFunction second = pair.second();
    if (second == null) {
      return pair.first().linkage().isDiscardable() || pair.first().name().isEmpty()
          ? unjudged(pair.name(), "the second module does not define it")
          : new Verdict(
              pair.name(),
              Verdict.Outcome.DIFFERS,
              "because the second module does not define it, though others may call it");
    }
    try {
      if (!lanes(pair.first()).equals(lanes(second))) {
        return new Verdict(
            pair.name(),
            pair.first().linkage().isLocal() ? Verdict.Outcome.UNJUDGED : Verdict.Outcome.DOUBTFUL,
            "its two signatures differ");
      }
      Verdict verdict = sample(pair.name(), pair.first(), second);
      return verdict.outcome() == Verdict.Outcome.DIFFERS
              && new CallSites(before).constrain(pair.first(), second)
          ? unjudged(pair.name(), "it may have been fitted to its callers, which speak for it")
          : verdict;
    } catch (Stop stop) {
      return unjudged(pair.name(), stop.reason());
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
    Samples ofFirst = Samples.of(first);
    Samples ofBoth = Samples.of(first, second);
    Setting[] firstSettings = settings(before, first);
    Setting[] secondSettings = settings(after, first);
    SplittableRandom seeds = new SplittableRandom(seed + name.hashCode());
    Verdict doubtful = null;
    String obstacle = "";
    int judged = 0;
    long budget = (long) inputs * STEPS_PER_INPUT;
    for (int i = 0; i < inputs && budget > 0; i++) {
      long input = seeds.nextLong();
      boolean tame = i >= 8 && 4 * judged < i;
      Setting setting = firstSettings[i % 2];
      // Most inputs owe nothing to the second function, so that their first runs can be shared.
      Baselines.Baseline original =
          i % 8 < 6
              ? baselines.get(
                  placement,
                  first,
                  input,
                  tame,
                  () -> baseline(first, input, tame, ofFirst, setting))
              : baseline(first, input, tame, ofBoth, setting);
      Trace expected = original.trace();
      Choices choices = new Choices(seeds.split());
      Trace actual =
          expected.events().isEmpty()
              ? expected
              : new Run(second, original.run().world, secondSettings[i % 2], choices).execute();
      budget -= expected.steps() + actual.steps();
      String difference = expected.difference(actual);
      String doubt = expected.doubt() != null ? expected.doubt() : actual.doubt();
      if (difference != null) {
        String example = describe(first, original.run()) + difference;
        if (doubt == null) {
          return new Verdict(name, Verdict.Outcome.DIFFERS, example);
        }
        doubtful =
            doubtful != null
                ? doubtful
                : new Verdict(name, Verdict.Outcome.DOUBTFUL, doubt + "; " + example);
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

  private static Baselines.Baseline baseline(
      IrFunction function, long input, boolean tame, Samples samples, Setting setting) {
    Run run =
        new Run(
            function,
            new World(input, tame, samples, setting.shapes(), function),
            setting,
            new Choices(null));
    return new Baselines.Baseline(run, run.execute());
  }

  /** Settings for two values of vscale that the function allows. */
  private Setting[] settings(IrModule module, IrFunction function) {
    long range = function.attributes().function().number(AttributeKind.VSCALE_RANGE);
    int least = (int) Math.max(1, Math.min(range >>> Integer.SIZE, 1 << 16));
    return new Setting[] {
      new Setting(module, least, places),
      new Setting(module, (int) range == least ? least : 2 * least, places)
    };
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
