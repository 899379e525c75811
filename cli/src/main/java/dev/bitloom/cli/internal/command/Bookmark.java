package dev.bitloom.cli.internal.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import dev.bitloom.api.Output;
import dev.bitloom.api.internal.Visible;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** How far a campaign has come, kept in its findings folder so that it can go on there. */
final class Bookmark {
  private static final Duration INTERVAL = Duration.ofSeconds(2);

  private final Path folder;
  private final Path file;
  private final Set<Long> doneAhead = new HashSet<>();
  private final List<String> causes = new ArrayList<>();
  private long next;
  private long savedAt = System.nanoTime();

  /** Each set of deciding options has its own. */
  Bookmark(Path folder, List<String> decidingWords, long firstSeed) {
    String digest = Hashing.sha256().hashString(String.join("\0", decidingWords), UTF_8).toString();
    this.file = folder.resolve(".campaign-" + digest.substring(0, 16));
    this.folder = folder;
    this.next = firstSeed;
  }

  /** Takes up an earlier run's next seed and causes, if there was one. */
  synchronized void resume() throws IOException {
    Files.createDirectories(folder);
    if (Files.exists(file)) {
      List<String> lines = Files.readAllLines(file);
      if (lines.isEmpty() || !lines.get(0).matches("\\d{1,18}")) {
        throw new IOException(file + " does not start with a seed");
      }
      next = Math.max(next, Long.parseLong(lines.get(0)));
      causes.addAll(lines.subList(1, lines.size()));
    }
  }

  /** The first seed that is not done. */
  synchronized long next() {
    return next;
  }

  synchronized List<String> causes() {
    return List.copyOf(causes);
  }

  synchronized void found(String cause) {
    causes.add(Visible.line(cause));
  }

  synchronized void done(long seed) {
    doneAhead.add(seed);
    while (doneAhead.remove(next)) {
      next++;
    }
    if (System.nanoTime() - savedAt > INTERVAL.toNanos()) {
      save();
    }
  }

  /** Makes no folder for a campaign that has found nothing. */
  synchronized void save() {
    savedAt = System.nanoTime();
    String text =
        next + "\n" + causes.stream().map(cause -> cause + "\n").collect(Collectors.joining());
    try {
      if (Files.isDirectory(folder)) {
        Output.to(file).write(stream -> stream.write(text.getBytes(UTF_8)));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
