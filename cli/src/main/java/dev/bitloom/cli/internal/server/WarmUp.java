package dev.bitloom.cli.internal.server;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.bitloom.cli.internal.console.Console;
import dev.bitloom.cli.internal.server.call.Call;
import dev.bitloom.cli.internal.server.call.CommandRunner;
import dev.bitloom.cli.internal.server.call.Effects;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** Runs what builds run, so that the first calls find the classes loaded and the code compiled. */
final class WarmUp {
  private WarmUp() {}

  /** Works in a folder that it makes and deletes. */
  static void run(CommandRunner runner, Path scratch, Duration time) throws IOException {
    long deadline = System.nanoTime() + time.toNanos();
    Files.createDirectory(scratch);
    call(runner, scratch, List.of("opt", "-O2", Setting.property("samples"), "-o", "samples"));
    for (long seed = 0; System.nanoTime() - deadline < 0; seed++) {
      Rehearsal.run(seed, scratch, words -> call(runner, scratch, words));
    }
    ServerFolder.delete(scratch);
  }

  private static void call(CommandRunner runner, Path folder, List<String> words) {
    OutputStream nowhere = OutputStream.nullOutputStream();
    Console console = new Console(InputStream.nullInputStream(), nowhere, nowhere, "", Map.of());
    Call call = new Call(folder, new Effects(new Effects.Witness() {}));
    Uninterruptibles.joinUninterruptibly(call.start(runner, words, console, status -> {}));
  }
}
