package dev.bitloom.api;

import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.Release;
import dev.bitloom.passes.Conversion;
import dev.bitloom.passes.Pipeline;
import dev.bitloom.passes.PipelineOptions;
import java.io.IOException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * All the work on one input: read, verify, transform, verify again, write. Whatever goes wrong ends
 * up in the {@link Report}, and leaves no output. A job is immutable, and may run on many threads.
 *
 * <p>Passes, conversions and transforms are steps, which run in the order in which they were added.
 *
 * <p>An archive, or a file of several modules, is written as bitcode with each module replaced.
 *
 * <pre>{@code
 * Job job = Job.create().withPasses("instcombine");
 * Report report = job.run("app", Input.of(in), Format.BITCODE, Output.to(out));
 * }</pre>
 */
public final class Job {
  final @Nullable Release release;
  final boolean verifies;
  final @Nullable Transform transform;
  final int threads;
  final boolean keepsUseListOrder;
  final boolean keepsObjects;

  /** Null if each module keeps what it came with. */
  final @Nullable Boolean writesSummary;

  private Job(
      @Nullable Release release,
      boolean verifies,
      @Nullable Transform transform,
      int threads,
      boolean keepsUseListOrder,
      boolean keepsObjects,
      @Nullable Boolean writesSummary) {
    this.writesSummary = writesSummary;
    this.keepsObjects = keepsObjects;
    this.release = release;
    this.verifies = verifies;
    this.transform = transform;
    this.threads = threads;
    this.keepsUseListOrder = keepsUseListOrder;
  }

  /** A job that verifies its input and changes nothing, on the calling thread. */
  public static Job create() {
    return new Job(null, true, null, 1, false, false, null);
  }

  /** Takes inputs as this release; with null, each as the one that it says or seems to be. */
  public Job withRelease(@Nullable Release forced) {
    return new Job(
        forced, verifies, transform, threads, keepsUseListOrder, keepsObjects, writesSummary);
  }

  /** Turns the verifier off or on, before the first step and after the last. */
  public Job withVerifier(boolean on) {
    return new Job(release, on, transform, threads, keepsUseListOrder, keepsObjects, writesSummary);
  }

  /** Carries bitcode's use-list order over to bitcode. Any step makes it stale, and drops it. */
  public Job withUseListOrder(boolean keep) {
    return new Job(release, verifies, transform, threads, keep, keepsObjects, writesSummary);
  }

  /**
   * Writes an object file with its bitcode replaced, in place of the bitcode alone. A job always
   * does so when its output replaces its input, or is a file named as objects are.
   */
  public Job withObjectsKept(boolean keep) {
    return new Job(release, verifies, transform, threads, keepsUseListOrder, keep, writesSummary);
  }

  /** Writes every module with a ThinLTO or LTO summary, or none; not only those that had one. */
  public Job withSummary(boolean wanted) {
    return new Job(release, verifies, transform, threads, keepsUseListOrder, keepsObjects, wanted);
  }

  /** Adds a step of your own. */
  public Job withTransform(Transform step) {
    return running(
        (module, count, notes) -> Bitloom.withUniqueNames(step.apply(module, count, notes)));
  }

  private Job running(Transform step) {
    Transform steps = transform == null ? step : new Sequence(transform, step);
    return new Job(
        release, verifies, steps, threads, keepsUseListOrder, keepsObjects, writesSummary);
  }

  /**
   * Adds passes as a step, written as for {@code opt -passes=}.
   *
   * @throws IllegalArgumentException if the text is malformed or names an unknown pass
   */
  public Job withPasses(String passes) {
    return withPasses(Pipeline.parse(passes), PipelineOptions.DEFAULT);
  }

  /** Adds a pipeline as a step. It runs on the job's threads, whatever the options say. */
  public Job withPasses(Pipeline pipeline, PipelineOptions options) {
    if (pipeline.onlyVerifies()) {
      return withVerifier(true);
    }
    return running(
        new Transform() {
          @Override
          public IrModule apply(IrModule module, int count, Consumer<String> notes) {
            pipeline.run(module, options.withThreads(count), notes);
            return module;
          }
        });
  }

  /** Adds a conversion to another release as a step. */
  public Job withConversion(Conversion conversion) {
    return running(
        (module, count, notes) -> {
          conversion.run(module, notes);
          return module;
        });
  }

  /** Lets one input use this many threads. The output does not depend on it. */
  public Job withThreads(int count) {
    if (count < 1) {
      throw new IllegalArgumentException("a job needs a thread, not " + count);
    }
    return new Job(
        release, verifies, transform, count, keepsUseListOrder, keepsObjects, writesSummary);
  }

  /** Does everything but write. {@code name} is for the report. */
  public Report run(String name, Input input) {
    return execute(name, input, Format.BITCODE, null);
  }

  /** Does everything. {@code name} is for the report, and the ModuleID comment of text. */
  public Report run(String name, Input input, Format format, Output output) {
    return execute(name, input, format, output);
  }

  private Report execute(String name, Input input, Format format, @Nullable Output output) {
    Report report = new Report(name);
    long start = System.nanoTime();
    try {
      new JobRun(this, report).run(input, format, output);
    } catch (JobRun.Refusal refusal) {
      report.fail(refusal.status, refusal.problems);
    } catch (IOException
        | RuntimeException
        | VirtualMachineError
        | LinkageError
        | AssertionError e) {
      report.fail(e);
    }
    report.nanoseconds = System.nanoTime() - start;
    return report;
  }

  private record Sequence(Transform first, Transform second) implements Transform {
    @Override
    public IrModule apply(IrModule module, int threads, Consumer<String> notes) {
      return second.apply(first.apply(module, threads, notes), threads, notes);
    }
  }
}
