package dev.bitloom.cli.internal.batch;

import dev.bitloom.api.Format;
import dev.bitloom.api.internal.BuildFiles;
import dev.bitloom.api.internal.Loaded;
import dev.bitloom.cli.internal.console.UsageException;
import dev.bitloom.ir.ByteStrings;
import dev.bitloom.ir.Release;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tells what an earlier run wrote from what somebody else put in a result's place. */
final class EarlierResults {
  private static final String RELEASE_LINE = "; LLVM release ";
  private static final int HEAD_LENGTH = 40;

  private EarlierResults() {}

  /** Takes a folder inside an input for results, unless it has modules that are not results. */
  static void claim(Path folder) throws IOException {
    Path marker = folder.resolve(BuildFiles.OUTPUT_MARKER);
    if (Files.exists(marker)) {
      return;
    }
    if (Files.isDirectory(folder)
        && !new InputFinder(folder, List.of(Format.values()), true, null).find().isEmpty()) {
      throw new UsageException(
          "the output folder '"
              + folder
              + "' is inside the input, and has modules of its own; use another -o");
    }
    Files.createDirectories(folder);
    Files.createFile(marker);
  }

  /** Whether a file is text that bitloom printed. */
  static boolean isOurText(Path file) throws IOException {
    return head(file).startsWith(RELEASE_LINE);
  }

  static boolean isOurBitcode(Path file) throws IOException {
    Loaded loaded = BuildFiles.firstModule(file);
    return loaded != null && loaded.wasWrittenByBitloom();
  }

  /** Whether a task's result is there, is no older than its input, and has the release, if any. */
  static boolean isFinished(Task task, @Nullable Release release) throws IOException {
    Path source = task.source();
    Path target = task.target();
    if (target == null || !Files.isRegularFile(target) || Files.size(target) == 0) {
      return false;
    }
    if (source != null && Files.exists(source)) {
      if (Files.isSameFile(source, target)) {
        throw new UsageException(
            "--skip-existing cannot tell which inputs were already replaced; use another -o");
      }
      if (Files.getLastModifiedTime(target).compareTo(Files.getLastModifiedTime(source)) < 0) {
        return false;
      }
    }
    return release == null || hasRelease(target, release);
  }

  private static boolean hasRelease(Path file, Release release) throws IOException {
    if (isOurText(file)) {
      return head(file).startsWith(RELEASE_LINE + release.number() + "\n");
    }
    Loaded loaded = BuildFiles.firstModule(file);
    return loaded != null && loaded.module().release() == release;
  }

  static String head(Path file) throws IOException {
    try (InputStream stream = Files.newInputStream(file)) {
      return ByteStrings.of(stream.readNBytes(HEAD_LENGTH));
    }
  }
}
