package dev.bitloom.cli.internal.server;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the user asks of a server, along with this JVM's options. Null stands for the default. */
public record ServerOptions(@Nullable Duration givenIdle, @Nullable Duration givenWarmUp) {
  Duration idle() {
    return givenIdle == null ? Duration.ofMinutes(30) : givenIdle;
  }

  Duration warmUp() {
    return givenWarmUp == null ? Duration.ofSeconds(4) : givenWarmUp;
  }

  void save(Path file) throws IOException {
    Files.write(file, new ServerOptions(idle(), warmUp()).given());
  }

  /** Whether a running server has every option that was given. */
  public boolean areMetBy(ServerFolder folder, long pid) throws IOException {
    try {
      return Files.readAllLines(folder.options(pid)).containsAll(given());
    } catch (NoSuchFileException hasJustEnded) {
      return given().isEmpty();
    }
  }

  private List<String> given() {
    List<String> lines = new ArrayList<>();
    if (givenIdle != null) {
      lines.add("idle " + givenIdle);
    }
    if (givenWarmUp != null) {
      lines.add("warm-up " + givenWarmUp);
    }
    if (!Setting.own().options().isEmpty()) {
      lines.add("jvm " + Setting.own().options());
    }
    return lines;
  }
}
