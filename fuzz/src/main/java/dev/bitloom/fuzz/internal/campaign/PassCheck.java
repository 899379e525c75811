package dev.bitloom.fuzz.internal.campaign;

import dev.bitloom.ir.IrModule;
import dev.bitloom.passes.Pipeline;
import dev.bitloom.passes.PipelineOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** {@link Rewriting} by our own passes, which can say which pass or rule is to blame. */
public final class PassCheck extends Rewriting {
  private final Pipeline pipeline;

  public PassCheck(Pipeline pipeline) {
    super(running(pipeline, PipelineOptions.DEFAULT));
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

  private boolean fails(IrModule module, String passes, PipelineOptions options) {
    return run(module, running(Pipeline.parse(passes), options), verdict -> {}) != null;
  }

  /** Finds the first pass after which the check fails, and then the first rewrite. */
  @Override
  public String blame(IrModule module, Failure failure) {
    if (failure.cause().contains(" throws ")) {
      return failure.cause();
    }
    List<String> passes = List.of(pipeline.toString().split(",", -1));
    int count = 1;
    while (count < passes.size()
        && !fails(module, String.join(",", passes.subList(0, count)), PipelineOptions.DEFAULT)) {
      count++;
    }
    String prefix = String.join(",", passes.subList(0, count));
    List<String> rules = new ArrayList<>();
    fails(
        module,
        prefix,
        PipelineOptions.DEFAULT
            .withTrace(true)
            .withLog(
                text ->
                    text.lines()
                        .filter(line -> line.startsWith("#"))
                        .forEach(line -> rules.add(line.split(" ", -1)[1]))));
    int sound = -1;
    int broken = rules.size();
    while (broken - sound > 1) {
      int middle = (sound + broken) / 2;
      if (fails(module, prefix, PipelineOptions.DEFAULT.withRewriteLimit(middle))) {
        broken = middle;
      } else {
        sound = middle;
      }
    }
    String pass = passes.get(count - 1);
    return failure.cause()
        + " ("
        + pass
        + (broken > 0 && pass.startsWith("inst") ? ", " + rules.get(broken - 1) : "")
        + ")";
  }
}
