package dev.bitloom.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The cold and served rows: whole commands, start-up included, with every core for each side. */
final class Commands {
  private static final String COLD = "cold";
  private static final String SERVED = "served";

  /** A tiny file's times are short and vary much, so its row takes more rounds. */
  private static final int TINY_ROUNDS = 10;

  /** A server repeats a job for this long, and at least so many times, before it is timed. */
  private static final double WARM_UP_SECONDS = 8;

  private static final int WARM_UP_RUNS = 2;

  /** A slow job takes fewer rounds: they end once one side has had this long for each. */
  private static final double SECONDS_FOR_A_ROUND = 7;

  private record Cost(double seconds, double peakBytes) {}

  private interface Source {
    Path get() throws IOException;
  }

  private interface Command {
    List<Object> words() throws IOException;
  }

  /** The best of one side's runs. Its figures are NaN until it has run. */
  private final class Side {
    private final Command command;
    private Cost best = new Cost(Double.NaN, Double.NaN);
    private double spent;
    private int runs;

    Side(Command command) {
      this.command = command;
    }

    void run() throws IOException {
      Cost cost = time(command.words());
      best = runs == 0 || cost.seconds < best.seconds ? cost : best;
      spent += cost.seconds;
      runs++;
    }
  }

  private final Plan plan;
  private final WorkFolder work;
  private final Launcher launcher;
  private final List<Row> rows = new ArrayList<>();

  Commands(Plan plan, WorkFolder work, Launcher launcher) {
    this.plan = plan;
    this.work = work;
    this.launcher = launcher;
  }

  List<Row> measure(Inputs inputs) throws IOException {
    for (String step : List.of("verify", "instcombine", "-O2")) {
      compare("PostgreSQL", step, () -> inputs.folder(Corpus.POSTGRES), plan.rounds());
      compare("all of libclc", step, () -> inputs.folder(Corpus.LIBCLC), plan.rounds());
    }
    compare(
        "largest of libclc", "instcombine", () -> inputs.of(Corpus.LIBCLC).get(0), plan.rounds());
    compare("C++", "instcombine", () -> inputs.of(Corpus.CPP).get(0), plan.rounds());
    compareLinks("PostgreSQL's server", inputs, 1);
    compareLinks("a tenth of the server", inputs, 10);
    compare("tiny", "instcombine", inputs::tiny, TINY_ROUNDS * plan.rounds());
    return rows;
  }

  private boolean wants(String title, String step) {
    return plan.wants(COLD, title, step) || plan.wants(SERVED, title, step);
  }

  private void compare(String title, String step, Source source, int rounds) throws IOException {
    if (!wants(title, step)) {
      return;
    }
    Path input = source.get();
    boolean isLevel = step.startsWith("-O");
    String own = isLevel ? step : "-passes=" + step;
    String peer = isLevel ? step : "-passes=" + LlvmSteps.inLlvmSyntax(step);
    race(
        title,
        step,
        () -> List.of("opt", own, input, "-o", outputFor(input)),
        () -> opt(peer, input),
        rounds);
  }

  private void compareLinks(String title, Inputs inputs, int stride) throws IOException {
    if (!wants(title, "link")) {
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
        () -> List.of("link", files, "-o", output),
        () ->
            List.of(
                work.llvm("bin/llvm-link"), "-preserve-bc-uselistorder=false", files, "-o", output),
        plan.rounds());
  }

  private void race(String title, String step, Command arguments, Command peer, int rounds)
      throws IOException {
    launcher.prepare();
    Side llvm = new Side(peer);
    Side cold = new Side(() -> List.of(launcher.cold(), arguments.words()));
    Side served = new Side(() -> List.of(launcher.served(), arguments.words()));
    List<Side> unserved = plan.wants(COLD, title, step) ? List.of(cold, llvm) : List.of(llvm);
    takeTurns(unserved, rounds);
    if (plan.wants(SERVED, title, step)) {
      serve(served, llvm.runs);
    }
    rows.add(
        new Row(
                COLD,
                title,
                step,
                Row.Unit.SECONDS,
                llvm.best.seconds,
                cold.best.seconds,
                served.best.seconds,
                cold.best.peakBytes,
                llvm.best.peakBytes)
            .logged());
  }

  /**
   * Each row has a new server, so that it does not depend on the others. None runs while another
   * side is timed, since it goes on compiling between calls.
   */
  private void serve(Side served, int rounds) throws IOException {
    try (Server server = Server.start(work, launcher)) {
      long before = server.servedCalls();
      Side rehearsal = new Side(served.command);
      while (rehearsal.spent < WARM_UP_SECONDS || rehearsal.runs < WARM_UP_RUNS) {
        rehearsal.run();
      }
      while (served.runs < rounds) {
        served.run();
      }
      int calls = rehearsal.runs + served.runs;
      long counted = server.servedCalls() - before;
      if (counted < calls) {
        throw new IOException("the server took only " + counted + " of " + calls + " calls");
      }
    }
  }

  private void takeTurns(List<Side> sides, int rounds) throws IOException {
    double allowed = SECONDS_FOR_A_ROUND * plan.rounds();
    for (int round = 0;
        round < rounds && sides.stream().allMatch(side -> side.spent < allowed);
        round++) {
      for (Side side : sides) {
        side.run();
      }
    }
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
            passes,
            LlvmSteps.NO_VECTORIZERS,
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
