package dev.bitloom.fuzz.internal.campaign;

import dev.bitloom.api.internal.TemporaryFiles;
import java.io.IOException;
import java.nio.file.Path;

/** A temporary folder, which goes with all that is in it. */
public record Scratch(Path folder) implements AutoCloseable {
  public static Scratch create() throws IOException {
    return new Scratch(TemporaryFiles.createFolder());
  }

  @Override
  public void close() throws IOException {
    TemporaryFiles.discard(folder);
  }
}
