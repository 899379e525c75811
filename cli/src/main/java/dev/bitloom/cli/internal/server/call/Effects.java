package dev.bitloom.cli.internal.server.call;

import dev.bitloom.ir.internal.Cancellation;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.channels.Channel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * What a call has done that others can see. Whoever changes a file holds this lock, so nothing
 * changes once {@link #stop} has returned.
 */
public final class Effects {
  /** Is told beforehand, so that it can tidy up and decide even if this process is killed. */
  public interface Witness {
    /** From now on, running the call again would repeat something. */
    default void begun() throws IOException {}

    default void drafted(Path file) throws IOException {}
  }

  private final Witness witness;
  private final Cancellation cancellation = new Cancellation();
  private final Set<Path> drafts = new HashSet<>();
  private final List<Channel> channels = new ArrayList<>();
  private boolean hasBegun;
  private volatile boolean isStopped;

  public Effects(Witness witness) {
    this.witness = witness;
  }

  Cancellation cancellation() {
    return cancellation;
  }

  boolean isStopped() {
    return isStopped;
  }

  public void requireRunning() throws InterruptedIOException {
    if (isStopped) {
      throw new InterruptedIOException("the call was stopped");
    }
  }

  /** Comes before anything that must not happen twice. */
  public synchronized void begin() throws IOException {
    requireRunning();
    if (!hasBegun) {
      witness.begun();
      hasBegun = true;
    }
  }

  synchronized void addDraft(Path file) throws IOException {
    requireRunning();
    witness.drafted(file);
    drafts.add(file);
  }

  synchronized void removeDraft(Path file) {
    drafts.remove(file);
  }

  synchronized void addWriter(Channel channel) {
    channels.removeIf(earlier -> !earlier.isOpen());
    channels.add(channel);
  }

  /** Stops the call if it can still run again elsewhere, and says whether it is stopped. */
  synchronized boolean stopUnlessBegun() {
    if (!hasBegun) {
      stop();
    }
    return isStopped;
  }

  /** Leaves the files as the end of a process would, and lets the work die down. */
  public synchronized void stop() {
    // The report is the oldest, and is closed before it can get a row about the others.
    for (Channel channel : channels) {
      try {
        channel.close();
      } catch (IOException e) {
        // What it lost was to be discarded.
      }
    }
    isStopped = true;
    cancellation.cancel();
    for (Path draft : drafts) {
      try {
        Files.deleteIfExists(draft);
      } catch (IOException e) {
        // There is nobody left to tell.
      }
    }
    drafts.clear();
  }
}
