package dev.bitloom.api.internal;

import dev.bitloom.api.Format;
import dev.bitloom.bitcode.internal.container.Containers;
import dev.bitloom.bitcode.internal.container.Piece;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Takes the modules out of containers, and gives each a file name. A member's name is untrusted, so
 * only its last part is used, in a few safe characters, and no two names differ only in case.
 */
public final class Extraction {
  private static final int MAX_STEM_LENGTH = 200;

  /** Windows takes these for devices in every folder, whatever follows a dot. */
  private static final String DEVICES = "(?i)(con|prn|aux|nul|com\\d|lpt\\d)(\\..*)?";

  /** For each name taken, in lower case, the last number tried after it. */
  private final Map<String, Integer> taken = new HashMap<>();

  private final @Nullable Path folder;

  /** Gives no name that a different file in the folder has, if there is a folder. */
  public Extraction(@Nullable Path folder) {
    this.folder = folder;
  }

  /** Each module's bitcode, in order, by a name that this extraction has not given before. */
  public Map<String, byte[]> modulesOf(String fileName, byte[] file) throws IOException {
    Map<String, byte[]> modules = new LinkedHashMap<>();
    for (Piece piece : Containers.requireModules(file)) {
      modules.put(
          unique(stem(piece.member().isEmpty() ? fileName : piece.member()), piece.bitcode()),
          piece.bitcode());
    }
    return modules;
  }

  private static String stem(String path) {
    String name = path.substring(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
    boolean hasExtension =
        name.endsWith(Format.BITCODE.extension()) || BuildFiles.isNamedAsOne(name);
    String stem = hasExtension ? name.substring(0, name.lastIndexOf('.')) : name;
    stem = stem.substring(0, Math.min(stem.length(), MAX_STEM_LENGTH)).replaceAll("[^\\w.+-]", "_");
    boolean awkward =
        stem.isEmpty() || stem.startsWith(".") || stem.startsWith("-") || stem.matches(DEVICES);
    return awkward ? "_" + stem : stem;
  }

  private boolean holdsOther(String name, byte[] contents) throws IOException {
    Path file = folder == null ? null : folder.resolve(name);
    return file != null
        && Files.exists(file)
        && !(Files.isRegularFile(file) && Arrays.equals(Files.readAllBytes(file), contents));
  }

  private String unique(String stem, byte[] contents) throws IOException {
    String plain = stem + Format.BITCODE.extension();
    String name = plain;
    while (taken.putIfAbsent(name.toLowerCase(Locale.ROOT), 0) != null
        || holdsOther(name, contents)) {
      name =
          stem
              + "."
              + taken.merge(plain.toLowerCase(Locale.ROOT), 1, Integer::sum)
              + Format.BITCODE.extension();
    }
    return name;
  }
}
