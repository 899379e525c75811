package dev.bitloom.cli.internal.server.call;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.WatchEvent;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import org.jspecify.annotations.Nullable;

/** A path as the caller spelled it, which is relative to the caller's folder. */
record CallerPath(CallerFileSystem files, Path spelling) implements Path {
  static Path spelling(Path path) {
    return path instanceof CallerPath callers ? callers.spelling : path;
  }

  private Path with(Path other) {
    return new CallerPath(files, other);
  }

  private @Nullable Path withNullable(@Nullable Path other) {
    return other == null ? null : with(other);
  }

  @Override
  public Path toAbsolutePath() {
    return with(files.resolved(this));
  }

  @Override
  public Path toRealPath(LinkOption... options) throws IOException {
    return with(files.resolved(this).toRealPath(options));
  }

  @Override
  public File toFile() {
    return files.resolved(this).toFile();
  }

  @Override
  public URI toUri() {
    return files.resolved(this).toUri();
  }

  @Override
  public FileSystem getFileSystem() {
    return files;
  }

  @Override
  public boolean isAbsolute() {
    return spelling.isAbsolute();
  }

  @Override
  public @Nullable Path getRoot() {
    return withNullable(spelling.getRoot());
  }

  @Override
  public @Nullable Path getFileName() {
    return withNullable(spelling.getFileName());
  }

  @Override
  public @Nullable Path getParent() {
    return withNullable(spelling.getParent());
  }

  @Override
  public int getNameCount() {
    return spelling.getNameCount();
  }

  @Override
  public Path getName(int index) {
    return with(spelling.getName(index));
  }

  @Override
  public Path subpath(int begin, int end) {
    return with(spelling.subpath(begin, end));
  }

  @Override
  public boolean startsWith(Path other) {
    return spelling.startsWith(spelling(other));
  }

  @Override
  public boolean endsWith(Path other) {
    return spelling.endsWith(spelling(other));
  }

  @Override
  public Path normalize() {
    return with(spelling.normalize());
  }

  @Override
  public Path resolve(Path other) {
    return with(spelling.resolve(spelling(other)));
  }

  @Override
  public Path relativize(Path other) {
    return with(spelling.relativize(spelling(other)));
  }

  @Override
  public int compareTo(Path other) {
    return spelling.compareTo(spelling(other));
  }

  @Override
  public WatchKey register(
      WatchService watcher, WatchEvent.Kind<?>[] events, WatchEvent.Modifier... modifiers) {
    throw new UnsupportedOperationException();
  }

  @Override
  public String toString() {
    return spelling.toString();
  }
}
