package dev.bitloom.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Downloads or compiles the modules, once. */
final class Inputs {
  /** libclc repeats itself for each processor; these are its three families. */
  private static final List<String> LIBCLC_FAMILIES =
      List.of("amdgcn-amd-amdhsa.bc", "nvptx64--.bc", "barts-r600--.bc");

  private final WorkFolder work;
  private final Path project;

  Inputs(WorkFolder work, Path project) {
    this.work = work;
    this.project = project;
  }

  /** The modules for the warm rows. */
  List<Path> of(Corpus corpus) throws IOException {
    List<Path> all = largestFirst(folder(corpus));
    return corpus != Corpus.LIBCLC
        ? all
        : all.stream()
            .filter(file -> LIBCLC_FAMILIES.stream().anyMatch(file.toString()::endsWith))
            .toList();
  }

  /** A folder with nothing but all the modules. */
  Path folder(Corpus corpus) throws IOException {
    Path folder = work.path(corpus.name().toLowerCase(Locale.ROOT));
    if (!Files.exists(folder)) {
      System.err.println("getting " + corpus.title);
      Path draft = work.emptyFolder("draft");
      switch (corpus) {
        case POSTGRES -> takeFromDebian("postgresql-15", draft);
        case LIBCLC -> takeFromDebian("libclc-22", draft);
        case CPP ->
            work.run(
                draft,
                work.llvm("bin/clang++"),
                "-std=c++17",
                "-g",
                "-O0",
                "-Xclang",
                "-disable-O0-optnone",
                "-c",
                "-emit-llvm",
                work.unpack("index.cpp"));
      }
      Files.move(draft, folder);
    }
    return folder;
  }

  /** The modules that make one program, the largest first. The others are its extensions. */
  List<Path> postgresServer() throws IOException {
    return of(Corpus.POSTGRES).stream()
        .filter(file -> file.toString().contains("-bitcode-postgres-"))
        .toList();
  }

  /** The README's sample, as bitcode. */
  Path tiny() throws IOException {
    Path tiny = work.path("tiny.bc");
    work.run(project, work.llvm("bin/llvm-as"), "samples/pixels.ll", "-o", tiny);
    return tiny;
  }

  private void takeFromDebian(String name, Path into) throws IOException {
    Path download = work.emptyFolder("download");
    work.run(download, "apt-get", "download", name);
    work.run(download, "dpkg", "-x", largestFirst(download).get(0), download);
    try (Stream<Path> files = Files.walk(download)) {
      for (Path file : files.filter(Inputs::isModule).toList()) {
        Files.move(file, into.resolve(download.relativize(file).toString().replace('/', '-')));
      }
    }
    work.emptyFolder("download");
  }

  /** An index holds the summaries of other modules, and no code. */
  private static boolean isModule(Path file) {
    return file.toString().endsWith(".bc")
        && !file.toString().endsWith(".index.bc")
        && !Files.isSymbolicLink(file);
  }

  static List<Path> largestFirst(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files
          .sorted()
          .sorted(Comparator.comparingLong(file -> -file.toFile().length()))
          .toList();
    }
  }
}
