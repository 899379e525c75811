package dev.bitloom.cli.internal.batch;

import dev.bitloom.api.Format;
import dev.bitloom.api.internal.BuildFiles;
import dev.bitloom.api.internal.InheritedStreams;
import dev.bitloom.cli.internal.console.Arguments;
import dev.bitloom.cli.internal.console.Caller;
import dev.bitloom.cli.internal.console.Console;
import dev.bitloom.cli.internal.console.UsageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns the inputs and the {@code -o} of a command line into tasks. */
public final class Planner {
  /** Where results go when there is no {@code -o}. */
  public enum Default {
    /** As for {@code opt}. */
    STANDARD_OUTPUT,
    /** As for {@code llvm-as} and {@code llvm-dis}: {@code x.ll} gives {@code x.bc}. */
    BESIDE_INPUT
  }

  private final Console console;
  private final @Nullable Format format;
  private final Default fallback;
  private final @Nullable String output;
  private final boolean isForced;
  private int passedOver;
  private boolean isOutputAmongInputs;

  /** A null format means that nothing is written. */
  Planner(
      Console console,
      @Nullable Format format,
      Default fallback,
      @Nullable String output,
      boolean isForced) {
    this.isForced = isForced;
    this.console = console;
    this.format = format;
    this.fallback = fallback;
    this.output = output;
  }

  /** The tasks of a command that writes no modules. */
  public static List<Task> inputsOnly(List<String> inputs, Console console) throws IOException {
    return new Planner(console, null, Default.STANDARD_OUTPUT, null, false).plan(inputs);
  }

  /** How many objects and archives in the folders held no bitcode. */
  int passedOver() {
    return passedOver;
  }

  /** Whether the inputs are a batch, whose results need a folder. */
  public static boolean isBatch(List<String> inputs) {
    return inputs.size() > 1 || isFolder(inputs.get(0));
  }

  private static boolean isFolder(String word) {
    return !word.equals(Arguments.STANDARD_STREAM) && Files.isDirectory(Arguments.path(word));
  }

  List<Task> plan(List<String> inputs) throws IOException {
    if (inputs.size() > 1 && inputs.contains(Arguments.STANDARD_STREAM)) {
      throw new UsageException("standard input cannot be one of several inputs");
    }
    Path folder = format == null ? null : outputFolder(isBatch(inputs));
    List<Task> tasks = new ArrayList<>();
    for (String word : inputs) {
      if (isFolder(word)) {
        addFolder(Arguments.path(word), folder, tasks);
      } else {
        tasks.add(single(word, folder));
      }
    }
    // A server can hand the call back only until the first write, which the claim may be.
    for (Task task : tasks) {
      if (task.target() != null) {
        Caller.current().expectFile(task.target());
      }
    }
    if (folder != null && isOutputAmongInputs) {
      EarlierResults.claim(folder);
    }
    return withoutClashes(tasks);
  }

  private @Nullable Path outputFolder(boolean batch) {
    if (output == null || output.equals(Arguments.STANDARD_STREAM)) {
      if (batch && (output != null || fallback == Default.STANDARD_OUTPUT)) {
        throw new UsageException("several inputs need a folder for their results: -o FOLDER");
      }
      return null;
    }
    Path path = Arguments.path(output);
    if (batch && Files.exists(path) && !Files.isDirectory(path)) {
      throw new UsageException(
          "several inputs need a folder for their results, but '" + output + "' is a file");
    }
    return batch || output.endsWith("/") || Files.isDirectory(path) ? path : null;
  }

  private void addFolder(Path root, @Nullable Path folder, List<Task> tasks) throws IOException {
    List<Format> wanted = new ArrayList<>(List.of(Format.values()));
    if (folder == null) {
      // Beside the inputs, files of the output's format are results.
      wanted.remove(format);
    }
    // Text has room for one module, and no name to give those of an archive.
    boolean takesBuildFiles = format == null || (format == Format.BITCODE && folder != null);
    InputFinder finder = new InputFinder(root, wanted, takesBuildFiles, folder);
    List<Task> found = finder.find();
    passedOver += finder.passedOver();
    isOutputAmongInputs |=
        folder != null && (finder.metExcluded() || isStrictlyInside(folder, root));
    if (found.isEmpty()) {
      String kinds = wanted.size() == 1 ? wanted.get(0).extension() : ".bc or .ll";
      tasks.add(
          Task.failing(
              ".", root.toString(), new IOException("no " + kinds + " file in this folder")));
    }
    for (Task task : found) {
      Path source = task.source();
      Path mirrored =
          source == null || folder == null ? source : folder.resolve(root.relativize(source));
      Task aimed = mirrored == null ? task : writingTo(task, mirrored);
      tasks.add(folder == null ? sparingOthersFiles(aimed) : aimed);
    }
  }

