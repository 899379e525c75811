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
import java.nio.file.attribute.PosixFilePermissions;
import org.jspecify.annotations.Nullable;

/**
 * A file that appears whole or not at all: it is written beside its target and renamed. Closing it
 * before {@link #commit} leaves the target as it was.
 */
public final class AtomicFile implements Closeable {

  private static final String DRAFT_PREFIX = ".bitloom-";
  private static final String DRAFT_SUFFIX = ".tmp";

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
    OutputStream inherited = InheritedStreams.open(path);
    if (inherited != null) {
      return new AtomicFile(path, null, inherited);
    }
    boolean exists = Files.exists(path);
    if (exists && !Files.isRegularFile(path)) {
      // Renaming over a device or a pipe would destroy it.
      return new AtomicFile(path, null, Files.newOutputStream(path));
    }
    if (exists && isReadOnly(path)) {
      throw new IOException("it is read-only");
    }
    Path target = exists ? path.toRealPath() : path.toAbsolutePath();
    Path folder = target.getParent();
    if (folder != null && !Files.isDirectory(folder)) {
      Files.createDirectories(folder);
    }
    for (long suffix = System.nanoTime(); ; suffix++) {
      Path draft = target.resolveSibling(DRAFT_PREFIX + Long.toHexString(suffix) + DRAFT_SUFFIX);
      try {
        TemporaryFiles.createFile(draft);
        OutputStream stream = Files.newOutputStream(draft, StandardOpenOption.WRITE);
        if (exists) {
          copyPermissions(target, draft);
        }
        return new AtomicFile(target, draft, stream);
      } catch (FileAlreadyExistsException taken) {
        // Another writer has this name; try the next.
      }
    }
  }

  /** Whether a file is named as one that is still being written. */
  public static boolean isDraft(Path file) {
    String name = String.valueOf(file.getFileName());
    return name.startsWith(DRAFT_PREFIX) && name.endsWith(DRAFT_SUFFIX);
  }

  /** Renaming asks only the folder's permission, and root may write any file. */
  private static boolean isReadOnly(Path file) throws IOException {
    PosixFileAttributeView view = Files.getFileAttributeView(file, PosixFileAttributeView.class);
    return !Files.isWritable(file)
        || (view != null
            && !PosixFilePermissions.toString(view.readAttributes().permissions()).contains("w"));
  }

  /** Where the contents go. It is not buffered. */
  public OutputStream stream() {
    return stream;
  }

  public void commit() throws IOException {
    stream.close();
    if (draft != null) {
      Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
    }
  }

  @Override
  public void close() throws IOException {
    try {
      stream.close();
    } finally {
      if (draft != null) {
        TemporaryFiles.discard(draft);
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
