package dev.bitloom.passes.internal.loop;

import static java.util.Objects.requireNonNull;

import dev.bitloom.analysis.internal.control.Loop;
import dev.bitloom.analysis.internal.value.Effects;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Instruction;
import dev.bitloom.passes.internal.manager.FunctionContext;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Which instructions of a loop are sure to run once it is entered. */
final class FirstIteration {
  private final Set<BasicBlock> blocks = new HashSet<>();

  /**
   * The first instruction after which control may not go on; null if there is none in these blocks.
   */
  private @Nullable Instruction stop;

  /** The blocks come in an order in which all that can run before one are before it. */
  FirstIteration(Loop loop, FunctionContext context) {
    BasicBlock latch = requireNonNull(loop.latch());
    for (BasicBlock block :
        context.loops().isReducible() ? loop.blocks() : List.of(loop.header())) {
      if (context.dominators().dominates(block, latch)) {
        blocks.add(block);
      }
      for (Instruction at = block.first(); at != null && stop == null; at = at.next()) {
        stop = Effects.alwaysContinues(at) ? null : at;
      }
      Loop inner = context.loops().headedBy(block);
      // An inner loop may spin for ever, and its later blocks may leave before its earlier ones
      // run.
      if (stop != null || loop.isExiting(block) || (inner != null && inner != loop)) {
        break;
      }
    }
  }

  boolean runs(Instruction instruction) {
    return blocks.contains(instruction.block())
        && (stop == null || stop.block() != instruction.block() || !stop.comesBefore(instruction));
  }
}
