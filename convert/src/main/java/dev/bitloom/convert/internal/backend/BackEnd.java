package dev.bitloom.convert.internal.backend;

import com.google.common.base.Splitter;
import dev.bitloom.ir.Release;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A code generator: its processors, features and data layouts in each release. */
public enum BackEnd {
  X86("x86_64|amd64|i[3-7]86"),
  AARCH64("aarch64.*|arm64.*"),
  ARM("arm.*|thumb.*"),
  NVPTX("nvptx.*"),
  AMDGCN("amdgcn"),
  RISCV("riscv.*"),
  WASM("wasm.*"),
  BPF("bpf.*");

  private static final Map<BackEnd, List<List<String>>> TABLES = new ConcurrentHashMap<>();

  private final String architectures;

  BackEnd(String architectures) {
    this.architectures = architectures;
  }

  /** Null for a triple whose back end has no table. */
  public static @Nullable BackEnd of(String triple) {
    String architecture = Splitter.on('-').splitToList(triple).get(0);
    return Arrays.stream(values())
        .filter(backEnd -> architecture.matches(backEnd.architectures))
        .findFirst()
        .orElse(null);
  }

  public Set<String> processors(Release release) {
    return names("processors", release);
  }

  public Set<String> features(Release release) {
    return names("features", release);
  }

  /** The features, each with its plus sign, that a processor stands for; empty if not known. */
  public List<String> impliedBy(String processor) {
    return rows("implies")
        .filter(row -> row.get(1).equals(processor))
        .flatMap(row -> Splitter.on(',').splitToStream(row.get(2)))
        .toList();
  }

  /** What one release has in place of another's default layout; null if it is no default there. */
  public @Nullable String layoutFor(String layout, Release from, Release to) {
    return rows("layout")
        .map(row -> new History(row.get(2)))
        .filter(history -> layout.equals(history.in(from)))
        .findFirst()
        .map(history -> history.in(to))
        .orElse(null);
  }

  /** The layout that a release's back end has for a triple; null if it has none. */
  public @Nullable String layoutOf(String triple, Release release) {
    return rows("layout")
        .filter(row -> variant(row.get(1)).equals(variant(triple)))
        .findFirst()
        .map(row -> new History(row.get(2)).in(release))
        .orElse(null);
  }

  /**
   * What in a triple decides its layout: the width, the byte order, the object format and the ABI.
   */
  private static List<Boolean> variant(String triple) {
    boolean isX86 = triple.matches("i\\d86.*");
    return Stream.concat(
            Stream.of(
                    "[^-]*64(?!_32).*",
                    "[^-]*(eb|_be).*",
                    ".*-(apple|darwin|macos|ios).*",
                    ".*-(windows|mingw).*",
                    ".*(gnux32|emscripten|ilp32)",
                    "[^-]*_32.*")
                .map(triple::matches),
            Stream.of(isX86 && triple.matches(".*-(windows-gnu|mingw).*")))
        .toList();
  }

  private Set<String> names(String kind, Release release) {
    return rows(kind)
        .filter(row -> History.covers(row.get(1), release))
        .flatMap(row -> Splitter.on(' ').splitToStream(row.get(2)))
        .collect(Collectors.toSet());
  }

  private Stream<List<String>> rows(String kind) {
    return TABLES
        .computeIfAbsent(this, key -> History.rowsOf(name().toLowerCase(Locale.ROOT) + ".txt"))
        .stream()
        .filter(row -> row.get(0).equals(kind));
  }
}
