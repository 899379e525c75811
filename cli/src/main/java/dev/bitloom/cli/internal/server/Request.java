package dev.bitloom.cli.internal.server;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** A call as the launcher writes it down. */
record Request(LinuxProcess caller, String terminals, Setting setting, List<String> words) {
  private static final int FIRST_WORD = 6;

  static Request read(Path file) throws IOException {
    List<String> fields = LinuxProcess.readStrings(file);
    try {
      return new Request(
          new LinuxProcess(Long.parseLong(fields.get(0))),
          fields.get(1),
          new Setting(Path.of(fields.get(2)), Path.of(fields.get(3)), fields.get(4), fields.get(5)),
          fields.subList(FIRST_WORD, fields.size()));
    } catch (IndexOutOfBoundsException | IllegalArgumentException e) {
      throw new IOException(file + " is not a call", e);
    }
  }

  boolean asksForStatus() {
    return words.equals(List.of("server", "status"));
  }
}
