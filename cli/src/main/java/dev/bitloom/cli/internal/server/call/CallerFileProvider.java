package dev.bitloom.cli.internal.server.call;

import com.google.common.collect.Iterators;
import dev.bitloom.api.internal.AtomicFile;
import java.io.IOException;
import java.net.URI;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.AccessMode;
import java.nio.file.CopyOption;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileStore;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.FileAttributeView;
import java.nio.file.spi.FileSystemProvider;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Does a call's work on files, and tells its {@link Effects} of each change. */
final class CallerFileProvider extends FileSystemProvider {
  private final CallerFileSystem files;
  private final Effects effects;

  CallerFileProvider(CallerFileSystem files, Effects effects) {
    this.files = files;
    this.effects = effects;
  }

  @Override
  public SeekableByteChannel newByteChannel(
      Path path, Set<? extends OpenOption> options, FileAttribute<?>... attributes)
      throws IOException {
    effects.requireRunning();
    Path file = files.resolved(path);
    boolean isDraft = AtomicFile.isDraft(file);
    if (!isDraft) {
      files.requireOrdinary(path);
    }
    if (!options.contains(StandardOpenOption.WRITE)
        && !options.contains(StandardOpenOption.APPEND)) {
      return Files.newByteChannel(file, options, attributes);
    }
    synchronized (effects) {
      if (!isDraft) {
        effects.begin();
      } else if (options.contains(StandardOpenOption.CREATE_NEW)) {
        effects.addDraft(file);
      }
      SeekableByteChannel channel = Files.newByteChannel(file, options, attributes);
      effects.addWriter(channel);
      return channel;
    }
  }

  @Override
  public void move(Path source, Path target, CopyOption... options) throws IOException {
    synchronized (effects) {
      effects.begin();
      Files.move(files.resolved(source), files.resolved(target), options);
      effects.removeDraft(files.resolved(source));
    }
  }

  @Override
  public void delete(Path path) throws IOException {
    synchronized (effects) {
      if (!AtomicFile.isDraft(path)) {
        effects.begin();
      }
      Files.delete(files.resolved(path));
    }
  }

  /** Making a folder twice does no harm, so the call may still run again. */
  @Override
  public void createDirectory(Path path, FileAttribute<?>... attributes) throws IOException {
    synchronized (effects) {
      effects.requireRunning();
      try {
        Files.createDirectory(files.resolved(path), attributes);
      } catch (FileAlreadyExistsException e) {
        // The one error whose file is shown to the user.
        throw new FileAlreadyExistsException(path.toString());
      }
    }
  }

  @Override
  @SuppressWarnings("StreamResourceLeak") // Closing the result closes it.
  public DirectoryStream<Path> newDirectoryStream(
      Path folder, DirectoryStream.Filter<? super Path> filter) throws IOException {
    effects.requireRunning();
    DirectoryStream<Path> entries =
        Files.newDirectoryStream(
            files.resolved(folder), entry -> filter.accept(folder.resolve(entry.getFileName())));
    return new DirectoryStream<>() {
      @Override
      public Iterator<Path> iterator() {
        return Iterators.transform(
            entries.iterator(), entry -> folder.resolve(entry.getFileName()));
      }

      @Override
      public void close() throws IOException {
        entries.close();
      }
    };
  }

  @Override
  public Path readSymbolicLink(Path link) throws IOException {
    files.requireOrdinary(link);
    return new CallerPath(files, Files.readSymbolicLink(files.resolved(link)));
  }

  @Override
  public boolean isSameFile(Path path, Path other) throws IOException {
    return Files.isSameFile(files.resolved(path), files.resolved(other));
  }

  @Override
  public boolean isHidden(Path path) throws IOException {
    return Files.isHidden(files.resolved(path));
  }

  @Override
  public FileStore getFileStore(Path path) throws IOException {
    return Files.getFileStore(files.resolved(path));
  }

  @Override
  public void checkAccess(Path path, AccessMode... modes) throws IOException {
    Path file = files.resolved(path);
    file.getFileSystem().provider().checkAccess(file, modes);
  }

  @Override
  public <V extends FileAttributeView> @Nullable V getFileAttributeView(
      Path path, Class<V> type, LinkOption... options) {
    return Files.getFileAttributeView(files.resolved(path), type, options);
  }

  @Override
  public <A extends BasicFileAttributes> A readAttributes(
      Path path, Class<A> type, LinkOption... options) throws IOException {
    return Files.readAttributes(examined(path, options), type, options);
  }

  @Override
  public Map<String, Object> readAttributes(Path path, String attributes, LinkOption... options)
      throws IOException {
    return Files.readAttributes(examined(path, options), attributes, options);
  }

  /** A link, such as one that a walk has found, may lead elsewhere for the caller. */
  private Path examined(Path path, LinkOption... options) throws IOException {
    Path file = files.resolved(path);
    if (!List.of(options).contains(LinkOption.NOFOLLOW_LINKS) && Files.isSymbolicLink(file)) {
      files.requireOrdinary(path);
    }
    return file;
  }

  @Override
  public String getScheme() {
    return "caller";
  }

  @Override
  public void setAttribute(Path path, String attribute, Object value, LinkOption... options) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void copy(Path source, Path target, CopyOption... options) {
    throw new UnsupportedOperationException();
  }

  @Override
  public FileSystem newFileSystem(URI uri, Map<String, ?> environment) {
    throw new UnsupportedOperationException();
  }

  @Override
  public FileSystem getFileSystem(URI uri) {
    throw new UnsupportedOperationException();
  }

  @Override
  public Path getPath(URI uri) {
    throw new UnsupportedOperationException();
  }
}
