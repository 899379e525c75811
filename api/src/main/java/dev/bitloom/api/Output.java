package dev.bitloom.api;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;

/**
 * Where a module is written. The target stays the caller's, and is never closed or released. A
 * {@link Job} does not touch it unless there is a result.
 */
@FunctionalInterface
public interface Output {
  /** Something that can write itself to a stream. */
  @FunctionalInterface
  interface Contents {
    /** Writes everything to the stream, and leaves it open. */
    void writeTo(OutputStream stream) throws IOException;
  }

  /** Has the contents write themselves to the target, once. */
  void write(Contents contents) throws IOException;

  /** A file that appears whole or not at all, and so may be the input. Missing folders are made. */
  static Output to(Path file) {
    return new FileOutput(file);
  }

  /** A stream, which is flushed and left open. */
  static Output to(OutputStream stream) {
    return new Output() {
      @Override
      public void write(Contents contents) throws IOException {
        contents.writeTo(stream);
        stream.flush();
      }
    };
  }

  /** The end of a buffer, which grows as needed. It gets the whole result or nothing. */
  static Output to(ByteBuf buffer) {
    return new Output() {
      @Override
      public void write(Contents contents) throws IOException {
        int start = buffer.writerIndex();
        int room = buffer.maxWritableBytes();
        boolean isWhole = false;
        try {
          contents.writeTo(new ByteBufOutputStream(buffer));
          isWhole = true;
        } catch (IndexOutOfBoundsException full) {
          throw new IOException("cannot write to a buffer with room for " + room + " bytes", full);
        } finally {
          buffer.writerIndex(isWhole ? buffer.writerIndex() : start);
        }
      }
    };
  }
}
