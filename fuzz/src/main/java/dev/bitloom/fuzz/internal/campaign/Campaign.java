package dev.bitloom.fuzz.internal.campaign;

import dev.bitloom.api.Bitloom;
import dev.bitloom.fuzz.Reducer;
import dev.bitloom.ir.IrException;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.Release;
import dev.bitloom.verify.internal.Fault;
import dev.bitloom.verify.internal.Verifier;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** Runs checks on the modules of consecutive seeds, and reduces the first case of each cause. */
public final class Campaign {
  /** Hears of the work, from any thread. */
  public interface Listener {
    void caseDone(long seed);

    /** Says that the reducer has tried one more module. */
    default void reducing() {}

    /** Takes a finding as soon as it is made, and returns what takes each smaller form of it. */
    Consumer<Finding> found(Finding finding);
  }

  /** Ends a reduction when the campaign's time is up. */
  private static final class OutOfTime extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  /**
   * What a thread is doing.
   *
   * @param pending a finding that would be lost if the step never ended
   */
  private record Step(
      String name, long seed, @Nullable IrModule module, @Nullable Finding pending) {}

  private static final Duration WATCH_INTERVAL = Duration.ofMillis(100);

  private final LongFunction<IrModule> modules;
  private final List<Check> checks;
  private final Duration stepLimit;
  private final Listener listener;
  private final Map<String, Long> causes = new TreeMap<>();
  private final AtomicLong done = new AtomicLong();
  private final AtomicLong testingNanoseconds = new AtomicLong();
  private final AtomicLong sortingNanoseconds = new AtomicLong();
  private BooleanSupplier hasTime = () -> true;
  private java.util.function.Predicate<String> isKnown = cause -> false;
  private boolean reduces = true;

  /** A step of one case, such as a check, that runs past {@code stepLimit} is a finding. */
  public Campaign(
      LongFunction<IrModule> modules, List<Check> checks, Duration stepLimit, Listener listener) {
    this.modules = modules;
    this.checks = checks;
    this.stepLimit = stepLimit;
    this.listener = listener;
  }

  /** Has these causes counted, but neither reported nor reduced. */
  public void passOver(java.util.function.Predicate<String> known) {
    isKnown = known;
  }

  public void leaveUnreduced() {
    reduces = false;
  }

  /**
   * Tries up to {@code count} seeds. It starts none and reduces no further once the time is up, nor
   * after a hang, since each would keep a core for good.
   */
  public void run(long firstSeed, long count, Duration time, int threads) {
    long start = System.nanoTime();
    hasTime = () -> Duration.ofNanos(System.nanoTime() - start).compareTo(time) < 0;
    AtomicLong next = new AtomicLong();
    AtomicBoolean ending = new AtomicBoolean();
    Consumer<WatchedThread<Step>> work =
        thread -> {
          try {
            for (long i;
                !ending.get() && (i = next.getAndIncrement()) < count && hasTime.getAsBoolean(); ) {
              runCase(firstSeed + i, thread);
              thread.begin(null);
              done.incrementAndGet();
              listener.caseDone(firstSeed + i);
            }
          } catch (RuntimeException | Error e) {
            ending.set(true);
            throw e;
          }
        };
    List<WatchedThread<Step>> workers = new ArrayList<>();
    try {
      for (int i = 0; i < threads; i++) {
        workers.add(new WatchedThread<>(work));
        workers.get(i).start();
      }
      watch(workers, ending);
    } finally {
      ending.set(true);
    }
    workers.forEach(WatchedThread::throwFailure);
  }

  private void watch(List<WatchedThread<Step>> workers, AtomicBoolean ending) {
    for (WatchedThread<Step> awaited : workers) {
      while (awaited.isRunning()) {
        awaited.awaitEnd(WATCH_INTERVAL);
        for (WatchedThread<Step> worker : workers) {
          Step overdue = worker.giveUpAfter(stepLimit);
          if (overdue != null) {
            ending.set(true);
            reportHang(overdue, worker.stack());
          }
        }
      }
    }
  }

  private void reportHang(Step step, StackTraceElement[] stack) {
    if (step.pending() != null) {
      listener.found(step.pending());
    }
    done.incrementAndGet();
    String cause = step.name() + " does not finish";
    if (isNew(cause)) {
      IrModule module = step.module();
      boolean canShow = module != null && canPrint(module);
      String detail =
          (canShow ? "" : "The module cannot be shown.\n")
              + ("After " + stepLimit.toSeconds() + " s it was at:\n")
              + String.join("\n", Failure.ownFrames(stack));
      listener.found(
          new Finding(
              cause,
              step.seed(),
              module != null && canShow ? module : new IrModule(Release.NEWEST),
              detail));
    }
  }

