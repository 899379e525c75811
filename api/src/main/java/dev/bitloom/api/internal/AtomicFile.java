package dev.bitloom.api.internal;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A file that appears whole or not at all: it is written beside its target and renamed. Closing it
 * before {@link #commit} leaves the target as it was.
 */
public final class AtomicFile implements Closeable {
  private static final Set<Path> DRAFTS = ConcurrentHashMap.newKeySet();

  private final Path target;
  private final @Nullable Path draft;
  private final OutputStream stream;

  private AtomicFile(Path target, @Nullable Path draft, OutputStream stream) {
    this.target = target;
    this.draft = draft;
    this.stream = stream;
  }

  /** Starts a file, and makes the folders above it. A link is followed, not replaced. */
  public static AtomicFile create(Path path) throws IOException {
    boolean exists = Files.exists(path);
    if (exists && !Files.isRegularFile(path)) {
      // Renaming over a device or a pipe would destroy it.
      return new AtomicFile(path, null, Files.newOutputStream(path));
    }
    Path target = exists ? path.toRealPath() : path.toAbsolutePath();
    Path folder = target.getParent();
    if (folder != null && !Files.isDirectory(folder)) {
      Files.createDirectories(folder);
    }
    for (long suffix = System.nanoTime(); ; suffix++) {
      Path draft = target.resolveSibling(".bitloom-" + Long.toHexString(suffix) + ".tmp");
      try {
        OutputStream stream = Files.newOutputStream(draft, StandardOpenOption.CREATE_NEW);
        DRAFTS.add(draft);
        if (exists) {
          copyPermissions(target, draft);
        }
        return new AtomicFile(target, draft, stream);
      } catch (FileAlreadyExistsException taken) {
        // Another writer has this name; try the next.
      }
    }
  }

  /** Deletes every unfinished file, for a process that is being stopped. */
  public static void discardAll() {
    for (Path draft : DRAFTS) {
      draft.toFile().delete();
    }
  }

  /** Where the contents go. It is not buffered. */
  public OutputStream stream() {
    return stream;
  }

  public void commit() throws IOException {
    stream.close();
    if (draft != null) {
      Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
      DRAFTS.remove(draft);
    }
  }

  @Override
  public void close() throws IOException {
    try {
      stream.close();
    } finally {
      if (draft != null && DRAFTS.remove(draft)) {
        Files.deleteIfExists(draft);
      }
    }
  }

  private static void copyPermissions(Path from, Path to) {
    PosixFileAttributeView view = Files.getFileAttributeView(to, PosixFileAttributeView.class);
    try {
      if (view != null) {
        view.setPermissions(Files.getPosixFilePermissions(from));
      }
    } catch (IOException e) {
      // Some file systems have fixed permissions, which both files then share.
    }
  }
}
