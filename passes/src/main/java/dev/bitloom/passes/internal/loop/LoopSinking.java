package dev.bitloom.passes.internal.loop;

import com.google.common.collect.Lists;
import dev.bitloom.analysis.internal.control.Loop;
import dev.bitloom.analysis.internal.value.Effects;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Phi;
import dev.bitloom.ir.Use;
import dev.bitloom.ir.internal.cfg.Blocks;
import dev.bitloom.ir.internal.cfg.DominatorTree;
import dev.bitloom.passes.internal.edit.Sinking;
import dev.bitloom.passes.internal.edit.SsaUpdater;
import dev.bitloom.passes.internal.manager.FunctionContext;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Moves to after a loop the operations whose results only the code there needs. */
final class LoopSinking {
  private LoopSinking() {}

  static boolean sink(Loop loop, FunctionContext context) {
    List<BasicBlock> exits = loop.exits();
    boolean changed = false;
    for (BasicBlock block :
        exits.size() > 8 ? List.<BasicBlock>of() : Lists.reverse(loop.blocks())) {
      for (Instruction
              at = context.loops().of(block) == loop ? block.terminator().previous() : null,
              previous;
          at != null;
          at = previous) {
        previous = at.previous();
        BasicBlock exit =
            Effects.isPure(at.opcode()) && at.opcode() != Opcode.FREEZE && at.hasUses()
                ? onlyExitThatNeeds(at, loop, exits, context.dominators())
                : null;
        Instruction place = exit == null ? null : exit.firstInsertionPoint();
        if (place != null) {
          for (Instruction user : at.users()) {
            if (user instanceof Phi phi && phi.isAttached() && phi.block() == exit) {
              phi.replaceAllUsesWith(at);
              phi.erase();
            }
          }
          Sinking.moveBefore(at, place);
          changed = true;
        }
      }
    }
    return changed;
  }

  /**
   * The operands have the same values there, since the operation dominates the exit and they
   * dominate it.
   */
  private static @Nullable BasicBlock onlyExitThatNeeds(
      Instruction value, Loop loop, List<BasicBlock> exits, DominatorTree tree) {
    for (Use use = value.firstUse(); use != null; use = use.next()) {
      if (loop.contains(use.user().block())) {
        return null;
      }
    }
    for (BasicBlock exit : exits) {
      boolean serves = loop.isDedicated(exit) && tree.dominates(value.block(), exit);
      for (Use use = value.firstUse(); serves && use != null; use = use.next()) {
        serves =
            use.user() instanceof Phi phi && phi.block() == exit
                ? Blocks.onlyIncoming(phi) == value
                : tree.dominates(exit, SsaUpdater.blockOf(use));
      }
      if (serves) {
        return exit;
      }
    }
    return null;
  }
}
