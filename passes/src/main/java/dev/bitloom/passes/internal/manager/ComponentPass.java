package dev.bitloom.passes.internal.manager;

import dev.bitloom.analysis.internal.global.CallGraph;
import dev.bitloom.ir.IrFunction;
import java.util.List;

/**
 * A pass that goes up the call graph. Components whose callees are done are worked on side by side,
 * in waves; what one shows to the others takes effect between waves, so threads change no result.
 */
public non-sealed interface ComponentPass extends Pass {
  /** One trip over a module. */
  interface Walk {
    /** Works on one function, at this pass's place among the steps. It may read finished bodies. */
    default Change visit(FunctionContext function) {
      return Change.NONE;
    }

    /** Looks at a component whose functions have been through all the steps. */
    default void finish(List<FunctionContext> component) {}

    /** Runs alone after a wave, and returns whether it changed the module. */
    default boolean commit(List<IrFunction> wave) {
      return false;
    }

    /** Runs alone after the last wave, and returns whether it changed the module. */
    default boolean end() {
      return false;
    }

    /** Whether a function is no longer needed, so that no work should be spent on it. */
    default boolean isDead(IrFunction function) {
      return false;
    }
  }

  Walk begin(ModuleContext module, CallGraph graph);
}
