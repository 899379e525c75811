package dev.bitloom.passes;

import dev.bitloom.ir.IrModule;

/**
 * A pass of your own, which a {@link Pipeline} finds by name through {@link
 * java.util.ServiceLoader} and the context class loader of the thread that parses it. One instance
 * may be running on several modules at once, so it should keep no state. It gets its analyses from
 * {@link dev.bitloom.analysis.ModuleAnalyses} and {@link dev.bitloom.analysis.FunctionAnalyses}. A
 * pass that needs only one function at a time is better a {@link CustomFunctionPass}.
 */
public interface CustomPass {
  /** The name for {@code -passes=}. A built-in pass of the same name hides this one. */
  String name();

  /** A phrase for {@code --list-passes}. */
  default String description() {
    return "a custom pass";
  }

  /**
   * The pass that runs for one mention of the name in a pipeline, with or without parameters. It is
   * called as the pipeline is parsed. Return a new pass that holds the values, since a pipeline may
   * name this one twice.
   *
   * @throws IllegalArgumentException with a message for the user, if a value does not suit
   */
  default CustomPass withParameters(PassParameters parameters) {
    return this;
  }

  /**
   * Changes a valid module, and returns whether it did. Debug variables are records here in every
   * release, never calls, and {@code optnone} functions are not hidden. The module is verified
   * afterwards, and local names that clash get a number.
   */
  boolean run(IrModule module);
}