  private static boolean isStrictlyInside(Path folder, Path root) throws IOException {
    return identity(folder).startsWith(identity(root)) && !identity(folder).equals(identity(root));
  }

  /** Nobody named the file beside an input, so it is replaced only if it is an earlier result. */
  private Task sparingOthersFiles(Task task) throws IOException {
    Path source = task.source();
    Path target = task.target();
    if (isForced
        || source == null
        || target == null
        || !Files.isRegularFile(target)
        || Files.size(target) == 0) {
      return task;
    }
    boolean isOurs =
        format == Format.TEXT
            ? EarlierResults.isOurText(target)
            : EarlierResults.isOurText(source) || EarlierResults.isOurBitcode(target);
    return isOurs
        ? task
        : Task.failing(
            task.name(),
            task.title(),
            new IOException(
                "its result would overwrite "
                    + target
                    + ", which bitloom did not write; use -o, or -f to insist"));
  }

  private Task single(String word, @Nullable Path folder) {
    Path source = word.equals(Arguments.STANDARD_STREAM) ? null : Arguments.path(word);
    long size = source == null ? 0 : source.toFile().length();
    String title = Console.title(word);
    Task task = new Task(title, title, size, console.input(word), source, null);
    if (format == null || Arguments.STANDARD_STREAM.equals(output)) {
      return task;
    }
    if (folder != null) {
      if (source == null) {
        throw new UsageException(
            "standard input has no name to give its result; -o must name a file");
      }
      return writingTo(task, folder.resolve(source.getFileName()));
    }
    if (output != null) {
      return task.writingTo(Arguments.path(output));
    }
    if (source == null || fallback == Default.STANDARD_OUTPUT) {
      return task;
    }
    // An input is replaced only when -o asks for it.
    return word.endsWith(format.extension())
        ? task.writingTo(Arguments.path(word + format.extension()))
        : writingTo(task, source);
  }

  /** Aims a task at a file, with the extension of the format that is written. */
  private Task writingTo(Task task, Path file) {
    if (format == null) {
      return task;
    }
    String name = String.valueOf(file.getFileName());
    if (name.endsWith(format.extension())
        || (format == Format.BITCODE && BuildFiles.isNamedAsOne(name) && (output != null))) {
      return task.writingTo(file);
    }
    String other = (format == Format.TEXT ? Format.BITCODE : Format.TEXT).extension();
    String stem = name.endsWith(other) ? name.substring(0, name.length() - other.length()) : name;
    // The name has to be spelled to be changed, and undecodable bytes would come out as others.
    try {
      if (file.resolveSibling(name).equals(file)) {
        return task.writingTo(file.resolveSibling(stem + format.extension()));
      }
    } catch (InvalidPathException e) {
      // The same trouble, in a locale that cannot even encode the mark for such bytes.
    }
    return Task.failing(
        task.name(),
        task.title(),
        new IOException("its name is not valid in this locale's encoding"));
  }

  /** Fails each task that would overwrite another's result, or another's input. */
  private static List<Task> withoutClashes(List<Task> tasks) throws IOException {
    Map<Path, Task> owners = new HashMap<>();
    Set<Path> named = new HashSet<>();
    List<Task> distinct = new ArrayList<>();
    for (Task task : tasks) {
      if (task.source() == null || named.add(task.source().toAbsolutePath().normalize())) {
        distinct.add(task);
      }
      if (task.source() != null && task.target() != null) {
        owners.putIfAbsent(identity(task.source()), task);
      }
    }
    List<Task> result = new ArrayList<>();
    for (Task task : distinct) {
      Task owner = task.target() == null ? null : owners.putIfAbsent(identity(task.target()), task);
      if (owner == null || owner == task) {
        result.add(task);
      } else {
        String reason =
            "its result "
                + task.target()
                + " would overwrite the input or result of "
                + owner.title();
        result.add(Task.failing(task.name(), task.title(), new IOException(reason)));
      }
    }
    return result;
  }

  /** One name for a file, whatever links lead to it, even if it does not exist yet. */
  static Path identity(Path file) throws IOException {
    Path absolute = file.toAbsolutePath();
    Path folder = absolute.getParent();
    if (!InheritedStreams.descriptor(file).isEmpty() || folder == null) {
      return absolute;
    }
    return Files.exists(absolute)
        ? absolute.toRealPath()
        : identity(folder).resolve(absolute.getFileName()).normalize();
  }
}
