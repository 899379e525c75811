package dev.bitloom.cli.internal.server;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.bitloom.cli.internal.server.call.Effects;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A launcher's standard streams. Each copy costs it a process, so what is written is gathered for a
 * moment, in one buffer that keeps the order of the two outputs.
 */
final class RelayedStreams {
  private static final int MOST_PENDING_BYTES = 1 << 20;
  private static final long DELAY_MILLISECONDS = 40;

  private final Conversation conversation;
  private final Effects effects;
  private final ByteArrayOutputStream pending = new ByteArrayOutputStream();
  private final Sink out = new Sink("stdout");
  private final Sink err = new Sink("stderr");
  private Sink pendingStream = out;
  private boolean hasTimer;
  private volatile boolean isClosed;

  RelayedStreams(Conversation conversation, Effects effects) {
    this.conversation = conversation;
    this.effects = effects;
  }

  /** Takes nothing from the launcher until it is read, and then all. */
  InputStream in() {
    return new InputStream() {
      private @Nullable InputStream contents;

      private synchronized InputStream contents() throws IOException {
        if (contents == null) {
          effects.requireRunning();
          sendPending();
          contents = new ByteArrayInputStream(conversation.fetch("stdin"));
        }
        return contents;
      }

      @Override
      public int read() throws IOException {
        return contents().read();
      }

      @Override
      public int read(byte[] bytes, int offset, int length) throws IOException {
        return contents().read(bytes, offset, length);
      }
    };
  }

  OutputStream out() {
    return out;
  }

  OutputStream err() {
    return err;
  }

  synchronized void close() {
    sendPending();
    isClosed = true;
  }

  private synchronized void add(Sink stream, byte[] bytes, int offset, int length)
      throws IOException {
    stream.requireWorking();
    effects.begin();
    if (stream != pendingStream) {
      sendPending();
      pendingStream = stream;
    }
    for (int done = 0; done < length; ) {
      int part = Math.min(length - done, MOST_PENDING_BYTES - pending.size());
      pending.write(bytes, offset + done, part);
      done += part;
      if (pending.size() == MOST_PENDING_BYTES) {
        sendPending();
        stream.requireWorking();
      }
    }
    if (!hasTimer && stream == err) {
      hasTimer = true;
      new Thread(null, this::sendNowAndThen, "bitloom-relay", 0, false).start();
    }
  }

  private void sendNowAndThen() {
    while (!isClosed) {
      Uninterruptibles.sleepUninterruptibly(DELAY_MILLISECONDS, TimeUnit.MILLISECONDS);
      sendPending();
    }
  }

  private synchronized void sendPending() {
    if (pending.size() > 0 && !isClosed) {
      try {
        conversation.send(pendingStream.name, pending.toByteArray());
      } catch (IOException e) {
        pendingStream.failure = e;
      }
    }
    pending.reset();
  }

  private final class Sink extends OutputStream {
    private final String name;
    private volatile @Nullable IOException failure;

    Sink(String name) {
      this.name = name;
    }

    void requireWorking() throws IOException {
      IOException known = failure;
      if (known != null) {
        throw new IOException(known.getMessage(), known);
      }
    }

    @Override
    public void write(int value) throws IOException {
      write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      add(this, bytes, offset, length);
    }

    /** The exit status depends on whether results arrive, but not on messages. */
    @Override
    public void flush() throws IOException {
      if (this == out) {
        sendPending();
        requireWorking();
      }
    }
  }
}
