package dev.bitloom.cli.internal.server;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import com.google.common.primitives.Longs;
import dev.bitloom.api.internal.IoErrors;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where one user's launchers find the server. Each server has a folder in it that is named for its
 * process, since one may still finish its calls while the next starts. The file {@code current}
 * names the one that takes calls.
 */
public final class ServerFolder {
  private static final FileAttribute<?> OWNER_ONLY =
      PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------"));

  private final Path path;

  private ServerFolder(Path path) {
    this.path = path;
  }

  /** The folder that the launcher chose, which need not exist. */
  public static ServerFolder chosen() throws IOException {
    if (Setting.property("jar").isEmpty() || !LinuxProcess.own().exists()) {
      throw new IOException("the server needs Linux, and the launcher bin/bitloom");
    }
    if (Setting.property("folder").isEmpty()) {
      throw new IOException("the server needs a folder; set XDG_RUNTIME_DIR to an absolute path");
    }
    ServerFolder folder = new ServerFolder(Path.of(Setting.property("folder")));
    for (Path guarded : folder.guarded()) {
      if (Files.exists(guarded)) {
        requirePrivate(guarded);
      }
    }
    return folder;
  }

  void create() throws IOException {
    try {
      Files.createDirectories(path, OWNER_ONLY);
    } catch (IOException e) {
      throw new IOException("cannot make " + path + ": " + IoErrors.describe(e), e);
    }
    requirePrivate();
  }

  /** Whoever may write to the folder above can put another in this one's place. */
  private List<Path> guarded() {
    return List.of(Objects.requireNonNull(path.getParent()), path);
  }

  void requirePrivate() throws IOException {
    for (Path guarded : guarded()) {
      requirePrivate(guarded);
    }
  }

  private static void requirePrivate(Path path) throws IOException {
    if (!Files.getAttribute(path, "unix:uid")
        .equals(Files.getAttribute(Path.of("/proc/self"), "unix:uid"))) {
      throw new IOException("the server's folder " + path + " belongs to another user");
    }
    Set<PosixFilePermission> permissions = Files.getPosixFilePermissions(path);
    if (permissions.contains(PosixFilePermission.GROUP_WRITE)
        || permissions.contains(PosixFilePermission.OTHERS_WRITE)) {
      throw new IOException(
          "others may write to the server's folder " + path + "; run chmod 700 on it");
    }
  }

  Path path() {
    return path;
  }

  /** What the JVM of the latest server said. */
  Path log() {
    return path.resolve("log");
  }

  Path folderOf(long pid) {
    return path.resolve(Long.toString(pid));
  }

  /** What a server was started with. */
  Path options(long pid) {
    return folderOf(pid).resolve("options");
  }

  private Path current() {
    return path.resolve("current");
  }

  /** Waits until no other process is starting a server. Closing it lets them. */
  FileChannel lock() throws IOException {
    return locked(path.resolve("lock"));
  }

  private static FileChannel locked(Path file) throws IOException {
    FileChannel channel =
        FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    channel.lock();
    return channel;
  }

  /** Makes a server's own folder. It counts as alive while the channel is open. */
  FileChannel occupy(long pid) throws IOException {
    clearDead();
    return locked(Files.createDirectory(folderOf(pid), OWNER_ONLY).resolve("alive"));
  }

  /** Deletes what dead servers have left. Needs the {@link #lock}. */
  void clearDead() throws IOException {
    if (running() == null) {
      Files.deleteIfExists(current());
    }
    try (Stream<Path> entries = Files.list(path)) {
      for (Path entry : entries.toList()) {
        Long earlier = Longs.tryParse(String.valueOf(entry.getFileName()));
        if (earlier != null && !isAlive(earlier)) {
          DraftList.discardAll(entry);
          delete(entry);
        }
      }
    }
  }

  /** A process number alone would not tell, since it is used again. Not for the server itself. */
  boolean isAlive(long pid) throws IOException {
    try (FileChannel alive = FileChannel.open(folderOf(pid).resolve("alive"))) {
      return alive.tryLock(0, Long.MAX_VALUE, true) == null;
    } catch (NoSuchFileException e) {
      return false;
    }
  }

  void publish(long pid, int slots) throws IOException {
    Path draft = Files.writeString(folderOf(pid).resolve("current"), pid + " " + slots + "\n");
    Files.move(draft, current(), StandardCopyOption.ATOMIC_MOVE);
  }

  /** The process that {@code current} names, dead or alive. */
  @Nullable Long published() throws IOException {
    try {
      return Longs.tryParse(Files.readString(current(), ISO_8859_1).split(" ", 2)[0]);
    } catch (NoSuchFileException e) {
      return null;
    }
  }

  boolean isPublished(long pid) throws IOException {
    return Objects.equals(published(), pid);
  }

  /** The process of the server that takes calls, or null. */
  public @Nullable Long running() throws IOException {
    Long pid = published();
    return pid != null && isAlive(pid) ? pid : null;
  }

  /** Sends no more calls to a server, which notices and ends. */
  void withdraw(long pid) throws IOException {
    if (isPublished(pid)) {
      Files.deleteIfExists(current());
    }
  }

  static void delete(Path folder) throws IOException {
    MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
  }
}
