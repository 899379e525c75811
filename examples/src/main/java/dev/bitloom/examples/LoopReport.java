package dev.bitloom.examples;

import dev.bitloom.analysis.FunctionAnalyses;
import dev.bitloom.analysis.NaturalLoop;
import dev.bitloom.analysis.TripCount;
import dev.bitloom.api.Bitloom;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Lists the loops of a valid module, and how often the header of each runs: {@code LoopReport
 * app.bc}. A counter that lives in memory is not followed, so run {@code sroa} on unoptimized code.
 */
public final class LoopReport {
  private LoopReport() {}

  public static void main(String[] arguments) throws IOException {
    lines(Bitloom.read(Path.of(arguments[0]))).forEach(System.out::println);
  }

  static List<String> lines(IrModule module) {
    List<String> lines = new ArrayList<>();
    for (IrFunction function : module.functions()) {
      if (!function.isDeclaration()) {
        addFunction(function, lines);
      }
    }
    return lines;
  }

  private static void addFunction(IrFunction function, List<String> lines) {
    FunctionAnalyses analyses = FunctionAnalyses.of(function);
    List<String> found = new ArrayList<>();
    for (NaturalLoop loop : analyses.loops().all()) {
      String header = analyses.nameOf(loop.header());
      found.add("  ".repeat(loop.depth()) + header + ": " + trips(loop.tripCount()));
    }
    if (!analyses.loops().isReducible()) {
      found.add("  a cycle with several entries");
    }
    if (!found.isEmpty()) {
      lines.add(analyses.nameOf(function));
      lines.addAll(found);
    }
  }

  private static String trips(TripCount count) {
    if (count.constant().isPresent()) {
      return "exactly " + count.constant().getAsLong();
    }
    String trips = count.formula().map(Object::toString).orElse("unknown");
    return count.maximum().isPresent() ? trips + ", at most " + count.maximum().getAsLong() : trips;
  }
}
