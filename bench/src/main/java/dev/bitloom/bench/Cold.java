package dev.bitloom.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The cold rows: whole commands, start-up included, with every core for each side. */
final class Cold {
  private static final String JVM = "cold";

  /** A tiny file's times are short and vary much, so its row takes more rounds. */
  private static final int TINY_ROUNDS = 10;

  private record Cost(double seconds, double peakBytes) {
    Cost best(Cost other) {
      return seconds <= other.seconds ? this : other;
    }
  }

  private interface Source {
    Path get() throws IOException;
  }

  private interface Command {
    List<Object> words() throws IOException;
  }

  private final Plan plan;
  private final WorkFolder work;
  private final Path bitloom;
  private final List<Row> rows = new ArrayList<>();

  Cold(Plan plan, WorkFolder work, Path bitloom) {
    this.plan = plan;
    this.work = work;
    this.bitloom = bitloom;
  }

  List<Row> measure(Inputs inputs) throws IOException {
    for (String passes : List.of("verify", "instcombine", "default<O2>")) {
      compare("PostgreSQL", passes, () -> inputs.folder(Corpus.POSTGRES), plan.rounds());
      compare("all of libclc", passes, () -> inputs.folder(Corpus.LIBCLC), plan.rounds());
    }
    compare(
        "largest of libclc", "instcombine", () -> inputs.of(Corpus.LIBCLC).get(0), plan.rounds());
    compare("C++", "instcombine", () -> inputs.of(Corpus.CPP).get(0), plan.rounds());
    compareLinks("PostgreSQL's server", inputs, 1);
    compareLinks("a tenth of the server", inputs, 10);
    compare("tiny", "instcombine", inputs::tiny, TINY_ROUNDS * plan.rounds());
    return rows;
  }

  private void compare(String title, String passes, Source source, int rounds) throws IOException {
    if (!plan.wants(JVM, title, passes)) {
      return;
    }
    Path input = source.get();
    race(
        title,
        passes,
        () -> List.of(bitloom, "opt", "-passes=" + passes, input, "-o", outputFor(input)),
        () -> opt(passes, input),
        rounds);
  }

  private void compareLinks(String title, Inputs inputs, int stride) throws IOException {
    if (!plan.wants(JVM, title, "link")) {
      return;
    }
    List<Path> server = inputs.postgresServer();
    List<Path> files =
        IntStream.range(0, server.size() / stride)
            .mapToObj(i -> server.get(i * stride + stride / 2))
            .toList();
    Path output = work.path("linked.bc");
    race(
        title,
        "link",
        () -> List.of(bitloom, "link", files, "-o", output),
        () ->
            List.of(
                work.llvm("bin/llvm-link"), "-preserve-bc-uselistorder=false", files, "-o", output),
        plan.rounds());
  }

  private void race(String title, String step, Command own, Command peer, int rounds)
      throws IOException {
    // The launcher may have to build its jar and its archive first.
    work.run(work.path(""), bitloom, "--version");
    Cost ours = new Cost(Double.POSITIVE_INFINITY, 0);
    Cost theirs = ours;
    for (int round = 0; round < rounds; round++) {
      ours = ours.best(time(own.words()));
      theirs = theirs.best(time(peer.words()));
    }
    rows.add(
        new Row(JVM, title, step, ours.seconds, theirs.seconds, ours.peakBytes, theirs.peakBytes));
    System.err.println(rows.get(rows.size() - 1));
  }

  private Path outputFor(Path input) throws IOException {
    Path folder = work.emptyFolder("output");
    return Files.isDirectory(input) ? folder : folder.resolve("module.bc");
  }

  /** One opt for a file; for a folder, one for each file, on every core and the largest first. */
  private List<Object> opt(String passes, Path input) throws IOException {
    List<Object> command = new ArrayList<>();
    Path output = outputFor(input);
    if (Files.isDirectory(input)) {
      Path names = work.path("names");
      Files.write(
          names,
          Inputs.largestFirst(input).stream().map(file -> file.getFileName().toString()).toList());
      command.addAll(
          List.of(
              "xargs",
              "-a",
              names,
              "-d",
              "\\n",
              "-P",
              Runtime.getRuntime().availableProcessors(),
              "-I{}"));
    }
    String each = command.isEmpty() ? "" : "{}";
    command.addAll(
        List.of(
            work.llvm("bin/opt"),
            "-passes=" + (passes.startsWith("default") ? passes : LlvmSteps.inLlvmSyntax(passes)),
            "-vectorize-loops=false",
            "-vectorize-slp=false",
            "-preserve-bc-uselistorder=false",
            input.resolve(each),
            "-o",
            output.resolve(each)));
    return command;
  }

  private Cost time(List<Object> command) throws IOException {
    Path peak = work.path("peak");
    long start = System.nanoTime();
    work.run(work.path(""), "/usr/bin/time", "-f", "%M", "-o", peak, command);
    double seconds = (System.nanoTime() - start) / 1e9;
    return new Cost(seconds, 1024 * Double.parseDouble(Files.readString(peak).strip()));
  }
}
