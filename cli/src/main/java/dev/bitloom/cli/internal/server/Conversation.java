package dev.bitloom.cli.internal.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Longs;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.bitloom.cli.internal.console.Console;
import dev.bitloom.cli.internal.server.call.Call;
import dev.bitloom.cli.internal.server.call.CommandRunner;
import dev.bitloom.cli.internal.server.call.Effects;
import java.io.BufferedReader;
import java.io.DataOutput;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;

/** The lines that pass between the server and one launcher. */
final class Conversation implements Effects.Witness {
  private static final String NO_ANSWER = "";
  private static final String KILLED_BY_SIGPIPE = "141";
  private static final String COPIER = "copier ";

  private final SlotFiles files;
  private final DataOutput out;
  private final Effects effects = new Effects(this);
  private final BlockingQueue<String> answers = new LinkedBlockingQueue<>();
  private final RelayedStreams streams = new RelayedStreams(this, effects);

  /** Held from an order to its answer, since there is one file for their data. */
  private final Object turn = new Object();

  private volatile boolean isOver;

  Conversation(SlotFiles files, DataOutput out) {
    this.files = files;
    this.out = out;
  }

  Thread start(CommandRunner runner, Request request, Consumer<OptionalInt> ending)
      throws IOException {
    Call call =
        new Call(request.caller().workingFolder(), effects) {
          @Override
          public String terminalSize() throws IOException {
            return new String(fetch("size"), UTF_8);
          }
        };
    Console console =
        new Console(
            streams.in(),
            streams.out(),
            streams.err(),
            request.terminals(),
            request.caller().environment());
    return call.start(runner, request.words(), console, ending);
  }

  /** Returns when the launcher has gone. */
  void listen(BufferedReader in) throws IOException {
    Optional<ProcessHandle> copier = Optional.empty();
    for (String line = in.readLine(); line != null; line = in.readLine()) {
      if (line.equals("cancel")) {
        stop();
        out.write("cancelled\n".getBytes(UTF_8));
      } else if (line.startsWith(COPIER)) {
        copier =
            Optional.ofNullable(Longs.tryParse(line.substring(COPIER.length())))
                .flatMap(ProcessHandle::of);
      } else {
        copier = Optional.empty();
        answers.add(line);
      }
    }
    // It would take input that is meant for the next reader.
    copier.ifPresent(ProcessHandle::destroyForcibly);
  }

  /** Gives the exit status; with none, the launcher runs the call itself. */
  void end(OptionalInt status) {
    streams.close();
    try {
      say(status.isPresent() ? "exit " + status.getAsInt() : "alone");
    } catch (IOException e) {
      // The launcher has gone.
    }
  }

  /** Ends the work and says no more, since the slot may soon be another's. */
  void stop() {
    synchronized (this) {
      isOver = true;
    }
    effects.stop();
    answers.add(NO_ANSWER);
  }

  boolean isOver() {
    return isOver;
  }

  @Override
  public void begun() throws IOException {
    say("begun");
  }

  @Override
  public void drafted(Path file) throws IOException {
    DraftList.add(files.drafts(), file);
  }

  /** Has the launcher copy bytes to a stream. */
  void send(String stream, byte[] bytes) throws IOException {
    synchronized (turn) {
      renewData(bytes);
      order(stream);
    }
  }

  /** Has the launcher make some bytes. */
  byte[] fetch(String source) throws IOException {
    synchronized (turn) {
      renewData(new byte[0]);
      order(source);
      return Files.readAllBytes(files.data());
    }
  }

  /** The launcher may keep the old file as its standard input. */
  private synchronized void renewData(byte[] bytes) throws IOException {
    requireListener();
    Files.deleteIfExists(files.data());
    Files.write(files.data(), bytes);
  }

  private void order(String order) throws IOException {
    say(order);
    String status = Uninterruptibles.takeUninterruptibly(answers);
    requireListener();
    if (status.equals(KILLED_BY_SIGPIPE)) {
      throw new IOException("Broken pipe");
    }
    if (!status.equals("0")) {
      // The system's words end the copier's message, and are those that Java would have given.
      String said = new String(Files.readAllBytes(files.error()), UTF_8).strip();
      throw new IOException(said.substring(said.lastIndexOf(':') + 1).strip());
    }
  }

  private synchronized void say(String line) throws IOException {
    requireListener();
    out.write((line + "\n").getBytes(UTF_8));
  }

  private void requireListener() throws InterruptedIOException {
    if (isOver) {
      throw new InterruptedIOException("the caller has gone");
    }
  }
}
