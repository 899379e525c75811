package dev.bitloom.api;

import dev.bitloom.ir.UnsupportedIrException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Where a {@link Job} gets bitcode or text. */
@FunctionalInterface
public interface Input {
  /** The whole contents. */
  byte[] read() throws IOException;

  static Input of(Path file) {
    return new Input() {
      @Override
      public byte[] read() throws IOException {
        if (Files.size(file) > Integer.MAX_VALUE - Long.BYTES) {
          throw new UnsupportedIrException("files of 2 GiB and more cannot be read");
        }
        return Files.readAllBytes(file);
      }
    };
  }

  static Input of(byte[] contents) {
    return new Input() {
      @Override
      public byte[] read() {
        return contents;
      }
    };
  }
}
