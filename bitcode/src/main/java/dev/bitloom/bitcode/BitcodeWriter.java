package dev.bitloom.bitcode;

import dev.bitloom.bitcode.internal.write.ModuleWriter;
import dev.bitloom.ir.IrException;
import dev.bitloom.ir.IrModule;

/**
 * Writes modules as bitcode, each in the form of its own release. Any number of threads may call
 * it, each on a module of its own. After naming local values, call {@link
 * dev.bitloom.ir.IrFunction#makeNamesUnique} first.
 */
public final class BitcodeWriter {
  /** How the name of the producer ends in bitcode that bitloom wrote. */
  public static final String PRODUCER_SUFFIX = ModuleWriter.PRODUCER_SUFFIX;

  private BitcodeWriter() {}

  /**
   * The bitcode file of a module. The same module always gives the same bytes. Lazy bodies are
   * loaded. The module is not verified, but nothing is written that its release would misread.
   *
   * @throws IrException if the module holds what its release's bitcode cannot
   */
  public static byte[] write(IrModule module) {
    return write(module, 1);
  }

  /** The same bytes, with function bodies encoded on up to this many threads. */
  public static byte[] write(IrModule module, int threads) {
    return ModuleWriter.write(module, threads, null);
  }

  /**
   * The bitcode of a file's module, with its use-list order if that was kept. The module must not
   * have changed since.
   */
  public static byte[] rewrite(BitcodeFile file, int threads) {
    return ModuleWriter.write(file.module(), threads, file.useListOrders());
  }
}
