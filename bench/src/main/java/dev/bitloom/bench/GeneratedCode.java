package dev.bitloom.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The code rows: what each optimizer makes of clang's unoptimized IR, with the same back end. */
final class GeneratedCode {
  private static final String KIND = "code";
  private static final List<String> PROGRAMS =
      List.of("compressor.c", "containers.cpp", "interpreter.c", "matrices.c", "trees.cpp");

  /** In cachegrind's file. */
  private static final Pattern INSTRUCTIONS = Pattern.compile("(?m)^summary: (\\d+)");

  /** In the table of llvm-size. Each inline function has a section of its own. */
  private static final Pattern CODE_BYTES = Pattern.compile("(?m)^\\.text\\S* +(\\d+)");

  /** Writes an optimized module. */
  interface Optimizer {
    void optimize(String level, Path input, Path output) throws IOException;
  }

  private record Outcome(String printed, double cost) {}

  private final WorkFolder work;
  private final Optimizer bitloom;

  GeneratedCode(WorkFolder work, Optimizer bitloom) {
    this.work = work;
    this.bitloom = bitloom;
  }

  List<Row> measure(Plan plan) throws IOException {
    List<Row> rows = new ArrayList<>();
    for (String level : List.of("-O2", "-Oz")) {
      for (String program : PROGRAMS) {
        if (plan.wants(KIND, program, level)) {
          rows.add(compare(program, level).logged());
        }
      }
    }
    return rows;
  }

  private Row compare(String program, String level) throws IOException {
    Row.Unit unit = level.equals("-Oz") ? Row.Unit.BYTES : Row.Unit.INSTRUCTIONS;
    Path plain = work.path("plain.bc");
    tool(
        "clang",
        List.of(level, "-Xclang", "-disable-llvm-passes", "-c", "-emit-llvm"),
        work.unpack(program),
        "-o",
        plain);
    Outcome theirs = buildAndRun(this::opt, level, plain, unit);
    Outcome ours = buildAndRun(bitloom, level, plain, unit);
    if (!ours.printed.equals(theirs.printed)) {
      throw new IOException(
          "%s prints '%s' after bitloom's %s, but '%s' after LLVM's"
              .formatted(program, ours.printed.strip(), level, theirs.printed.strip()));
    }
    return new Row(
        KIND, program, level, unit, theirs.cost, ours.cost, Double.NaN, Double.NaN, Double.NaN);
  }

  private void opt(String level, Path input, Path output) throws IOException {
    tool("opt", level, LlvmSteps.NO_VECTORIZERS, input, "-o", output);
  }

  private Outcome buildAndRun(Optimizer optimizer, String level, Path plain, Row.Unit unit)
      throws IOException {
    Path folder = work.emptyFolder("program");
    Path module = folder.resolve("program.bc");
    Path object = folder.resolve("program.o");
    Path program = folder.resolve("program");
    optimizer.optimize(level, plain, module);
    tool("llc", "-O2", "-relocation-model=pic", "-filetype=obj", module, "-o", object);
    // Loading the C++ library takes instructions too, so a C program does without.
    tool("clang++", "-Wl,--as-needed", object, "-o", program);
    if (unit == Row.Unit.BYTES) {
      return new Outcome(
          work.run(folder, program), sum(CODE_BYTES, tool("llvm-size", "-A", object)));
    }
    String printed =
        work.run(
            folder,
            List.of(
                "valgrind", "--tool=cachegrind", "--cache-sim=no", "--cachegrind-out-file=counts"),
            program);
    return new Outcome(printed, sum(INSTRUCTIONS, Files.readString(folder.resolve("counts"))));
  }

  private static long sum(Pattern figure, String report) throws IOException {
    long sum = 0;
    for (Matcher found = figure.matcher(report); found.find(); ) {
      sum += Long.parseLong(found.group(1));
    }
    if (sum == 0) {
      throw new IOException("a tool's report has no figure like " + figure);
    }
    return sum;
  }

  private String tool(String name, Object... words) throws IOException {
    return work.run(work.path(""), work.llvm("bin/" + name), List.of(words));
  }
}
