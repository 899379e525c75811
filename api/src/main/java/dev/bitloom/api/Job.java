package dev.bitloom.api;

import dev.bitloom.api.internal.Loaded;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.Release;
import dev.bitloom.passes.Pipeline;
import dev.bitloom.passes.PipelineOptions;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * All the work on one input: read, verify, transform, verify again, write. Whatever goes wrong ends
 * up in the {@link Report}, and leaves no output. A job is immutable, and may run on many threads.
 *
 * <pre>{@code
 * Job job = Job.create().withPasses("instcombine");
 * Report report = job.run("app", Input.of(in), Format.BITCODE, Output.to(out));
 * }</pre>
 */
public final class Job {
  private final @Nullable Release release;
  private final boolean verifies;
  private final @Nullable Transform transform;
  private final int threads;

  private Job(
      @Nullable Release release, boolean verifies, @Nullable Transform transform, int threads) {
    this.release = release;
    this.verifies = verifies;
    this.transform = transform;
    this.threads = threads;
  }

  /** A job that verifies its input and changes nothing, on the calling thread. */
  public static Job create() {
    return new Job(null, true, null, 1);
  }

  /** Takes inputs as this release; with null, each as the one that it says or seems to be. */
  public Job withRelease(@Nullable Release forced) {
    return new Job(forced, verifies, transform, threads);
  }

  public Job withVerifier(boolean on) {
    return new Job(release, on, transform, threads);
  }

  /** Replaces the transform. */
  public Job withTransform(Transform step) {
    return new Job(release, verifies, step, threads);
  }

  /**
   * Makes passes the transform, written as for {@code opt -passes=}.
   *
   * @throws IllegalArgumentException if the text is malformed or names an unknown pass
   */
  public Job withPasses(String passes) {
    return withPasses(Pipeline.parse(passes), PipelineOptions.DEFAULT);
  }

  /** Makes a pipeline the transform. It runs on the job's threads, whatever the options say. */
  public Job withPasses(Pipeline pipeline, PipelineOptions options) {
    if (pipeline.onlyVerifies()) {
      return new Job(release, true, null, threads);
    }
    return withTransform(
        new Transform() {
          @Override
          public IrModule apply(IrModule module, int count, Consumer<String> notes) {
            pipeline.run(module, options.withThreads(count), notes);
            return module;
          }
        });
  }

  /** Lets one input use this many threads. The output does not depend on it. */
  public Job withThreads(int count) {
    if (count < 1) {
      throw new IllegalArgumentException("a job needs a thread, not " + count);
    }
    return new Job(release, verifies, transform, count);
  }

  /** Does everything but write. {@code name} is for the report. */
  public Report run(String name, Input input) {
    return execute(name, input, Format.BITCODE, null);
  }

  /** Does everything. {@code name} is for the report. */
  public Report run(String name, Input input, Format format, Output output) {
    return execute(name, input, format, output);
  }

  private Report execute(String name, Input input, Format format, @Nullable Output output) {
    Report report = new Report(name);
    long start = System.nanoTime();
    try {
      process(input, format, output, report);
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

  /** A method of its own, so that the module is garbage by the time that a failure is handled. */
  private void process(Input input, Format format, @Nullable Output output, Report report)
      throws IOException {
    Consumer<String> notes =
        new Consumer<>() {
          @Override
          public void accept(String note) {
            report.notes.add(note);
          }
        };
    IrModule module = read(input, report, notes);
    Verdict before = verify(module);
    if (!before.errors().isEmpty()) {
      report.fail(Status.INVALID, before.errors());
      return;
    }
    for (Problem fault : before.debugFaults()) {
      notes.accept("broken debug info, which LLVM would drop: " + fault);
    }
    if (transform != null) {
      module = transform.apply(module, threads, notes);
      report.instructionsAfter = instructionCount(module);
      List<Problem> damage = damage(before, verify(module));
      if (!damage.isEmpty()) {
        report.fail(Status.INTERNAL_ERROR, damage);
        return;
      }
    }
    if (output != null) {
      report.outputBytes = write(module, format, output);
    }
  }

  private IrModule read(Input input, Report report, Consumer<String> notes) throws IOException {
    byte[] bytes = input.read();
    report.inputBytes = bytes.length;
    Loaded loaded = Loaded.open(bytes, release, notes);
    IrModule module = loaded.module();
    report.release = module.release();
    loaded.finish(threads, notes);
    report.dropped = loaded.droppedBlocks();
    for (IrFunction function : module.functions()) {
      report.functions += function.isDeclaration() ? 0 : 1;
    }
    report.instructionsBefore = instructionCount(module);
    report.instructionsAfter = report.instructionsBefore;
    return module;
  }

  private Verdict verify(IrModule module) {
    return verifies ? Verdict.of(module, threads) : Verdict.CLEAN;
  }

  /** What the transform broke. */
  private static List<Problem> damage(Verdict before, Verdict after) {
    List<Problem> problems = new ArrayList<>(after.errors());
    if (before.debugFaults().isEmpty()) {
      problems.addAll(after.debugFaults());
    }
    List<Problem> blamed = new ArrayList<>();
    for (Problem problem : problems) {
      blamed.add(
          new Problem(
              problem.location(), "internal error: the result is not valid: " + problem.reason()));
    }
    return blamed;
  }

  private static long instructionCount(IrModule module) {
    long count = 0;
    for (IrFunction function : module.functions()) {
      count += function.instructionCount();
    }
    return count;
  }

  private long write(IrModule module, Format format, Output output) throws IOException {
    long[] written = {0};
    output.write(
        new Output.Contents() {
          @Override
          public void writeTo(OutputStream stream) throws IOException {
            CountingStream counter = new CountingStream(stream);
            Bitloom.write(module, format, counter, threads);
            written[0] = counter.count;
          }
        });
    return written[0];
  }

  private static final class CountingStream extends FilterOutputStream {
    private long count;

    CountingStream(OutputStream stream) {
      super(stream);
    }

    @Override
    public void write(int value) throws IOException {
      out.write(value);
      count++;
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      out.write(bytes, offset, length);
      count += length;
    }
  }
}
