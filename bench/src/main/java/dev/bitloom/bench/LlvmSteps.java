package dev.bitloom.bench;

import dev.bitloom.passes.Pipeline;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** LLVM's side of the warm rows: {@code llvm-steps.c}, {@code llvm-dis} and {@code llvm-as}. */
final class LlvmSteps {
  /** Options of {@code opt}, since bitloom has no vectorizer. */
  static final List<String> NO_VECTORIZERS =
      List.of("-vectorize-loops=false", "-vectorize-slp=false");

  private static final Map<String, String> BEYOND_FUNCTIONS =
      Map.of("inline", "cgscc(inline)", "globaldce", "globaldce", "verify", "verify");

  private final WorkFolder work;
  private final Path program;

  /** By bitcode file, its text. That of {@code llvm-dis} has a summary, which may not assemble. */
  private final Map<Path, Path> texts = new HashMap<>();

  LlvmSteps(WorkFolder work) throws IOException {
    this.work = work;
    program = work.path("llvm-steps");
    work.run(
        work.path(""),
        "cc",
        "-O2",
        work.unpack("llvm-steps.c"),
        "-o",
        program,
        "-I" + work.llvm("include"),
        "-L" + work.llvm("lib"),
        "-Wl,-rpath," + work.llvm("lib"),
        "-lLLVM");
  }

  /** The seconds for one round over the files; NaN for the scan, which the C API does not have. */
  double time(Step step, List<Path> files) throws IOException {
    return switch (step) {
      case SCAN -> Double.NaN;
      case DIS -> timeTool("llvm-dis", files);
      case AS -> timeTool("llvm-as", textsOf(files), "-preserve-bc-uselistorder=false");
      case INSTCOMBINE -> timeLibrary(inLlvmSyntax(step.title()), files);
      case PIPELINE -> timeLibrary(inLlvmSyntax(Pipeline.standard().toString()), files);
      default -> timeLibrary(step.title(), files);
    };
  }

  private double timeLibrary(String step, List<Path> files) throws IOException {
    return Double.parseDouble(work.run(work.path(""), program, step, files));
  }

  /** One process after another, with no output kept. */
  private double timeTool(String tool, List<Path> files, String... options) throws IOException {
    long start = System.nanoTime();
    for (Path file : files) {
      work.run(work.path(""), work.llvm("bin/" + tool), file, "-o", "/dev/null", List.of(options));
    }
    return (System.nanoTime() - start) / 1e9;
  }

  private List<Path> textsOf(List<Path> files) throws IOException {
    for (Path file : files) {
      if (!texts.containsKey(file)) {
        Path text = Files.createDirectories(work.path("text")).resolve(texts.size() + ".ll");
        work.run(work.path(""), work.llvm("bin/opt"), "-S", file, "-o", text);
        texts.put(file, text);
      }
    }
    return files.stream().map(texts::get).toList();
  }

  /**
   * LLVM wants to be told what each pass runs on, and not to check that instcombine is at a
   * fixpoint. Its parameters are not ours.
   */
  static String inLlvmSyntax(String passes) {
    List<String> steps = new ArrayList<>();
    List<String> onFunctions = new ArrayList<>();
    for (String pass : passes.replaceAll("<[^>]*>", "").split(",", -1)) {
      if (!BEYOND_FUNCTIONS.containsKey(pass)) {
        onFunctions.add(pass.equals("instcombine") ? "instcombine<no-verify-fixpoint>" : pass);
      } else {
        group(onFunctions, steps);
        steps.add(BEYOND_FUNCTIONS.get(pass));
      }
    }
    group(onFunctions, steps);
    return String.join(",", steps);
  }

  private static void group(List<String> onFunctions, List<String> steps) {
    if (!onFunctions.isEmpty()) {
      steps.add("function(" + String.join(",", onFunctions) + ")");
      onFunctions.clear();
    }
  }
}
