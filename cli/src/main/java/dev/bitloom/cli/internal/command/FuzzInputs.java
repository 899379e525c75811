package dev.bitloom.cli.internal.command;

import dev.bitloom.api.Bitloom;
import dev.bitloom.api.Format;
import dev.bitloom.cli.internal.console.Arguments;
import dev.bitloom.cli.internal.console.Console;
import dev.bitloom.cli.internal.console.UsageException;
import dev.bitloom.fuzz.ModuleGenerator;
import dev.bitloom.fuzz.Mutator;
import dev.bitloom.ir.IrException;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.Release;
import dev.bitloom.verify.internal.Fault;
import dev.bitloom.verify.internal.Verifier;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.LongFunction;
import java.util.stream.Stream;
import org.apache.commons.cli.Option;

/** The options of {@code bitloom fuzz} that say which module a seed stands for. */
final class FuzzInputs {
  private static final Option RELEASE =
      Arguments.valued(
          "release",
          "N",
          "generate modules of LLVM release N (default "
              + Release.NEWEST.number()
              + "), or 'all' in turn");
  private static final Option MODE =
      Arguments.choice(
          "mode", "the kind of module (default: covering for round trips)", "covering", "runnable");
  private static final Option TRIPLE =
      Arguments.valued(
          "mtriple", "TRIPLE", "make runnable modules that this target's back end can compile");
  private static final Option SIZE =
      Arguments.valued(
          "size",
          "N",
          "about N statements in each module, or N mutations (default "
              + ModuleGenerator.DEFAULT_SIZE
              + ")");
  private static final Option CORPUS =
      Arguments.valued(
          "corpus", "DIR", "mutate the .bc and .ll files in DIR instead of generating");

  static final List<Option> OPTIONS = List.of(RELEASE, MODE, TRIPLE, SIZE, CORPUS);

  private static final int LARGEST_SIZE = 1_000_000;

  private FuzzInputs() {}

  static LongFunction<IrModule> of(Arguments arguments, boolean runsPasses, Console console)
      throws IOException {
    int size = (int) arguments.number(SIZE, 1, LARGEST_SIZE, ModuleGenerator.DEFAULT_SIZE);
    String corpus = arguments.value(CORPUS);
    if (corpus != null) {
      if (arguments.has(RELEASE) || arguments.has(MODE) || arguments.has(TRIPLE)) {
        throw new UsageException(
            "--release, --mode and --mtriple are for generated modules, not for --corpus");
      }
      return mutants(files(Arguments.path(corpus)), size, console);
    }
    List<Release> releases =
        "all".equals(arguments.value(RELEASE))
            ? List.of(Release.values())
            : List.of(Objects.requireNonNullElse(arguments.release(RELEASE), Release.NEWEST));
    String triple = arguments.value(TRIPLE);
    boolean isRunnable =
        arguments
            .chosen(MODE, runsPasses || triple != null ? "runnable" : "covering")
            .equals("runnable");
    if (triple != null) {
      if (!isRunnable) {
        throw new UsageException("--mtriple is for runnable modules");
      }
      try {
        releases.forEach(release -> Bitloom.dataLayout(triple, release));
      } catch (IllegalArgumentException e) {
        throw new UsageException("--mtriple: " + e.getMessage());
      }
      return seed ->
          ModuleGenerator.generateFor(
              triple, releases.get(Math.floorMod(seed, releases.size())), seed, size);
    }
    ModuleGenerator generator = isRunnable ? ModuleGenerator.RUNNABLE : ModuleGenerator.COVERING;
    return seed ->
        generator.generate(releases.get(Math.floorMod(seed, releases.size())), seed, size);
  }

  private static List<Path> files(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      throw new UsageException("the corpus '" + folder + "' is not a folder");
    }
    try (Stream<Path> files = Files.walk(folder)) {
      return files
          .filter(
              file ->
                  Files.isRegularFile(file)
                      && Arrays.stream(Format.values())
                          .anyMatch(format -> file.toString().endsWith(format.extension())))
          .sorted()
          .toList();
    }
  }

  /** A seed picks a file, or the next usable one after it. */
  private static LongFunction<IrModule> mutants(List<Path> files, int changes, Console console) {
    Set<Path> unusable = Collections.synchronizedSet(new HashSet<>());
    return seed -> {
      for (int i = 0; i < files.size(); i++) {
        Path file = files.get(Math.floorMod(seed + i, files.size()));
        try {
          IrModule module = Bitloom.read(file);
          for (Fault fault : Verifier.verify(module)) {
            throw fault.toException();
          }
          Mutator.mutate(module, seed, changes);
          return module;
        } catch (IrException | IOException e) {
          if (unusable.add(file)) {
            console.note(file.toString(), "skipped: " + e.getMessage());
          }
        }
      }
      throw new UsageException("the corpus holds no valid .bc or .ll file");
    };
  }
}
