package dev.bitloom.api;

import io.netty.buffer.ByteBuf;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;

/**
 * Where bitcode or text comes from. The source stays the caller's: it is never changed, closed or
 * released, and a module keeps no reference to it.
 */
@FunctionalInterface
public interface Input {
  /** The whole contents. */
  byte[] read() throws IOException;

  /** A file, which is opened and closed each time that it is read. */
  static Input of(Path file) {
    return new FileInput(file);
  }

  /** An array, which must not change while it is being read. */
  static Input of(byte[] contents) {
    return new Input() {
      @Override
      public byte[] read() {
        return contents;
      }
    };
  }

  /** The rest of a stream, which is read to its end and left open. */
  static Input of(InputStream stream) {
    return new Input() {
      @Override
      public byte[] read() throws IOException {
        return stream.readAllBytes();
      }
    };
  }

  /** The readable bytes of a buffer, whose indices and reference count are left alone. */
  static Input of(ByteBuf buffer) {
    return new BufferInput(buffer);
  }
}
