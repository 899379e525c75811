package dev.bitloom.bench;

import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** The benchmark's own folder, and the programs that it runs there. */
final class WorkFolder {
  /** Enough of a failed command to get past {@code time} and {@code env}. */
  private static final int SHOWN_WORDS = 10;

  private final Path folder;
  private final Path llvm;

  WorkFolder(Path folder, Path llvm) throws IOException {
    this.folder = Files.createDirectories(folder);
    this.llvm = llvm;
  }

  Path path(String name) {
    return folder.resolve(name);
  }

  /** A file or folder of the LLVM installation. */
  Path llvm(String name) {
    return llvm.resolve(name);
  }

  /** Writes one of the benchmark's source files into the folder. */
  Path unpack(String resource) throws IOException {
    try (InputStream source =
        Objects.requireNonNull(WorkFolder.class.getResourceAsStream(resource))) {
      Files.copy(source, path(resource), StandardCopyOption.REPLACE_EXISTING);
    }
    return path(resource);
  }

  Path emptyFolder(String name) throws IOException {
    if (Files.exists(path(name))) {
      try (Stream<Path> files = Files.walk(path(name))) {
        for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
          Files.delete(file);
        }
      }
    }
    return Files.createDirectories(path(name));
  }

  /**
   * Runs a program, which must succeed, and gives what it printed. Collections stand for their
   * items.
   */
  String run(Path where, Object... words) throws IOException {
    List<String> command = new ArrayList<>();
    flatten(List.of(words), command);
    Path errors = path("errors");
    Process process =
        new ProcessBuilder(command)
            .directory(where.toFile())
            .redirectError(errors.toFile())
            .start();
    process.getOutputStream().close();
    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    try {
      if (process.waitFor() != 0) {
        throw new IOException(
            String.join(" ", command.subList(0, Math.min(command.size(), SHOWN_WORDS)))
                + " failed: "
                + Files.readString(errors, StandardCharsets.ISO_8859_1));
      }
    } catch (InterruptedException e) {
      process.destroy();
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("interrupted");
    }
    return output;
  }

  private static void flatten(Object word, List<String> command) {
    if (word instanceof Collection<?> items) {
      items.forEach(item -> flatten(item, command));
    } else {
      command.add(word.toString());
    }
  }
}
