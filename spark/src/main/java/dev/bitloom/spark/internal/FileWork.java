package dev.bitloom.spark.internal;

import dev.bitloom.api.Input;
import dev.bitloom.api.Output;
import dev.bitloom.api.Report;
import dev.bitloom.api.internal.BuildFiles;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.concurrent.ExecutionException;
import org.apache.hadoop.fs.ParentNotDirectoryException;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.security.AccessControlException;
import org.jspecify.annotations.Nullable;

/** An executor's work on one file of a folder job. */
final class FileWork {
  private final Storage storage;
  private final Item item;

  /** A fault of the storage that may be gone at the next attempt. */
  private volatile @Nullable IOException passingFault;

  FileWork(Storage storage, Item item) {
    this.storage = storage;
    this.item = item;
  }

  /**
   * Returns the file's report, or null for an object or archive with no bitcode.
   *
   * @throws IOException if the storage failed and Spark has attempts left, so that it tries again
   */
  @Nullable Report run(Recipe recipe, Path source, Path target, boolean lastAttempt)
      throws IOException, InterruptedException, ExecutionException {
    Input input;
    try {
      byte[] contents = read(source);
      if (BuildFiles.isNamedAsOne(item.name) && BuildFiles.lacksBitcode(contents)) {
        return null;
      }
      input = () -> contents;
    } catch (IOException e) {
      input =
          () -> {
            throw e;
          };
    }
    Report report =
        recipe.run(item.name, input, output(target), BuildFiles.isNamedAsOne(item.target));
    IOException fault = passingFault;
    if (fault != null && !lastAttempt) {
      throw fault;
    }
    return report;
  }

  private byte[] read(Path source) throws IOException {
    if (item.obstacle != null) {
      throw new IOException(item.obstacle);
    }
    try {
      return storage.read(Storage.below(source, item.name));
    } catch (IOException e) {
      throw noted(e);
    }
  }

  private Output output(Path target) {
    return contents -> {
      try {
        storage.output(Storage.below(target, item.target)).write(contents);
      } catch (IOException e) {
        throw noted(e);
      }
    };
  }

  private IOException noted(IOException fault) {
    boolean lasting =
        fault instanceof FileNotFoundException
            || fault instanceof AccessControlException
            || fault instanceof ParentNotDirectoryException;
    if (!lasting) {
      passingFault = fault;
    }
    return fault;
  }
}
