package dev.bitloom.fuzz.internal.campaign;

import dev.bitloom.ir.internal.Limits;
import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A thread that says which step it is at, so that another can give it up when one takes too long.
 * Java cannot stop a thread: one that is given up runs on, as a daemon, until its step ends.
 */
final class WatchedThread<S> {
  private final Thread thread;
  private @Nullable S step;
  private long stepStart;
  private boolean isGivenUp;
  private volatile @Nullable Throwable failure;

  WatchedThread(Consumer<WatchedThread<S>> work) {
    thread = new Thread(null, () -> work.accept(this), "bitloom-fuzz", Limits.STACK_BYTES);
    thread.setDaemon(true);
    thread.setUncaughtExceptionHandler((ended, thrown) -> failure = thrown);
  }

  void start() {
    thread.start();
  }

  /** Called by the thread itself, which ends here if it was given up. A null step has no limit. */
  synchronized void begin(@Nullable S next) {
    if (isGivenUp) {
      throw new CancellationException();
    }
    step = next;
    stepStart = System.nanoTime();
  }

  /** Gives the thread up if its step has run past the limit, and returns that step; else null. */
  synchronized @Nullable S giveUpAfter(Duration limit) {
    if (step == null
        || !isRunning()
        || Duration.ofNanos(System.nanoTime() - stepStart).compareTo(limit) < 0) {
      return null;
    }
    isGivenUp = true;
    return step;
  }

  synchronized boolean isRunning() {
    return !isGivenUp && thread.isAlive();
  }

  void awaitEnd(Duration most) {
    try {
      TimeUnit.MILLISECONDS.timedJoin(thread, most.toMillis());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException("interrupted");
    }
  }

  StackTraceElement[] stack() {
    return thread.getStackTrace();
  }

  /** Throws what ended the thread, if anything did before it was given up. */
  synchronized void throwFailure() {
    Throwable thrown = isGivenUp ? null : failure;
    if (thrown instanceof Error error) {
      throw error;
    }
    if (thrown != null) {
      throw (RuntimeException) thrown;
    }
  }
}
