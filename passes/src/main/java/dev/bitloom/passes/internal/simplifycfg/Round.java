package dev.bitloom.passes.internal.simplifycfg;

import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.Phi;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.cfg.Blocks;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.passes.internal.edit.DeadBlocks;
import dev.bitloom.passes.internal.manager.FunctionContext;
import java.util.ArrayDeque;
import java.util.List;

/** One visit to every block, and more to those near a change. */
final class Round {
  /** A block with more edges than this gets one visit in a round. */
  private static final int MAX_REVISITED_EDGES = 16;

  private static final int VISITS_PER_BLOCK = 16;

  private final FunctionContext context;
  private final CfgOptions options;
  private final BasicBlock entry;
  private final Speculation speculation;
  private final Threading threading;
  private final boolean hasLoopHearts;
  private final ArrayDeque<BasicBlock> nearChange = new ArrayDeque<>();
  private long revisitsLeft;
  private boolean changed;

  Round(FunctionContext context, CfgOptions options) {
    this.context = context;
    this.options = options;
    IrFunction function = context.function();
    this.entry = function.entryBlock();
    this.speculation = new Speculation(context, options);
    this.threading = new Threading(function);
    this.hasLoopHearts = function.module().function("llvm.experimental.convergence.loop") != null;
  }

  /**
   * Empty blocks are bypassed from the last to the first, and blocks are merged from the first to
   * the last, so that along a chain no edge or instruction moves twice.
   */
  boolean run(List<BasicBlock> reversePostOrder) {
    revisitsLeft = (long) VISITS_PER_BLOCK * reversePostOrder.size();
    threading.findLoopHeaders(reversePostOrder);
    for (int i = reversePostOrder.size() - 1; i > 0; i--) {
      changed |= Forwarding.bypass(reversePostOrder.get(i));
    }
    for (BasicBlock block : reversePostOrder) {
      visit(block);
      while (!nearChange.isEmpty() && revisitsLeft-- > 0) {
        BasicBlock near = nearChange.pop();
        if (near.isAttached() && isSmall(near)) {
          visit(near);
        }
      }
    }
    return changed;
  }

  private static boolean isSmall(BasicBlock block) {
    return block.useCount() + block.terminator().successorCount() <= MAX_REVISITED_EDGES;
  }

  private void visit(BasicBlock block) {
    if (!block.isAttached()) {
      return;
    }
    Instruction terminator = block.terminator();
    BasicBlock[] successors = new BasicBlock[terminator.successorCount()];
    for (int i = 0; i < successors.length; i++) {
      successors[i] = terminator.successor(i);
    }
    BasicBlock predecessor = block.singlePredecessor();
    if (!simplify(block)) {
      return;
    }
    changed = true;
    if (predecessor != null) {
      nearChange.push(predecessor);
    }
    nearChange.push(block);
    for (BasicBlock successor : successors) {
      if (!successor.hasUses()) {
        nearChange.push(successor);
      }
    }
  }

  private boolean simplify(BasicBlock block) {
    if (block != entry && !block.hasUses()) {
      boolean isEmptied = block.isAddressTaken() && Blocks.isDeadEnd(block);
      DeadBlocks.delete(block);
      return !isEmptied;
    }
    Instruction terminator = block.terminator();
    if (removeTrivialPhis(block) || (options.sinks() && CommonTails.sink(block))) {
      return true;
    }
    if (Blocks.isJump(terminator)) {
      return absorb(block, terminator.successor(0))
          || (block != entry && isSmall(block) && Forwarding.bypass(block));
    }
    return switch (terminator.opcode()) {
      case BR ->
          Choices.fold(terminator)
              || (options.hoists() && Hoisting.hoist(terminator))
              || threading.thread(block)
              || speculation.flatten(terminator)
              || Switches.absorbTests(terminator)
              || speculation.joinConditions(terminator);
      case SWITCH ->
          Choices.fold(terminator)
              || Switches.prune(terminator)
              || threading.thread(block)
              || Switches.absorbTests(terminator)
              || Switches.toBranch(terminator)
              || (options.buildsTables() && LookupTables.build(terminator, context));
      case INDIRECTBR -> Choices.foldIndirect(terminator);
      case INVOKE -> DeadEnds.dropHandler((Call) terminator);
      case UNREACHABLE -> DeadEnds.eraseLeadUp(terminator);
      default -> false;
    };
  }

  private boolean absorb(BasicBlock block, BasicBlock successor) {
    if (successor == block
        || !successor.hasOneUse()
        || successor.isAddressTaken()
        || (hasLoopHearts && hasLoopHeart(successor))) {
      return false;
    }
    Blocks.mergeIntoPredecessor(successor);
    return true;
  }

  /** A heart must be the first convergent operation of its block. */
  private static boolean hasLoopHeart(BasicBlock block) {
    for (Instruction instruction : block) {
      if (Intrinsic.of(instruction) == Intrinsic.EXPERIMENTAL_CONVERGENCE_LOOP) {
        return true;
      }
    }
    return false;
  }

  private static boolean removeTrivialPhis(BasicBlock block) {
    boolean removed = false;
    for (Instruction at = block.first(); at instanceof Phi phi; ) {
      at = phi.next();
      Value only = phi.hasUses() ? Blocks.onlyIncoming(phi) : phi.type().poison();
      if (only != null) {
        phi.replaceAllUsesWith(only);
        phi.erase();
        removed = true;
      }
    }
    return removed;
  }
}
