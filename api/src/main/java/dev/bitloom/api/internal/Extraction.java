package dev.bitloom.api.internal;

import dev.bitloom.api.Format;
import dev.bitloom.bitcode.internal.container.Containers;
import dev.bitloom.bitcode.internal.container.Piece;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * Takes the modules out of containers, and gives each a file name. A member's name is untrusted, so
 * only its last part is used, in a few safe characters, and no two names differ only in case.
 */
public final class Extraction {
  private static final int MAX_STEM_LENGTH = 200;
  private static final List<String> EXTENSIONS =
      List.of(".bc", ".o", ".obj", ".a", ".rlib", ".lib");

  /** Windows takes these for devices in every folder, whatever follows a dot. */
  private static final String DEVICES = "(?i)(con|prn|aux|nul|com\\d|lpt\\d)(\\..*)?";

  /** For each name taken, in lower case, the last number tried after it. */
  private final Map<String, Integer> taken = new HashMap<>();

  /** Keeps a name from being given, such as that of an input in the same folder. */
  public void reserve(String fileName) {
    taken.putIfAbsent(fileName.toLowerCase(Locale.ROOT), 0);
  }

  /** Each module's bitcode, in order, by a name that this extraction has not given before. */
  public Map<String, byte[]> modulesOf(String fileName, byte[] file) {
    Map<String, byte[]> modules = new LinkedHashMap<>();
    for (Piece piece : Containers.requireModules(file)) {
      modules.put(
          unique(stem(piece.member().isEmpty() ? fileName : piece.member())), piece.bitcode());
    }
    return modules;
  }

  private static String stem(String path) {
    String name = path.substring(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
    int dot = name.lastIndexOf('.');
    String stem =
        dot >= 0 && EXTENSIONS.contains(name.substring(dot)) ? name.substring(0, dot) : name;
    stem = stem.substring(0, Math.min(stem.length(), MAX_STEM_LENGTH)).replaceAll("[^\\w.+-]", "_");
    boolean awkward =
        stem.isEmpty() || stem.startsWith(".") || stem.startsWith("-") || stem.matches(DEVICES);
    return awkward ? "_" + stem : stem;
  }

  private String unique(String stem) {
    String plain = stem + Format.BITCODE.extension();
    String name = plain;
    while (taken.putIfAbsent(name.toLowerCase(Locale.ROOT), 0) != null) {
      name =
          stem
              + "."
              + taken.merge(plain.toLowerCase(Locale.ROOT), 1, Integer::sum)
              + Format.BITCODE.extension();
    }
    return name;
  }
}
