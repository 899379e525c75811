package dev.bitloom.cli.internal.console;

import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;

/** A progress bar on the console's status line. Make one only if the console has that line. */
public final class Progress implements AutoCloseable {
  private static final int REFRESH_MILLISECONDS = 100;

  private final Console console;
  private final ProgressBar bar;
  private boolean closed;

  public Progress(Console console, String title, long total) {
    this.console = console;
    this.bar =
        new ProgressBarBuilder()
            .setTaskName(title)
            .setInitialMax(total)
            .setStyle(ProgressBarStyle.ASCII)
            .setUpdateIntervalMillis(REFRESH_MILLISECONDS)
            .continuousUpdate()
            .hideEta()
            .setConsumer(new DelegatingProgressBarConsumer(this::draw, console.columns() - 1))
            .build();
  }

  public void step() {
    bar.step();
  }

  /** Shows a few words after the bar. */
  public void remark(String text) {
    bar.setExtraMessage(text);
  }

  private synchronized void draw(String line) {
    if (!closed) {
      console.status(line);
    }
  }

  @Override
  public void close() {
    bar.close();
    synchronized (this) {
      closed = true;
      console.status("");
    }
  }
}
