package dev.bitloom.api.internal;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Set;

/** The files and folders that must not outlive the process, even if a signal ends it. */
public final class TemporaryFiles {
  private static final Set<Path> LIVE = new HashSet<>();
  private static boolean isStopping;

  private TemporaryFiles() {}

  /** Makes an empty file. */
  static synchronized void createFile(Path file) throws IOException {
    refuseIfStopping();
    LIVE.add(Files.createFile(file));
  }

  public static synchronized Path createFolder() throws IOException {
    refuseIfStopping();
    Path folder = Files.createTempDirectory("bitloom");
    LIVE.add(folder);
    return folder;
  }

  /** Other threads run on while the process stops, and what they made now would stay. */
  private static void refuseIfStopping() throws IOException {
    if (isStopping) {
      throw new InterruptedIOException("the process is being stopped");
    }
  }

  /** Deletes a file, or a folder with all that is in it, unless it has been renamed. */
  public static void discard(Path path) throws IOException {
    if (Files.isDirectory(path)) {
      MoreFiles.deleteRecursively(path, RecursiveDeleteOption.ALLOW_INSECURE);
    } else {
      Files.deleteIfExists(path);
    }
    synchronized (TemporaryFiles.class) {
      LIVE.remove(path);
    }
  }

  /** Deletes them all and allows no more, for a process that is being stopped. */
  public static synchronized void discardAll() {
    isStopping = true;
    for (Path path : new ArrayList<>(LIVE)) {
      try {
        discard(path);
      } catch (IOException e) {
        // Its owner deleted it first; and there is nobody left to tell.
      }
    }
  }
}
