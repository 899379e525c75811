package dev.bitloom.spark.internal;

import java.io.IOException;
import java.net.URI;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.hadoop.fs.FileAlreadyExistsException;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;

/** Local files that behave as an object store's do: a rename onto a file throws, and calls fail. */
public final class ObjectStore extends RawLocalFileSystem {
  /** How many of the next renames of a draft onto a free name fail. */
  static final AtomicInteger OUTAGES = new AtomicInteger();

  private String draft = "";

  @Override
  public URI getUri() {
    return URI.create("store:///");
  }

  @Override
  public boolean rename(Path from, Path to) throws IOException {
    if (exists(to)) {
      draft = from.getName();
      throw new FileAlreadyExistsException(to.toString());
    }
    if (from.getName().equals(draft) && OUTAGES.getAndDecrement() > 0) {
      throw new IOException("the store is busy");
    }
    return super.rename(from, to);
  }
}
