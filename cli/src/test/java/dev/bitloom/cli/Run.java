package dev.bitloom.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bitloom.cli.internal.command.Cli;
import dev.bitloom.cli.internal.console.Console;
import dev.bitloom.cli.internal.console.ExitStatus;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** One run of the command, in this process. */
record Run(int status, byte[] bytes, String err) {
  static final String VALID = "define i32 @f(i32 %x) {\n  %y = add i32 2, 3\n  ret i32 %y\n}\n";

  static Run bitloom(Object... words) {
    return piped(new byte[0], words);
  }

  static Run piped(byte[] input, Object... words) {
    return run(input, "", Map.of(), words);
  }

  static Run onTerminal(Map<String, String> environment, Object... words) {
    return run(new byte[0], "012", environment, words);
  }

  private static Run run(
      byte[] input, String terminals, Map<String, String> environment, Object... words) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Console console =
        new Console(new ByteArrayInputStream(input), out, err, terminals, environment);
    int status = Cli.run(Arrays.stream(words).map(String::valueOf).toList(), console);
    return new Run(status, out.toByteArray(), err.toString(UTF_8));
  }

  static byte[] validBitcode() {
    return piped(VALID.getBytes(UTF_8), "as").succeeded().bytes();
  }

  static Path write(Path file, String text) throws IOException {
    return write(file, text.getBytes(UTF_8));
  }

  static Path write(Path file, byte[] contents) throws IOException {
    Files.createDirectories(file.getParent());
    return Files.write(file, contents);
  }

  static List<String> filesBelow(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files
          .filter(Files::isRegularFile)
          .map(file -> folder.relativize(file).toString())
          .toList();
    }
  }

  String out() {
    return new String(bytes, UTF_8);
  }

  Run succeeded() {
    return exitedWith(ExitStatus.OK);
  }

  Run failed() {
    return exitedWith(ExitStatus.FAILED);
  }

  Run misused() {
    return exitedWith(ExitStatus.USAGE);
  }

  private Run exitedWith(int expected) {
    if (status != expected) {
      throw new AssertionError("exit status " + status + ", not " + expected + ": " + err);
    }
    return this;
  }
}
