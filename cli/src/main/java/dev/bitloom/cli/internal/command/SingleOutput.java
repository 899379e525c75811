package dev.bitloom.cli.internal.command;

import dev.bitloom.api.Format;
import dev.bitloom.api.Output;
import dev.bitloom.api.Problem;
import dev.bitloom.api.internal.Verdict;
import dev.bitloom.api.internal.emit.Results;
import dev.bitloom.cli.internal.batch.Batch;
import dev.bitloom.cli.internal.console.Arguments;
import dev.bitloom.cli.internal.console.Console;
import dev.bitloom.cli.internal.console.ExitStatus;
import dev.bitloom.cli.internal.console.UsageException;
import dev.bitloom.ir.IrModule;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.cli.Option;
import org.jspecify.annotations.Nullable;

/** The one module that a command makes, and where {@code -o} and {@code -S} send it. */
final class SingleOutput {
  static final Option OUTPUT =
      Arguments.valued(
          "o", "output", "OUT", "a file, or - for standard output, which is the default");
  static final Option FORCE = Arguments.flag("f", "force", "write bitcode even to a terminal");

  private final Console console;
  private final Format format;
  private final @Nullable Path file;

  SingleOutput(Arguments arguments, Console console) {
    String word = arguments.value(OUTPUT);
    this.console = console;
    this.format = Batch.format(arguments);
    this.file =
        word == null || word.equals(Arguments.STANDARD_STREAM) ? null : Arguments.path(word);
    if (file == null
        && format == Format.BITCODE
        && console.isOutputTerminal()
        && !arguments.has(FORCE)) {
      throw new UsageException("bitcode would garble this terminal; use -o FILE, or -f to insist");
    }
  }

  boolean isAt(@Nullable Path other) {
    return file != null
        && other != null
        && file.toAbsolutePath().normalize().equals(other.toAbsolutePath().normalize());
  }

  /** Writes it if it is valid, and returns an {@link ExitStatus}. */
  int write(IrModule module, int threads) throws IOException {
    List<Problem> problems = Verdict.of(module, threads).errors();
    console.problems("the result", problems);
    return problems.isEmpty() ? writeValid(module, threads) : ExitStatus.FAILED;
  }

  int writeValid(IrModule module, int threads) throws IOException {
    Results.write(
        module, format, threads, file == null ? Output.to(console.out()) : Output.to(file));
    return ExitStatus.OK;
  }
}
