package dev.bitloom.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;

/** The {@code bitloom} command, which is never served by a server of the user's. */
final class Launcher {
  private final WorkFolder work;
  private final Path script;

  Launcher(WorkFolder work, Path script) {
    this.work = work;
    this.script = script;
  }

  /** The words of a call that starts its own JVM. */
  List<Object> cold() throws IOException {
    return in("no-server");
  }

  /** The words of a call that goes to the {@link Server}, if it runs. */
  List<Object> served() throws IOException {
    return in("server");
  }

  /** Builds the jar and the class archive, if need be. */
  void prepare() throws IOException {
    work.run(work.path(""), cold(), "--version");
  }

  void optimize(String level, Path input, Path output) throws IOException {
    work.run(work.path(""), cold(), "opt", level, input, "-o", output);
  }

  private List<Object> in(String runtimeFolder) throws IOException {
    Path folder = Files.createDirectories(work.path(runtimeFolder));
    Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx------"));
    return List.of("env", "XDG_RUNTIME_DIR=" + folder.toAbsolutePath(), script);
  }
}
