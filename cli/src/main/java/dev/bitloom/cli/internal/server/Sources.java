package dev.bitloom.cli.internal.server;

import static java.nio.file.StandardWatchEventKinds.ENTRY_CREATE;
import static java.nio.file.StandardWatchEventKinds.ENTRY_DELETE;
import static java.nio.file.StandardWatchEventKinds.ENTRY_MODIFY;

import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.WatchService;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The jar that runs, and in a checkout what it was built from. */
final class Sources {
  private final Map<Path, Map<String, Object>> stamps = new HashMap<>();
  private @Nullable WatchService folders;
  private boolean hasChanged;

  /** Takes files and folders. */
  Sources(List<Path> paths) throws IOException {
    for (Path path : paths) {
      if (Files.isDirectory(path)) {
        watch(path);
      } else {
        stamps.put(path, stamp(path));
      }
    }
  }

  /** Looking at each file would take longer than a small call. */
  private void watch(Path root) throws IOException {
    if (folders == null) {
      folders = FileSystems.getDefault().newWatchService();
    }
    try (Stream<Path> below = Files.walk(root)) {
      for (Path folder : below.filter(Files::isDirectory).toList()) {
        folder.register(folders, ENTRY_CREATE, ENTRY_DELETE, ENTRY_MODIFY);
      }
    }
  }

  /** Every build's jar has the same date, but not the same inode and change time. */
  private static Map<String, Object> stamp(Path file) throws IOException {
    return Files.readAttributes(file, "unix:ino,ctime");
  }

  synchronized boolean hasChanged() {
    try {
      hasChanged |= folders != null && folders.poll() != null;
      for (Map.Entry<Path, Map<String, Object>> file : stamps.entrySet()) {
        hasChanged |= !stamp(file.getKey()).equals(file.getValue());
      }
    } catch (IOException gone) {
      hasChanged = true;
    }
    return hasChanged;
  }
}
