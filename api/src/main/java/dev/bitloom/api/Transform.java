package dev.bitloom.api;

import dev.bitloom.ir.IrModule;
import java.util.function.Consumer;

/** What a {@link Job} does to a module between reading and writing it. */
@FunctionalInterface
public interface Transform {
  /**
   * Returns the module, changed in place, or another to write in its stead.
   *
   * @param threads how many threads it may use
   * @param notes takes remarks for the report, such as what had to be dropped
   */
  IrModule apply(IrModule module, int threads, Consumer<String> notes);
}
