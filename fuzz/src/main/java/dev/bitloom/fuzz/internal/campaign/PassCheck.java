package dev.bitloom.fuzz.internal.campaign;

import dev.bitloom.ir.IrModule;
import dev.bitloom.passes.Pipeline;
import dev.bitloom.passes.PipelineOptions;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/** {@link Rewriting} by our own passes, which can say which pass or rule is to blame. */
public final class PassCheck extends Rewriting {
  private final Pipeline pipeline;

  public PassCheck(Pipeline pipeline, Judge judge) {
    super(running(pipeline, PipelineOptions.DEFAULT), judge);
    this.pipeline = pipeline;
  }

  private static Consumer<IrModule> running(Pipeline pipeline, PipelineOptions options) {
    return module ->
        pipeline.run(
            module,
            options,
            note -> {
              if (note.contains("bound on work")) {
                throw new IllegalStateException(note);
              }
            });
  }

  private boolean fails(Specimen specimen, String passes, PipelineOptions options) {
    return run(specimen, running(Pipeline.parse(passes), options), false) != null;
  }

  /** Finds the first pass after which the check fails, and then the first rewrite. */
  @Override
  public String blame(Specimen specimen, Failure failure) {
    if (failure.cause().contains(" throws ")) {
      return failure.cause();
    }
    List<String> passes = pipeline.parts().stream().map(Pipeline::toString).toList();
    int count = 1;
    while (count < passes.size()
        && !fails(specimen, String.join(",", passes.subList(0, count)), PipelineOptions.DEFAULT)) {
      count++;
    }
    String prefix = String.join(",", passes.subList(0, count));
    TreeMap<Integer, String> rules = new TreeMap<>();
    fails(
        specimen,
        prefix,
        PipelineOptions.DEFAULT.withTrace(true).withLog(trace -> noteRules(trace, rules)));
    int sound = -1;
    // One past the last traced rewrite stands for all that are not traced.
    int broken = rules.isEmpty() ? 0 : rules.lastKey() + 1;
    while (broken - sound > 1) {
      int middle = (sound + broken) / 2;
      if (fails(specimen, prefix, PipelineOptions.DEFAULT.withRewriteLimit(middle))) {
        broken = middle;
      } else {
        sound = middle;
      }
    }
    String pass = passes.get(count - 1);
    return failure.cause()
        + " ("
        + pass
        + (rules.containsKey(broken) ? ", " + rules.get(broken) : "")
        + ")";
  }

  /** Reads the lines of a trace that start {@code #N rule}. */
  private static void noteRules(String trace, Map<Integer, String> rules) {
    for (String line : trace.lines().filter(line -> line.startsWith("#")).toList()) {
      String[] words = line.split(" ", -1);
      rules.put(Integer.parseInt(words[0].substring(1)), words[1]);
    }
  }
}
