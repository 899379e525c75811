package dev.bitloom.cli.internal.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The files of one slot. */
record SlotFiles(Path folder, int number) {
  /** The request. Whoever makes it has the slot. */
  Path call() {
    return named("call");
  }

  Path in() {
    return named("in");
  }

  Path out() {
    return named("out");
  }

  /** Bytes on their way from or to a standard stream. */
  Path data() {
    return named("data");
  }

  /** Why they could not be copied. */
  Path error() {
    return named("error");
  }

  /** The names of the files that the launcher must delete if the server dies. */
  Path drafts() {
    return named(DraftList.EXTENSION);
  }

  private Path named(String extension) {
    return folder.resolve(number + "." + extension);
  }

  /** Frees the slot. */
  void clear() throws IOException {
    for (Path file : List.of(data(), error(), drafts(), call())) {
      Files.deleteIfExists(file);
    }
  }

  /** Java has no way of its own to make one. */
  static void makeFifos(List<SlotFiles> slots) throws IOException {
    List<String> command = new ArrayList<>(List.of("mkfifo", "-m", "600"));
    for (SlotFiles slot : slots) {
      command.addAll(List.of(slot.in().toString(), slot.out().toString()));
    }
    Process mkfifo = new ProcessBuilder(command).redirectErrorStream(true).start();
    String said = new String(mkfifo.getInputStream().readAllBytes(), UTF_8);
    if (mkfifo.onExit().join().exitValue() != 0) {
      throw new IOException(said.lines().findFirst().orElse("mkfifo failed"));
    }
  }
}
