package dev.bitloom.api.internal;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;

/**
 * Names such as {@code /dev/stdout} stand for a stream that the process was given. It is written to
 * where it stands: the file behind it is not this process's to replace or empty.
 */
public final class InheritedStreams {
  private static final int MOST_LINKS = 40;

  private InheritedStreams() {}

  /** The stream that a path names, or null for an ordinary path. Closing it leaves it open. */
  public static @Nullable OutputStream open(Path path) throws IOException {
    return switch (descriptor(path)) {
      case "" -> null;
      case "1" -> unclosable(FileDescriptor.out);
      case "2" -> unclosable(FileDescriptor.err);
      default -> Files.newOutputStream(path, StandardOpenOption.APPEND);
    };
  }

  /** The number of the descriptor that a path names; empty if it names none. */
  public static String descriptor(Path path) throws IOException {
    Path at = path.toAbsolutePath().normalize();
    for (int i = 0; i < MOST_LINKS; i++) {
      if (at.startsWith("/dev/fd") || at.startsWith("/proc/self/fd")) {
        return String.valueOf(at.getFileName());
      }
      if (!Files.isSymbolicLink(at)) {
        break;
      }
      at = at.resolveSibling(Files.readSymbolicLink(at)).normalize();
    }
    return "";
  }

  private static OutputStream unclosable(FileDescriptor descriptor) {
    return new FileOutputStream(descriptor) {
      @Override
      public void close() {}
    };
  }
}