  /** The printer, which saves findings, may be the very thing that hangs. */
  private boolean canPrint(IrModule module) {
    AtomicBoolean printed = new AtomicBoolean();
    WatchedThread<Step> trial =
        new WatchedThread<>(thread -> printed.set(!Bitloom.toText(module).isEmpty()));
    trial.start();
    trial.awaitEnd(stepLimit);
    return printed.get();
  }

  public long casesDone() {
    return done.get();
  }

  /** How many cases each cause has had. */
  public synchronized Map<String, Long> causes() {
    return new TreeMap<>(causes);
  }

  private synchronized boolean isNew(String cause) {
    return causes.merge(cause, 1L, Long::sum) == 1 && !isKnown.test(cause);
  }

  private void runCase(long seed, WatchedThread<Step> thread) {
    thread.begin(new Step("making the module", seed, null, null));
    IrModule module = modules.apply(seed);
    thread.begin(new Step("the verifier", seed, module, null));
    for (Fault fault : Verifier.verify(module)) {
      thread.begin(null);
      String cause = "the input is invalid: " + Failure.gist(fault.reason());
      if (isNew(cause)) {
        listener.found(new Finding(cause, seed, module, fault.toString()));
      }
      return;
    }
    Specimen specimen = new Specimen(module);
    for (Check check : checks) {
      thread.begin(new Step(check.name(), seed, module, null));
      long start = System.nanoTime();
      Failure failure = check.runAndCount(specimen);
      testingNanoseconds.addAndGet(System.nanoTime() - start);
      if (failure != null) {
        report(seed, specimen, check, failure, thread);
        // Later checks rely on what the earlier ones have shown, such as that a copy is true.
        return;
      }
    }
  }

  private void report(
      long seed, Specimen specimen, Check check, Failure failure, WatchedThread<Step> thread) {
    IrModule module = specimen.module();
    Finding unblamed = new Finding(failure.cause(), seed, module, failure.detail());
    if (reduces && check.isToldApartByReducing(failure) && causes().containsKey(failure.cause())) {
      sort(unblamed, check, failure, thread);
      return;
    }
    thread.begin(new Step("finding what is to blame", seed, module, unblamed));
    String cause = check.blame(specimen, failure);
    thread.begin(null);
    if (isNew(cause)) {
      Finding whole = new Finding(cause, seed, module, failure.detail());
      Consumer<Finding> smaller = listener.found(whole);
      if (reduces) {
        reduce(whole, check, failure, thread, smaller);
      }
      thread.begin(null);
    }
  }

  /**
   * Reduces one more failure of a kind, to see if it has a new cause. That may take as long as the
   * testing has, and no longer, so that one common fault does not stop the search.
   */
  private void sort(Finding whole, Check check, Failure failure, WatchedThread<Step> thread) {
    long start = System.nanoTime();
    Finding[] smallest = {whole};
    boolean isReduced =
        sortingNanoseconds.get() < testingNanoseconds.get()
            && reduce(whole, check, failure, thread, smaller -> smallest[0] = smaller);
    thread.begin(null);
    sortingNanoseconds.addAndGet(System.nanoTime() - start);
    String cause =
        whole.cause() + (isReduced ? " of " + Failure.operations(smallest[0].module()) : "");
    if (isNew(cause)) {
      listener.found(new Finding(cause, whole.seed(), smallest[0].module(), smallest[0].detail()));
    }
  }

  /** Returns whether it got to the end. */
  private boolean reduce(
      Finding whole,
      Check check,
      Failure failure,
      WatchedThread<Step> thread,
      Consumer<Finding> smaller) {
    Step reducing = new Step("reducing", whole.seed(), whole.module(), null);
    String[] detail = {whole.detail()};
    try {
      thread.begin(reducing);
      Reducer.reduce(
          whole.module(),
          candidate -> {
            if (!hasTime.getAsBoolean()) {
              throw new OutOfTime();
            }
            thread.begin(new Step(check.name(), whole.seed(), candidate, null));
            Failure again = check.run(new Specimen(candidate));
            thread.begin(reducing);
            listener.reducing();
            detail[0] = again == null ? "" : again.detail();
            return again != null && again.cause().equals(failure.cause());
          },
          module -> smaller.accept(new Finding(whole.cause(), whole.seed(), module, detail[0])));
      return true;
    } catch (IrException | OutOfTime stopped) {
      // The smallest form so far is saved already.
      return false;
    }
  }
}
