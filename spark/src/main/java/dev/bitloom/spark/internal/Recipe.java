package dev.bitloom.spark.internal;

import dev.bitloom.api.Format;
import dev.bitloom.api.Input;
import dev.bitloom.api.Job;
import dev.bitloom.api.Output;
import dev.bitloom.api.Report;
import dev.bitloom.ir.Release;
import dev.bitloom.ir.internal.Limits;
import dev.bitloom.passes.Conversion;
import java.io.Serializable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/** A {@link Job} and its output format, in a form that can travel to an executor. */
public final class Recipe implements Serializable {
  private static final long serialVersionUID = 1L;

  private interface JobFactory extends Serializable {
    Job create();
  }

  private final JobFactory factory;
  private final Format format;
  private final transient Job job;

  /** Makes the job at once, so that a mistake is refused on the driver. */
  private Recipe(JobFactory factory, Format format) {
    this.factory = factory;
    this.format = format;
    this.job = factory.create();
  }

  public static Recipe optimize(String passes) {
    return new Recipe(() -> Job.create().withPasses(passes), Format.BITCODE);
  }

  public static Recipe convert(
      Release target, boolean strict, boolean lossy, boolean typedPointers) {
    return new Recipe(
        () -> {
          Conversion conversion = Conversion.to(target);
          conversion = strict ? conversion.strict() : conversion;
          conversion = lossy ? conversion.allowingLossy() : conversion;
          conversion = typedPointers ? conversion.withTypedPointers() : conversion;
          return Job.create().withConversion(conversion);
        },
        Format.BITCODE);
  }

  public Recipe withFormat(Format other) {
    return new Recipe(factory, other);
  }

  Format format() {
    return format;
  }

  /** Runs on a thread of its own, since a task's stack is not sized for deeply nested IR. */
  Report run(String name, Input input, Output output, boolean keepsObjects)
      throws InterruptedException, ExecutionException {
    FutureTask<Report> work =
        new FutureTask<>(() -> job.withObjectsKept(keepsObjects).run(name, input, format, output));
    Thread thread = new Thread(null, work, "bitloom", Limits.STACK_BYTES);
    thread.setDaemon(true);
    thread.start();
    try {
      return work.get();
    } finally {
      work.cancel(true);
    }
  }

  private Object readResolve() {
    return new Recipe(factory, format);
  }
}
