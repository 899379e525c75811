package dev.bitloom.cli.internal.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.util.concurrent.Uninterruptibles;
import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Starts and stops a server from another process. */
public final class Control {
  private static final long POLL_MILLISECONDS = 25;
  private static final Duration PATIENCE = Duration.ofSeconds(10);

  private Control() {}

  public static String describe(long pid) {
    return "the server is running as process " + pid;
  }

  /** The words that run the command in a new JVM. */
  static List<String> javaCommand(List<String> options, String classPath, List<String> words) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(options);
    command.addAll(List.of("-cp", classPath, "dev.bitloom.cli.Main"));
    command.addAll(words);
    return command;
  }

  /**
   * Runs the words in the background, in a JVM like this one but for custom passes, until they have
   * made a server. Returns its process.
   */
  public static long start(ServerFolder folder, List<String> words) throws IOException {
    folder.create();
    // In a session of its own, the terminal's signals do not reach it.
    List<String> command = new ArrayList<>(List.of("setsid"));
    List<String> options =
        new ArrayList<>(ManagementFactory.getRuntimeMXBean().getInputArguments());
    options.add("-Dbitloom.terminals=");
    command.addAll(javaCommand(options, Setting.property("jar"), words));
    Process server =
        new ProcessBuilder(command)
            .directory(folder.path().toFile())
            .redirectInput(new File("/dev/null"))
            .redirectErrorStream(true)
            .redirectOutput(folder.log().toFile())
            .start();
    while (true) {
      boolean hasEnded = !server.isAlive();
      Long pid = folder.running();
      if (pid != null) {
        return pid;
      }
      if (hasEnded) {
        throw new IOException(
            "the server did not start: "
                + new String(Files.readAllBytes(folder.log()), UTF_8).strip());
      }
      Uninterruptibles.sleepUninterruptibly(POLL_MILLISECONDS, TimeUnit.MILLISECONDS);
    }
  }

  /** Deletes what servers that were killed have left. */
  @SuppressWarnings("try") // The channel is held only for its lock.
  public static void clearDead(ServerFolder folder) throws IOException {
    if (Files.exists(folder.path())) {
      try (FileChannel starting = folder.lock()) {
        folder.clearDead();
      }
    }
  }

  /** Says whether it has ended, which long calls put off. */
  public static boolean stop(ServerFolder folder, long pid) throws IOException {
    folder.withdraw(pid);
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    while (folder.isAlive(pid) && System.nanoTime() - deadline < 0) {
      Uninterruptibles.sleepUninterruptibly(POLL_MILLISECONDS, TimeUnit.MILLISECONDS);
    }
    return !folder.isAlive(pid);
  }
}
