package dev.bitloom.cli.internal.server.call;

import dev.bitloom.cli.internal.batch.Worker;
import dev.bitloom.cli.internal.console.Caller;
import dev.bitloom.cli.internal.console.Console;
import dev.bitloom.cli.internal.console.ExitStatus;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;

/** One command line that runs in this JVM for another process. */
public class Call extends Caller {
  private final Effects effects;
  private final CallerFileSystem files;

  /** {@code folder} is the real path of the caller's working folder. */
  public Call(Path folder, Effects effects) {
    this.effects = effects;
    this.files = new CallerFileSystem(folder, effects);
  }

  /**
   * Runs it on a new thread, and then gives {@code ending} the exit status. There is none if the
   * call was stopped, or has done nothing and must run in a process of its own.
   */
  public final Thread start(
      CommandRunner runner, List<String> words, Console console, Consumer<OptionalInt> ending) {
    Thread thread =
        new Worker() {
          @Override
          public void run() {
            install();
            effects.cancellation().install();
            int status = ExitStatus.FAILED;
            try {
              status = runner.run(words, console);
            } catch (Error bug) {
              effects.stopUnlessBegun();
              console.stopped("bitloom", bug);
            } finally {
              ending.accept(effects.isStopped() ? OptionalInt.empty() : OptionalInt.of(status));
            }
          }
        };
    thread.start();
    return thread;
  }

  @Override
  public final Path path(String name) {
    Path path = files.getPath(name);
    try {
      files.requireOrdinary(path);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return path;
  }

  @Override
  public final void expectFiles(List<String> names) {
    for (String name : names) {
      try {
        path(name);
      } catch (InvalidPathException e) {
        // The command says so when it gets there.
      }
    }
  }

  @Override
  public final void expectFile(Path file) throws IOException {
    files.requireOrdinary(file);
  }

  @Override
  public final void requireOwnProcess() {
    effects.stopUnlessBegun();
    throw new CancellationException("a server cannot run this command");
  }
}
