package dev.bitloom.passes;

import dev.bitloom.ir.IrModule;

/**
 * A pass of your own, which a {@link Pipeline} finds by name through {@link
 * java.util.ServiceLoader} and the context class loader of the thread that parses it. One instance
 * may be running on several modules at once, so it should keep no state.
 */
public interface CustomPass {
  /** The name for {@code -passes=}. A built-in pass of the same name hides this one. */
  String name();

  /** A phrase for {@code --list-passes}. */
  default String description() {
    return "a custom pass";
  }

  /**
   * Changes a valid module, and returns whether it did. Debug variables are records here in every
   * release, never calls, and {@code optnone} functions are not hidden. The module is verified
   * afterwards, and local names that clash get a number.
   */
  boolean run(IrModule module);
}
