package dev.bitloom.fuzz.internal.campaign;

import dev.bitloom.fuzz.Reducer;
import dev.bitloom.ir.IrException;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.internal.Parallel;
import dev.bitloom.ir.internal.verify.Fault;
import dev.bitloom.ir.internal.verify.Verifier;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongFunction;

/** Runs checks on the modules of consecutive seeds, and reduces the first case of each cause. */
public final class Campaign {
  /** Hears of the work, from any thread. */
  public interface Listener {
    void caseDone();

    void found(Finding finding);
  }

  private final LongFunction<IrModule> modules;
  private final List<Check> checks;
  private final Listener listener;
  private final Map<String, Long> causes = new TreeMap<>();
  private final AtomicLong done = new AtomicLong();

  public Campaign(LongFunction<IrModule> modules, List<Check> checks, Listener listener) {
    this.modules = modules;
    this.checks = checks;
    this.listener = listener;
  }

  /** Tries up to {@code count} seeds, and starts none once the time is up. */
  public void run(long firstSeed, long count, Duration time, int threads) {
    long start = System.nanoTime();
    AtomicLong next = new AtomicLong();
    Parallel.forEach(
        Collections.nCopies(threads, next),
        threads,
        counter -> {
          try {
            for (long i;
                (i = counter.getAndIncrement()) < count
                    && Duration.ofNanos(System.nanoTime() - start).compareTo(time) < 0; ) {
              runCase(firstSeed + i);
              done.incrementAndGet();
              listener.caseDone();
            }
          } finally {
            // If this thread failed, the others stop too.
            counter.set(count);
          }
        });
  }

  public long casesDone() {
    return done.get();
  }

  /** How many cases each cause has had. */
  public synchronized Map<String, Long> causes() {
    return new TreeMap<>(causes);
  }

  private synchronized boolean isNew(String cause) {
    return causes.merge(cause, 1L, Long::sum) == 1;
  }

  private void runCase(long seed) {
    IrModule module = modules.apply(seed);
    for (Fault fault : Verifier.verify(module)) {
      String cause = "the input is invalid: " + Failure.gist(fault.reason());
      if (isNew(cause)) {
        listener.found(new Finding(cause, seed, module, fault.toString()));
      }
      return;
    }
    for (Check check : checks) {
      Failure failure =
          check instanceof Rewriting rewriting ? rewriting.runAndCount(module) : check.run(module);
      String cause = failure == null ? "" : check.blame(module, failure);
      if (failure != null && isNew(cause)) {
        listener.found(reduced(cause, seed, module, check, failure));
      }
    }
  }

  private static Finding reduced(
      String cause, long seed, IrModule module, Check check, Failure failure) {
    try {
      IrModule small =
          Reducer.reduce(
              module,
              candidate -> {
                Failure again = check.run(candidate);
                return again != null && again.cause().equals(failure.cause());
              });
      Failure last = check.run(small);
      return last == null
          ? new Finding(cause, seed, module, failure.detail())
          : new Finding(cause, seed, small, last.detail());
    } catch (IrException cannotCopy) {
      return new Finding(cause, seed, module, failure.detail());
    }
  }
}
