package dev.bitloom.cli.internal.batch;

import dev.bitloom.api.Format;
import dev.bitloom.api.Input;
import dev.bitloom.api.internal.BuildFiles;
import java.io.IOException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the modules below a folder: the files whose names end in one of the given extensions, and
 * perhaps the objects and archives that hold bitcode.
 */
final class InputFinder extends SimpleFileVisitor<Path> {

  private final Path root;
  private final List<Format> formats;
  private final @Nullable Path excluded;
  private final List<Task> found = new ArrayList<>();

  private final boolean takesBuildFiles;
  private int passedOver;

  /**
   * Leaves out the folder {@code excluded}, so that a second run does not read the first's output.
   */
  InputFinder(Path root, List<Format> formats, boolean takesBuildFiles, @Nullable Path excluded) {
    this.root = root;
    this.formats = formats;
    this.takesBuildFiles = takesBuildFiles;
    this.excluded = excluded != null && Files.isDirectory(excluded) ? excluded : null;
  }

  List<Task> find() throws IOException {
    Files.walkFileTree(root, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, this);
    Collections.sort(found);
    return found;
  }

  /** How many objects and archives held no bitcode. */
  int passedOver() {
    return passedOver;
  }

  /** Whether the excluded folder was met below the root. */
  boolean metExcluded() {
    return metExcluded;
  }

  private boolean metExcluded;

  @Override
  public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes)
      throws IOException {
    boolean skip = excluded != null && !folder.equals(root) && Files.isSameFile(folder, excluded);
    metExcluded |= skip;
    return skip ? FileVisitResult.SKIP_SUBTREE : FileVisitResult.CONTINUE;
  }

  @Override
  public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
    // A pipe or a device would block the batch for good.
    if (!attributes.isOther() && isWanted(file)) {
      found.add(
          new Task(name(file), file.toString(), attributes.size(), Input.of(file), file, null));
    }
    return FileVisitResult.CONTINUE;
  }

  private boolean isWanted(Path file) {
    for (Format format : formats) {
      if (file.toString().endsWith(format.extension())) {
        return true;
      }
    }
    if (!takesBuildFiles || !BuildFiles.isNamedAsOne(file.toString())) {
      return false;
    }
    boolean lacks = BuildFiles.lacksBitcode(file);
    passedOver += lacks ? 1 : 0;
    return !lacks;
  }

  @Override
  public FileVisitResult visitFileFailed(Path file, IOException error) {
    if (!(error instanceof FileSystemLoopException)) {
      found.add(Task.failing(name(file), file.toString(), error));
    }
    return FileVisitResult.CONTINUE;
  }

  private String name(Path file) {
    return root.relativize(file).toString().replace(file.getFileSystem().getSeparator(), "/");
  }
}
