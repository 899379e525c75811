package dev.bitloom.spark.internal;

import dev.bitloom.api.Format;
import dev.bitloom.api.internal.BuildFiles;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/**
 * Finds the modules below a folder, as the command does. Spark's own listing would leave out empty
 * files, and those whose names start with a dot or an underscore.
 */
final class Listing {
  private final Storage storage;
  private final Format format;
  private final List<Item> found = new ArrayList<>();

  /** The output folder, and the folders above the one at hand, to which a link may lead back. */
  private final Set<Path> closed = new HashSet<>();

  private Listing(Storage storage, Format format) {
    this.storage = storage;
    this.format = format;
  }

  /** The inputs, largest first. */
  static List<Item> of(Storage storage, Path in, Path out, Format format) throws IOException {
    Listing listing = new Listing(storage, format);
    listing.closed.add(Storage.canonical(out));
    listing.addFolder(in, "");
    listing.found.sort(
        Comparator.comparingLong((Item item) -> -item.size).thenComparing(item -> item.name));
    return withoutClashes(listing.found);
  }

  /** The file system's limit on a path's length bounds the recursion. */
  private void addFolder(Path folder, String prefix) throws IOException {
    Path identity = Storage.canonical(folder);
    if (!closed.add(identity)) {
      return;
    }
    for (FileStatus entry : storage.list(folder)) {
      String name = prefix + entry.getPath().getName();
      if (!entry.isDirectory()) {
        addFile(name, entry.getLen());
        continue;
      }
      try {
        addFolder(entry.getPath(), name + "/");
      } catch (IOException e) {
        found.add(new Item(name, name + "/", 0, String.valueOf(e.getMessage())));
      }
    }
    closed.remove(identity);
  }

  private void addFile(String name, long size) {
    if (BuildFiles.isNamedAsOne(name)) {
      found.add(
          new Item(name, format == Format.BITCODE ? name : name + format.extension(), size, null));
    }
    for (Format given : Format.values()) {
      if (name.endsWith(given.extension())) {
        String stem = name.substring(0, name.length() - given.extension().length());
        found.add(new Item(name, stem + format.extension(), size, null));
      }
    }
  }

  private static List<Item> withoutClashes(List<Item> items) {
    Map<String, Item> owners = new HashMap<>();
    List<Item> result = new ArrayList<>();
    for (Item item : items) {
      Item owner = owners.putIfAbsent(item.target, item);
      if (owner == null) {
        result.add(item);
      } else {
        String clash = "its result " + item.target + " would overwrite that of " + owner.name;
        result.add(new Item(item.name, item.target, 0, clash));
      }
    }
    return result;
  }
}
