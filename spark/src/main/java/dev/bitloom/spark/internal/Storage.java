package dev.bitloom.spark.internal;

import dev.bitloom.api.Output;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;

/** Files on any file system that Hadoop knows. */
record Storage(Configuration configuration) {
  /** The path of a file below a folder. Unlike Hadoop, it takes a colon as part of the name. */
  static Path below(Path folder, String name) {
    return new Path(folder, new Path(null, null, "./" + name));
  }

  Path qualified(String path) throws IOException {
    Path given = new Path(path);
    return fileSystem(given).makeQualified(given);
  }

  FileStatus[] list(Path folder) throws IOException {
    return fileSystem(folder).listStatus(folder);
  }

  boolean isFolder(Path path) throws IOException {
    try {
      return fileSystem(path).getFileStatus(path).isDirectory();
    } catch (FileNotFoundException e) {
      return false;
    }
  }

  boolean exists(Path path) throws IOException {
    return fileSystem(path).exists(path);
  }

  /** Whether a path is the folder, or lies below it. */
  static boolean holds(Path folder, Path path) throws IOException {
    Path outer = canonical(folder);
    for (Path above = canonical(path); above != null; above = above.getParent()) {
      if (above.equals(outer)) {
        return true;
      }
    }
    return false;
  }

  /** One name for a folder, whatever links lead to it. */
  static Path canonical(Path folder) throws IOException {
    return "file".equals(folder.toUri().getScheme())
        ? new Path("file", null, new File(folder.toUri().getPath()).getCanonicalPath())
        : folder;
  }

  byte[] read(Path file) throws IOException {
    try (InputStream stream = fileSystem(file).open(file)) {
      return stream.readAllBytes();
    }
  }

  /** A file that appears whole or not at all, even if Spark runs two attempts at it. */
  Output output(Path file) {
    return contents -> {
      FileSystem system = fileSystem(file);
      if (isFolder(file)) {
        throw new FileNotFoundException("cannot write " + file + ": it is a folder");
      }
      Path draft = beside(file);
      try {
        try (OutputStream stream = system.create(draft)) {
          contents.writeTo(stream);
        }
        replace(system, draft, file);
      } finally {
        system.delete(draft, false);
      }
    };
  }

  private static Path beside(Path file) {
    return new Path(file.getParent(), ".bitloom-" + UUID.randomUUID() + ".tmp");
  }

  /**
   * HDFS and object stores do not rename over a file. There the old one steps aside, and comes back
   * if the new one does not arrive.
   */
  private static void replace(FileSystem system, Path draft, Path file) throws IOException {
    try {
      if (system.rename(draft, file)) {
        return;
      }
    } catch (IOException refused) {
      if (!system.exists(file)) {
        throw refused;
      }
    }
    Path old = beside(file);
    rename(system, file, old);
    try {
      rename(system, draft, file);
    } catch (IOException e) {
      rename(system, old, file);
      throw e;
    }
    system.delete(old, false);
  }

  private static void rename(FileSystem system, Path from, Path to) throws IOException {
    if (!system.rename(from, to)) {
      throw new IOException("cannot rename " + from + " to " + to);
    }
  }

  /** The local one is taken raw, or it would leave a checksum file beside each output. */
  private FileSystem fileSystem(Path path) throws IOException {
    FileSystem system = path.getFileSystem(configuration);
    return system instanceof LocalFileSystem local ? local.getRaw() : system;
  }
}
