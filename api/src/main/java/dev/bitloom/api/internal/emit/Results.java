package dev.bitloom.api.internal.emit;

import dev.bitloom.api.Bitloom;
import dev.bitloom.api.Format;
import dev.bitloom.api.Output;
import dev.bitloom.bitcode.BitcodeWriter;
import dev.bitloom.ir.IrModule;
import java.io.IOException;

/** Writes a module that was not made by a job. */
public final class Results {
  private Results() {}

  public static void write(IrModule module, Format format, int threads, Output output)
      throws IOException {
    if (format == Format.BITCODE) {
      byte[] bytes = BitcodeWriter.write(module, threads);
      output.write(stream -> stream.write(bytes));
    } else {
      Bitloom.write(module, format, output);
    }
  }
}
