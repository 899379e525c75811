package dev.bitloom.ir.internal;

import java.util.concurrent.CancellationException;

/**
 * Ends a piece of work early, on its thread and on those that it starts. {@link Parallel} looks
 * before each item, so passes stop between functions without knowing of it.
 */
public final class Cancellation {
  private static final ThreadLocal<Cancellation> CURRENT =
      new InheritableThreadLocal<>() {
        @Override
        protected Cancellation initialValue() {
          return new Cancellation();
        }
      };

  private volatile boolean isCancelled;

  static Cancellation current() {
    return CURRENT.get();
  }

  /** Applies to the current thread from now on. */
  public void install() {
    CURRENT.set(this);
  }

  public void cancel() {
    isCancelled = true;
  }

  void check() {
    if (isCancelled) {
      throw new CancellationException();
    }
  }
}
