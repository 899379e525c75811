package dev.bitloom.cli.internal.batch;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bitloom.api.internal.AtomicFile;
import dev.bitloom.api.internal.InheritedStreams;
import dev.bitloom.api.internal.Json;
import dev.bitloom.cli.internal.console.UsageException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The file that {@code --report} names. Rows are written as they come, so that a batch that is
 * killed still says what it did.
 */
final class ReportFile {
  private ReportFile() {}

  /**
   * Opens it, unless that would lose a module or a result.
   *
   * @param skipped the tasks that an earlier run finished, whose rows are kept
   */
  static OutputStream open(Path file, List<Task> planned, List<Task> skipped) throws IOException {
    for (Task task : planned) {
      if (isSame(task.source(), file)) {
        throw new UsageException("the report would overwrite the input '" + task.title() + "'");
      }
      if (isSame(task.target(), file)) {
        throw new UsageException(
            "the report and the result of '" + task.title() + "' cannot be one file");
      }
    }
    OutputStream inherited = InheritedStreams.open(file);
    if (inherited != null || (Files.exists(file) && !Files.isRegularFile(file))) {
      return inherited != null ? inherited : Files.newOutputStream(file);
    }
    if (Files.exists(file) && !mayBeReport(file)) {
      throw new UsageException(
          "--report would overwrite '" + file + "', which is not a report; is its name missing?");
    }
    byte[] kept = skipped.isEmpty() || !Files.exists(file) ? new byte[0] : rowsOf(skipped, file);
    try (AtomicFile draft = AtomicFile.create(file)) {
      draft.stream().write(kept);
      draft.commit();
    }
    return Files.newOutputStream(file, StandardOpenOption.APPEND);
  }

  private static boolean isSame(@Nullable Path other, Path file) throws IOException {
    return other != null && Planner.identity(other).equals(Planner.identity(file));
  }

  private static boolean mayBeReport(Path file) throws IOException {
    String head = EarlierResults.head(file);
    return head.isBlank() || head.startsWith("{") || file.toString().matches("(?s).*json.?");
  }

  private static byte[] rowsOf(List<Task> tasks, Path file) throws IOException {
    Set<String> names = new HashSet<>();
    for (Task task : tasks) {
      names.add(new Json().add("file", task.name()).toString());
    }
    StringBuilder kept = new StringBuilder();
    for (String row : new String(Files.readAllBytes(file), UTF_8).split("\n")) {
      // Within a name every quote is escaped, so this is where the first field ends.
      int end = row.indexOf("\",\"status\":");
      if (end >= 0 && row.endsWith("}") && names.contains(row.substring(0, end + 1) + "}")) {
        kept.append(row).append('\n');
      }
    }
    return kept.toString().getBytes(UTF_8);
  }
}
