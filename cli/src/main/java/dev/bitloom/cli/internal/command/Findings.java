package dev.bitloom.cli.internal.command;

import dev.bitloom.api.Bitloom;
import dev.bitloom.api.Format;
import dev.bitloom.api.Output;
import dev.bitloom.api.internal.Json;
import dev.bitloom.api.internal.Visible;
import dev.bitloom.cli.internal.console.Console;
import dev.bitloom.cli.internal.console.Progress;
import dev.bitloom.fuzz.internal.campaign.Campaign;
import dev.bitloom.fuzz.internal.campaign.Finding;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Saves each finding of {@code bitloom fuzz} as text that says how to repeat it, and lists it as
 * JSON.
 */
final class Findings implements Campaign.Listener {
  private final Path folder;
  private final List<String> repeatWords;
  private final Console console;
  private final @Nullable Progress progress;

  private final Bookmark bookmark;
  private final AtomicLong trials = new AtomicLong();

  Findings(
      Path folder,
      List<String> repeatWords,
      Bookmark bookmark,
      Console console,
      @Nullable Progress progress) {
    this.bookmark = bookmark;
    this.folder = folder;
    this.repeatWords = repeatWords;
    this.console = console;
    this.progress = progress;
  }

  @Override
  public void caseDone(long seed) {
    bookmark.done(seed);
    if (progress != null) {
      progress.remark("");
      progress.step();
    }
  }

  @Override
  public void reducing() {
    if (progress != null) {
      progress.remark("reducing, trial " + trials.incrementAndGet());
    }
  }

  @Override
  public synchronized Consumer<Finding> found(Finding finding) {
    // An earlier campaign, with other options, may have found something else at this seed.
    Path file = folder.resolve(finding.seed() + Format.TEXT.extension());
    for (int number = 2; Files.exists(file); number++) {
      file = folder.resolve(finding.seed() + "-" + number + Format.TEXT.extension());
    }
    Path chosen = file;
    save(finding, chosen);
    list(finding, chosen);
    bookmark.found(finding.cause());
    console.note(chosen.toString(), finding.cause());
    return smaller -> save(smaller, chosen);
  }

  private void list(Finding finding, Path file) {
    Json line =
        new Json()
            .add("seed", finding.seed())
            .add("cause", finding.cause())
            .add("file", file.getFileName().toString())
            .add("command", command(finding));
    try {
      Files.writeString(
          folder.resolve("findings.jsonl"),
          line + "\n",
          StandardOpenOption.CREATE,
          StandardOpenOption.APPEND);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private String command(Finding finding) {
    StringBuilder command =
        new StringBuilder("bitloom fuzz --seed " + finding.seed() + " --count 1");
    repeatWords.forEach(word -> command.append(' ').append(quoted(word)));
    return command.toString();
  }

  private void save(Finding finding, Path file) {
    StringBuilder notes = new StringBuilder("\n");
    Visible.lines(finding.cause() + "\n" + command(finding) + "\n" + finding.detail())
        .lines()
        .forEach(line -> notes.append(";; ").append(line).append('\n'));
    try {
      Output.to(file)
          .write(
              stream -> {
                Bitloom.write(finding.module(), Format.TEXT, stream);
                stream.write(notes.toString().getBytes(StandardCharsets.UTF_8));
              });
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A word as a POSIX shell would need it. */
  private static String quoted(String word) {
    return word.matches("[-\\w=,./]+") ? word : "'" + word.replace("'", "'\\''") + "'";
  }
}
