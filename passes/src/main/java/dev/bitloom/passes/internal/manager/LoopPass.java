package dev.bitloom.passes.internal.manager;

import dev.bitloom.analysis.internal.control.Loop;
import dev.bitloom.ir.BasicBlock;

/**
 * A pass over one loop, which has a preheader and one latch. Its inner loops have had their turn.
 */
public non-sealed interface LoopPass extends Pass {
  /** What a pass can tell the walk over the loops. */
  interface Walk {
    /** The loop at hand now starts at another block. */
    void moveHeader(BasicBlock header);

    /** A new loop is to get the same passes. */
    void add(BasicBlock header);
  }

  Change run(Loop loop, FunctionContext context, Walk walk);
}
