package dev.bitloom.ir.internal;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Spreads independent work, such as a module's functions, over threads. */
public final class Parallel<T> implements Runnable {
  private final List<T> items;
  private final Consumer<? super T> action;
  private final AtomicInteger next = new AtomicInteger();
  private final Cancellation cancellation = Cancellation.current();
  private @Nullable Throwable failure;
  private int failedIndex = Integer.MAX_VALUE;

  private Parallel(List<T> items, Consumer<? super T> action) {
    this.items = items;
    this.action = action;
  }

  /**
   * Runs the action on every item, with the caller as one of the threads. If some fail, the failure
   * of the first of them in the list is thrown, as it would be with one thread.
   */
  public static <T> void forEach(List<T> items, int threads, Consumer<? super T> action) {
    Parallel<T> work = new Parallel<>(items, action);
    Thread[] others = new Thread[Math.max(0, Math.min(threads, items.size()) - 1)];
    for (int i = 0; i < others.length; i++) {
      others[i] = new Thread(null, work, "bitloom-worker", Limits.STACK_BYTES);
      others[i].start();
    }
    work.run();
    for (Thread other : others) {
      join(other);
    }
    if (work.failure instanceof Error error) {
      throw error;
    }
    if (work.failure != null) {
      throw (RuntimeException) work.failure;
    }
  }

  @Override
  public void run() {
    for (int index; (index = next.getAndIncrement()) < items.size(); ) {
      try {
        cancellation.check();
        action.accept(items.get(index));
      } catch (RuntimeException | Error e) {
        fail(index, e);
      }
    }
  }

  private synchronized void fail(int index, Throwable cause) {
    next.set(items.size());
    if (index < failedIndex) {
      failedIndex = index;
      failure = cause;
    }
  }

  /** Workers hold the caller's data, so an interrupt must not let it go on without them. */
  private static void join(Thread thread) {
    boolean interrupted = false;
    while (thread.isAlive()) {
      try {
        thread.join();
      } catch (InterruptedException e) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
