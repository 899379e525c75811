package dev.bitloom.fuzz.internal.campaign;

import dev.bitloom.ir.ByteStrings;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Somebody else's program, run without a shell and under a time limit. */
public record Tool(List<String> words, Duration limit) {
  private static final int COMPLAINT_BYTES = 2000;

  /**
   * How a run ended.
   *
   * @param status the exit status; -1 if it was stopped at the time limit
   * @param complaint the start of what it printed
   */
  public record Result(int status, String complaint) {}

  /**
   * Splits a command into words at spaces that are not within single or double quotes.
   *
   * @throws IllegalArgumentException if it is empty or a quote is not closed
   */
  public static List<String> split(String command) {
    List<String> words = new ArrayList<>();
    StringBuilder word = null;
    char quote = 0;
    for (int i = 0; i <= command.length(); i++) {
      char c = i < command.length() ? command.charAt(i) : ' ';
      if (quote == 0 && Character.isWhitespace(c)) {
        if (word != null) {
          words.add(word.toString());
        }
        word = null;
        continue;
      }
      word = word == null ? new StringBuilder() : word;
      if (quote == 0 ? c == '"' || c == '\'' : c == quote) {
        quote = quote == 0 ? c : 0;
      } else {
        word.append(c);
      }
    }
    if (quote != 0 || words.isEmpty()) {
      throw new IllegalArgumentException(
          quote != 0 ? "the command has an unclosed quote" : "the command is empty");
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
    process.getOutputStream().close();
    try {
      boolean ended = process.waitFor(limit.toMillis(), TimeUnit.MILLISECONDS);
      try (InputStream printed = Files.newInputStream(log)) {
        return new Result(
            ended ? process.exitValue() : -1,
            ByteStrings.of(printed.readNBytes(COMPLAINT_BYTES)).replace(folder.toString(), ""));
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IOException("interrupted while " + words.get(0) + " ran", e);
    } finally {
      if (process.isAlive()) {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly();
      }
    }
  }
}
