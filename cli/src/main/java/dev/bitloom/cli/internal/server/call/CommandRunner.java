package dev.bitloom.cli.internal.server.call;

import dev.bitloom.cli.internal.console.Console;
import java.util.List;

/** Runs a command line, and gives its exit status. */
@FunctionalInterface
public interface CommandRunner {
  int run(List<String> words, Console console);
}
