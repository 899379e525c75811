package dev.bitloom.api;

import dev.bitloom.api.internal.AtomicFile;
import dev.bitloom.api.internal.IoErrors;
import java.io.IOException;
import java.nio.file.Path;

/** A file that appears whole or not at all. */
record FileOutput(Path file) implements Output {
  @Override
  public void write(Contents contents) throws IOException {
    try (AtomicFile draft = AtomicFile.create(file)) {
      contents.writeTo(draft.stream());
      draft.commit();
    } catch (IOException e) {
      throw new IOException("cannot write " + file + ": " + IoErrors.describe(e), e);
    }
  }
}
