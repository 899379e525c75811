package dev.bitloom.cli.internal.server.call;

import java.io.IOException;
import java.nio.file.FileStore;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.nio.file.WatchService;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.UserPrincipalLookupService;
import java.nio.file.spi.FileSystemProvider;
import java.util.Set;

/**
 * The machine's files as seen from another working folder. A JVM has only one, and making names
 * absolute would change every message and report, so its paths keep their spelling.
 */
final class CallerFileSystem extends FileSystem {
  private static final FileSystem MACHINE = FileSystems.getDefault();
  private static final int MOST_LINKS = 40;

  private final Path folder;
  private final Effects effects;
  private final CallerFileProvider provider;

  CallerFileSystem(Path folder, Effects effects) {
    this.folder = folder;
    this.effects = effects;
    this.provider = new CallerFileProvider(this, effects);
  }

  /** The same file under a name that this process can open. */
  Path resolved(Path path) {
    return folder.resolve(CallerPath.spelling(path));
  }

  /**
   * Hands the call back, or fails if it is too late, unless any process can use this file alike.
   */
  void requireOrdinary(Path path) throws IOException {
    if (isSpecial(resolved(path))) {
      effects.stopUnlessBegun();
      throw new IOException("a server cannot open " + path + "; run 'bitloom server stop' first");
    }
  }

  /** Names such as /dev/stdin mean something else here, and a pipe could block for good. */
  private static boolean isSpecial(Path file) {
    Path at = file;
    try {
      for (int i = 0; i < MOST_LINKS; i++) {
        Path parent = at.getParent();
        if (parent == null || at.toString().equals("/dev/null")) {
          return false;
        }
        if (dependsOnProcess(at.normalize()) || dependsOnProcess(parent.toRealPath())) {
          return true;
        }
        BasicFileAttributes attributes =
            Files.readAttributes(at, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
        if (!attributes.isSymbolicLink()) {
          return attributes.isOther();
        }
        at = at.resolveSibling(Files.readSymbolicLink(at));
      }
    } catch (IOException e) {
      // It is missing or out of reach, for the caller too.
    }
    return false;
  }

  private static boolean dependsOnProcess(Path path) {
    return path.startsWith("/proc") || (path.startsWith("/dev") && !path.startsWith("/dev/shm"));
  }

  @Override
  public Path getPath(String first, String... more) {
    return new CallerPath(this, MACHINE.getPath(first, more));
  }

  @Override
  public FileSystemProvider provider() {
    return provider;
  }

  @Override
  public String getSeparator() {
    return MACHINE.getSeparator();
  }

  @Override
  public Set<String> supportedFileAttributeViews() {
    return MACHINE.supportedFileAttributeViews();
  }

  @Override
  public boolean isOpen() {
    return true;
  }

  @Override
  public boolean isReadOnly() {
    return false;
  }

  @Override
  public Iterable<FileStore> getFileStores() {
    return MACHINE.getFileStores();
  }

  @Override
  public PathMatcher getPathMatcher(String syntaxAndPattern) {
    return MACHINE.getPathMatcher(syntaxAndPattern);
  }

  @Override
  public UserPrincipalLookupService getUserPrincipalLookupService() {
    return MACHINE.getUserPrincipalLookupService();
  }

  @Override
  public Iterable<Path> getRootDirectories() {
    throw new UnsupportedOperationException();
  }

  @Override
  public WatchService newWatchService() {
    throw new UnsupportedOperationException();
  }

  @Override
  public void close() {
    throw new UnsupportedOperationException();
  }
}
