package dev.bitloom.cli.internal.server;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.io.Closeables;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.bitloom.cli.internal.console.ExitStatus;
import dev.bitloom.cli.internal.server.call.CommandRunner;
import java.io.BufferedReader;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Serves one launcher after another through a pair of FIFOs. lib/client.sh is the other side. */
final class Slot {
  /** Where the launcher has the FIFO that it writes to. */
  private static final int CLIENT_DESCRIPTOR = 9;

  /** How long cancelled work may go on before only the end of the server can be rid of it. */
  private static final Duration CANCELLING_LIMIT = Duration.ofSeconds(30);

  private static final Duration CLAIM_LIMIT = Duration.ofSeconds(5);

  private final Server server;
  private final SlotFiles files;

  /** Open for reading too, so that it never blocks, and ends for a launcher only if we die. */
  private final RandomAccessFile out;

  private final InputStream unread;
  private boolean isTalking;

  private Slot(Server server, SlotFiles files) throws IOException {
    this.server = server;
    this.files = files;
    this.out = new RandomAccessFile(files.out().toFile(), "rw");
    this.unread = new FileInputStream(out.getFD());
  }

  static List<Slot> openAll(Server server, Path folder, int count) throws IOException {
    List<SlotFiles> all =
        IntStream.range(0, count).mapToObj(i -> new SlotFiles(folder, i)).toList();
    SlotFiles.makeFifos(all);
    List<Slot> slots = new ArrayList<>();
    for (SlotFiles files : all) {
      Slot slot = new Slot(server, files);
      Thread thread = new Thread(slot::serve, "bitloom-slot");
      thread.setDaemon(true);
      // A launcher would wait for good on a slot without a thread.
      thread.setUncaughtExceptionHandler(
          (dead, bug) -> {
            Objects.requireNonNull(dead.getThreadGroup()).uncaughtException(dead, bug);
            Runtime.getRuntime().halt(ExitStatus.FAILED);
          });
      thread.start();
      slots.add(slot);
    }
    return slots;
  }

  private void serve() {
    while (true) {
      try {
        try (BufferedReader in =
            new BufferedReader(
                new InputStreamReader(new FileInputStream(files.in().toFile()), ISO_8859_1))) {
          synchronized (this) {
            isTalking = true;
          }
          talk(in);
        }
        free();
      } catch (IOException e) {
        // With the end of the FIFO, a launcher that comes now runs on its own.
        server.retire();
        Closeables.closeQuietly(unread);
        return;
      }
    }
  }

  private void talk(BufferedReader in) throws IOException {
    Conversation conversation = new Conversation(files, out);
    boolean hasEntered = in.readLine() != null && server.enter();
    Thread work = hasEntered ? start(conversation) : null;
    try {
      if (work == null) {
        conversation.end(OptionalInt.empty());
      }
      conversation.listen(in);
    } finally {
      conversation.stop();
      if (work != null) {
        Uninterruptibles.joinUninterruptibly(work, CANCELLING_LIMIT.toSeconds(), TimeUnit.SECONDS);
      }
      if (work != null && work.isAlive()) {
        server.retire();
      }
      if (hasEntered) {
        server.leave();
      }
    }
  }

  /** Null if the call must run on its own. */
  private @Nullable Thread start(Conversation conversation) {
    try {
      Request request = Request.read(files.call());
      // A process number from another namespace is some other process here.
      CommandRunner runner =
          request.caller().hasOpen(CLIENT_DESCRIPTOR, files.in())
              ? server.runnerFor(request)
              : null;
      if (runner != null) {
        return conversation.start(
            runner,
            request,
            status -> {
              if (!request.asksForStatus() && !conversation.isOver()) {
                server.count(status.isPresent());
              }
              conversation.end(status);
            });
      }
    } catch (IOException | IllegalArgumentException e) {
      // A caller that cannot be examined cannot be stood in for.
    }
    server.count(false);
    return null;
  }

  private synchronized void free() throws IOException {
    unread.readNBytes(new byte[unread.available()], 0, unread.available());
    files.clear();
    isTalking = false;
  }

  /** A launcher may die between claiming the slot and opening its FIFOs. */
  synchronized void freeIfAbandoned() {
    try {
      if (!isTalking
          && Files.exists(files.call())
          && Files.getLastModifiedTime(files.call())
              .toInstant()
              .plus(CLAIM_LIMIT)
              .isBefore(Instant.now())
          && (Files.size(files.call()) == 0 || !Request.read(files.call()).caller().exists())) {
        free();
      }
    } catch (IOException e) {
      // There are other slots.
    }
  }
}
