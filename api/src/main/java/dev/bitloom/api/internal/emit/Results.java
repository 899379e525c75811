package dev.bitloom.api.internal.emit;

import dev.bitloom.api.Bitloom;
import dev.bitloom.api.Format;
import dev.bitloom.api.Output;
import dev.bitloom.api.Problem;
import dev.bitloom.api.internal.Verdict;
import dev.bitloom.bitcode.BitcodeWriter;
import dev.bitloom.ir.IrModule;
import java.io.IOException;
import java.util.List;

/** Ends the work on a module that was not made by a job. */
public final class Results {
  private Results() {}

  /** Returns what is wrong with the module, and writes it only if nothing is. */
  public static List<Problem> writeIfValid(
      IrModule module, Format format, int threads, Output output) throws IOException {
    List<Problem> problems = Verdict.of(module, threads).errors();
    if (problems.isEmpty() && format == Format.BITCODE) {
      byte[] bytes = BitcodeWriter.write(module, threads);
      output.write(stream -> stream.write(bytes));
    } else if (problems.isEmpty()) {
      Bitloom.write(module, format, output);
    }
    return problems;
  }
}
