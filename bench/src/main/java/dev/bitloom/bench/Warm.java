package dev.bitloom.bench;

import java.io.IOException;
import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;

/**
 * The warm rows: each step on one thread, in JMH and in LLVM's library. All steps share this JVM,
 * as they do in a user's program, so that none is compiled as if it were the only one.
 */
final class Warm {
  private static final String KIND = "warm";

  /**
   * A step is warm once the JIT compilers are idle for all but this share of a stretch of rounds.
   */
  private static final double BUSY_SHARE = 0.15;

  private static final long STRETCH_MILLIS = 2_000;
  private static final int MAX_STRETCHES = 40;

  /** Code that runs once for each module is compiled late, after a pause. */
  private static final int QUIET_STRETCHES = 2;

  private Warm() {}

  static List<Row> measure(Plan plan, Corpus corpus, Inputs inputs, WorkFolder work)
      throws IOException, RunnerException {
    List<Step> steps =
        Arrays.stream(Step.values())
            .filter(step -> plan.wants(KIND, corpus.title, step.title()))
            .toList();
    if (steps.isEmpty()) {
      return List.of();
    }
    List<Path> files = inputs.of(corpus);
    LlvmSteps llvm = new LlvmSteps(work);
    List<byte[]> modules = new ArrayList<>();
    for (Path file : files) {
      modules.add(Files.readAllBytes(file));
    }
    StepBenchmark.modules = modules;
    List<Row> rows = new ArrayList<>();
    for (Step step : steps) {
      warmUp(step);
      // The two take turns, so that a change in the machine's speed meets both.
      double seconds = Double.POSITIVE_INFINITY;
      double peer = seconds;
      for (int round = 0; round < plan.rounds(); round++) {
        peer = Math.min(peer, llvm.time(step, files));
        seconds = Math.min(seconds, time(step));
      }
      rows.add(
          new Row(
                  KIND,
                  corpus.title,
                  step.title(),
                  Row.Unit.SECONDS,
                  peer,
                  seconds,
                  Double.NaN,
                  (double) StepBenchmark.allocatedInRound,
                  Double.NaN)
              .logged());
    }
    return rows;
  }

  private static void warmUp(Step step) throws RunnerException {
    CompilationMXBean compilers = ManagementFactory.getCompilationMXBean();
    for (int i = 0, quiet = 0; i < MAX_STRETCHES && quiet < QUIET_STRETCHES; i++) {
      long compiledBefore = compilers.getTotalCompilationTime();
      long start = System.nanoTime();
      long millis;
      do {
        time(step);
        millis = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start);
      } while (millis < STRETCH_MILLIS);
      boolean isQuiet = compilers.getTotalCompilationTime() - compiledBefore < BUSY_SHARE * millis;
      quiet = isQuiet ? quiet + 1 : 0;
    }
  }

  /** The seconds for one round over {@link StepBenchmark#modules}. */
  static double time(Step step) throws RunnerException {
    return new Runner(
            new OptionsBuilder()
                .include(StepBenchmark.class.getName())
                .param("step", step.name())
                .mode(Mode.SingleShotTime)
                .timeUnit(TimeUnit.SECONDS)
                .forks(0)
                .warmupIterations(0)
                .measurementIterations(1)
                .measurementBatchSize(StepBenchmark.modules.size())
                .shouldFailOnError(true)
                .verbosity(VerboseMode.SILENT)
                .build())
        .runSingle()
        .getPrimaryResult()
        .getScore();
  }
}
