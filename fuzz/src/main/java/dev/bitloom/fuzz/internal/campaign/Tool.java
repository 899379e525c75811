package dev.bitloom.fuzz.internal.campaign;

import dev.bitloom.api.internal.ShellWords;
import dev.bitloom.ir.ByteStrings;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/** Somebody else's program, run without a shell and under a time limit. */
public record Tool(List<String> words, Duration limit) {
  private static final int COMPLAINT_BYTES = 32_000;
  private static final Set<Process> RUNNING = ConcurrentHashMap.newKeySet();
  private static volatile boolean isStopping;

  /** Ends every run, for a process that is being stopped. None of them counts as a result. */
  public static void stopAll() {
    isStopping = true;
    for (Process process : RUNNING) {
      stop(process);
    }
  }

  private static void stop(Process process) {
    if (process.isAlive()) {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly();
    }
  }

  /**
   * How a run ended.
   *
   * @param status the exit status; -1 if it was stopped at the time limit
   * @param complaint the start of what it printed
   */
  public record Result(int status, String complaint) {}

  /**
   * The words of a command.
   *
   * @throws IllegalArgumentException if it is empty or a quote is not closed
   */
  public static List<String> split(String command) {
    List<String> words = ShellWords.split(command);
    if (words.isEmpty()) {
      throw new IllegalArgumentException("the command is empty");
    }
    return words;
  }

  /**
   * Runs with {@code {in}} and {@code {out}} replaced. What it prints goes to a file in the folder.
   */
  public Result run(Path folder, Path in, Path out) throws IOException {
    Path log = folder.resolve("log");
    List<String> command =
        words.stream()
            .map(word -> word.replace("{in}", in.toString()).replace("{out}", out.toString()))
            .toList();
    Process process =
        new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile()).start();
    RUNNING.add(process);
    process.getOutputStream().close();
    try {
      boolean ended = process.waitFor(limit.toMillis(), TimeUnit.MILLISECONDS);
      if (isStopping) {
        throw new InterruptedException();
      }
      try (InputStream printed = Files.newInputStream(log)) {
        return new Result(
            ended ? process.exitValue() : -1,
            ByteStrings.of(printed.readNBytes(COMPLAINT_BYTES)).replace(folder.toString(), ""));
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IOException("interrupted while " + words.get(0) + " ran", e);
    } finally {
      stop(process);
      RUNNING.remove(process);
    }
  }
}
