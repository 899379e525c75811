package dev.bitloom.passes;

import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;

/**
 * A {@link CustomPass} that works on one definition at a time, and on as many at once as the
 * pipeline has threads. It is offered as a {@code CustomPass}, like any other.
 */
public interface CustomFunctionPass extends CustomPass {
  /**
   * Changes one function's body, and returns whether it did. Other threads are at work on other
   * functions, so it reads no other body and changes no global, not even the attributes of its own
   * function. It gets new declarations and strings from the context; to add, remove or rename a
   * global directly raises {@link IllegalStateException}, on any number of threads.
   */
  boolean run(IrFunction function, FunctionPassContext context);

  /** Whether {@code optnone} functions are given to it too, as instrumentation needs. */
  default boolean runsOnOptNone() {
    return false;
  }

  /** Runs it on the definitions of a valid module, with one thread. A pipeline never calls this. */
  @Override
  default boolean run(IrModule module) {
    return Pipeline.of(this).run(module);
  }
}
