package dev.bitloom.cli;

import dev.bitloom.cli.internal.command.Cli;
import dev.bitloom.cli.internal.console.Console;
import dev.bitloom.cli.internal.server.Rehearsal;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Loads every class that a run may need, while the launcher records a class-data archive. */
final class TrainingRun {
  /** A lambda is archived only if it has run, and each that is not costs a run a millisecond. */
  private static final int GENERATED_MODULES = 9;

  private TrainingRun() {}

  /** Takes a folder of sample modules. */
  public static void main(String[] arguments) throws IOException, ClassNotFoundException {
    Path scratch = Files.createTempDirectory("bitloom");
    String bitcode = scratch.resolve("bitcode").toString();
    String text = scratch.resolve("text").toString();
    try {
      run("as", arguments[0], "-o", bitcode, "--report", scratch.resolve("report").toString());
      run("opt", "-O2", bitcode, "-o", bitcode);
      run("dis", bitcode, "-o", text);
      run("info", bitcode);
      run("--help");
      for (int seed = 0; seed < GENERATED_MODULES; seed++) {
        Rehearsal.run(seed, scratch, words -> run(words.toArray(String[]::new)));
      }
    } finally {
      try (Stream<Path> files = Files.walk(scratch)) {
        files.sorted(Comparator.reverseOrder()).forEach(file -> file.toFile().delete());
      }
    }
    loadOwnClasses();
  }

  private static void run(String... words) {
    OutputStream nowhere = OutputStream.nullOutputStream();
    Cli.run(
        List.of(words), new Console(InputStream.nullInputStream(), nowhere, nowhere, "", Map.of()));
  }

  private static void loadOwnClasses() throws IOException, ClassNotFoundException {
    try (ZipFile jar = new ZipFile(System.getProperty("java.class.path"))) {
      for (ZipEntry entry : Collections.list(jar.entries())) {
        String name = entry.getName();
        if (name.startsWith("dev/bitloom/") && name.endsWith(".class")) {
          String className = name.substring(0, name.lastIndexOf('.')).replace('/', '.');
          Class.forName(className, false, TrainingRun.class.getClassLoader());
        }
      }
    }
  }
}
