package dev.bitloom.api;

import dev.bitloom.bitcode.internal.container.Containers;
import dev.bitloom.ir.UnsupportedIrException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A file to read. It has a name, so that a job can tell when its output would replace it. */
record FileInput(Path file) implements Input {
  @Override
  public byte[] read() throws IOException {
    if (Files.size(file) > Integer.MAX_VALUE - Long.BYTES) {
      throw new UnsupportedIrException("files of 2 GiB and more cannot be read");
    }
    return Containers.withThinMembers(Files.readAllBytes(file), file);
  }

  boolean isReplacedBy(@Nullable Output output) throws IOException {
    return output instanceof FileOutput target
        && Files.exists(target.file())
        && Files.isSameFile(file, target.file());
  }
}
