package dev.bitloom.cli.internal.server;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.bitloom.cli.internal.console.Console;
import dev.bitloom.cli.internal.console.ExitStatus;
import dev.bitloom.cli.internal.server.call.CommandRunner;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes calls from launchers until it is stopped, idle or out of date. */
public final class Server {
  /** A call that finds them all taken runs on its own. */
  private static final int SLOTS = 64;

  private static final long TICK_MILLISECONDS = 250;

  private final ServerFolder folder;
  private final CommandRunner runner;
  private final ServerOptions options;
  private final long pid = LinuxProcess.own().pid();
  private final Map<String, String> traits = LinuxProcess.own().traits();
  private final Setting setting = Setting.own();
  private final Sources sources;
  private boolean isRetired;
  private int running;
  private long served;
  private long handedBack;
  private long lastUse;

  public Server(ServerFolder folder, CommandRunner runner, ServerOptions options)
      throws IOException {
    this.folder = folder;
    this.runner = runner;
    this.options = options;
    this.sources =
        new Sources(
            Stream.concat(
                    Stream.of(setting.jar()), Setting.property("sources").lines().map(Path::of))
                .toList());
  }

  /** Returns when its last call has ended, or at once if another server runs. */
  @SuppressWarnings("try") // The channels are held only for their locks.
  public void run() throws IOException {
    folder.create();
    try (FileChannel starting = folder.lock()) {
      if (folder.running() != null) {
        return;
      }
      try (FileChannel alive = folder.occupy(pid)) {
        WarmUp.run(runner, folder.folderOf(pid).resolve("warm-up"), options.warmUp());
        options.save(folder.options(pid));
        List<Slot> slots = Slot.openAll(this, folder.folderOf(pid), SLOTS);
        folder.publish(pid, SLOTS);
        starting.close();
        serve(slots);
        ServerFolder.delete(folder.folderOf(pid));
      }
    }
  }

  private void serve(List<Slot> slots) throws IOException {
    synchronized (this) {
      lastUse = System.nanoTime();
    }
    while (isWanted()) {
      slots.forEach(Slot::freeIfAbandoned);
      Uninterruptibles.sleepUninterruptibly(TICK_MILLISECONDS, TimeUnit.MILLISECONDS);
    }
    retire();
    folder.withdraw(pid);
    while (isBusy()) {
      Uninterruptibles.sleepUninterruptibly(TICK_MILLISECONDS, TimeUnit.MILLISECONDS);
    }
  }

  private synchronized boolean isWanted() throws IOException {
    return !isRetired
        && (running > 0
            || Duration.ofNanos(System.nanoTime() - lastUse).compareTo(options.idle()) < 0)
        && folder.isPublished(pid)
        && isSound();
  }

  private boolean isSound() {
    try {
      folder.requirePrivate();
      return !sources.hasChanged();
    } catch (IOException e) {
      return false;
    }
  }

  private synchronized boolean isBusy() {
    return running > 0;
  }

  /** Takes no more calls, and ends after those that it has. */
  synchronized void retire() {
    isRetired = true;
  }

  /** What runs a request, or null if it must run on its own. */
  @Nullable CommandRunner runnerFor(Request request) throws IOException {
    if (!isSound()) {
      retire();
      folder.withdraw(pid);
      return null;
    }
    String difference = differenceFrom(request);
    if (request.asksForStatus()) {
      return (words, console) -> showStatus(difference, console);
    }
    return difference == null ? runner : null;
  }

  private @Nullable String differenceFrom(Request request) throws IOException {
    for (Map.Entry<String, String> trait : request.caller().traits().entrySet()) {
      if (!trait.getValue().equals(traits.get(trait.getKey()))) {
        return trait.getKey();
      }
    }
    return setting.differenceFrom(request.setting());
  }

  /** Says whether it takes calls. If so, it runs until {@link #leave}. */
  synchronized boolean enter() {
    running += isRetired ? 0 : 1;
    return !isRetired;
  }

  synchronized void leave() {
    running--;
    lastUse = System.nanoTime();
  }

  synchronized void count(boolean wasServed) {
    served += wasServed ? 1 : 0;
    handedBack += wasServed ? 0 : 1;
  }

  private int showStatus(@Nullable String difference, Console console) {
    String calls;
    boolean isIdle;
    synchronized (this) {
      calls =
          served + " served, " + handedBack + " run on their own, " + (running - 1) + " running";
      isIdle = running == 1;
    }
    if (isIdle) {
      // Only then does the figure say what the server keeps.
      System.gc();
    }
    Runtime runtime = Runtime.getRuntime();
    long used = runtime.totalMemory() - runtime.freeMemory();
    try {
      console.println(Control.describe(pid));
      console.println("calls: " + calls);
      console.println(
          String.format(
              Locale.ROOT, "heap: %.1f of %d MiB", used / 1048576.0, runtime.maxMemory() >> 20));
      if (difference != null) {
        console.println("calls from here run on their own, since they have " + difference);
      }
      console.out().flush();
      return ExitStatus.OK;
    } catch (IOException e) {
      return console.isPipeClosed() ? ExitStatus.OK : ExitStatus.FAILED;
    }
  }
}
