package dev.bitloom.passes.internal.instcombine;

import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Phi;
import dev.bitloom.ir.TypeKind;
import dev.bitloom.ir.UndefConstant;
import dev.bitloom.ir.internal.cfg.Blocks;
import dev.bitloom.ir.internal.cfg.ControlFlowGraph;
import dev.bitloom.passes.internal.combine.Combiner;
import dev.bitloom.passes.internal.combine.Match;
import dev.bitloom.passes.internal.combine.Worklist;
import dev.bitloom.passes.internal.edit.Conditions;
import dev.bitloom.passes.internal.manager.Visits;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the blocks that can run, given constant branches and certain undefined behaviour, and
 * empties the others. Folds then never meet the self-referring code that is legal only where it
 * cannot run.
 */
final class LiveBlocks {
  private final IrFunction function;
  private final ControlFlowGraph graph;
  private final boolean[] live;

  /** By block: the only successor that is taken, if there is just one. */
  private final @Nullable BasicBlock[] onlyTarget;

  private final boolean[] neverLeft;
  private boolean hasDeadEdges;
  private boolean changed;

  LiveBlocks(Combiner combiner) {
    this.function = combiner.context().function();
    this.graph = combiner.context().dominators().graph();
    this.live = new boolean[function.blockIdLimit()];
    this.neverLeft = new boolean[live.length];
    this.onlyTarget = new BasicBlock[live.length];
    explore();
  }

  boolean isLive(BasicBlock block) {
    return live[block.id()];
  }

  /** Schedules the live instructions, all or those that have changed, in reverse post-order. */
  void schedule(Worklist worklist, Fingerprints fingerprints, Visits.Kind kind, boolean all) {
    List<Instruction> chosen = new ArrayList<>();
    for (int place = 0; place < graph.reachableCount(); place++) {
      BasicBlock block = graph.block(graph.reversePostOrder(place));
      if (isLive(block)) {
        fingerprints.enter(block);
        for (Instruction at = block.first(); at != null; at = at.next()) {
          if (fingerprints.isNew(at, kind) || all) {
            chosen.add(at);
          }
        }
      }
    }
    for (int i = chosen.size() - 1; i >= 0; i--) {
      worklist.push(chosen.get(i));
    }
  }

  private void explore() {
    Deque<BasicBlock> pending = new ArrayDeque<>();
    pending.add(function.entryBlock());
    live[function.entryBlock().id()] = true;
    for (BasicBlock block; (block = pending.poll()) != null; ) {
      Instruction terminator = block.terminator();
      if (branchesOnUndef(terminator) && !Constants.isPoison(terminator.operand(0))) {
        terminator.setOperand(0, Conditions.standInForUndef(terminator));
        changed = true;
      }
      neverLeft[block.id()] = isNeverLeft(block);
      onlyTarget[block.id()] = constantTarget(terminator);
      for (int i = 0; i < terminator.successorCount(); i++) {
        BasicBlock target = terminator.successor(i);
        if (!isLiveEdge(block, target)) {
          hasDeadEdges = true;
        } else if (!live[target.id()]) {
          live[target.id()] = true;
          pending.add(target);
        }
      }
    }
  }

  /** Whether a branch has been decided, or code found unreachable, since this was worked out. */
  boolean hasNewDeadEdges() {
    for (BasicBlock block = function.firstBlock(); block != null; block = block.next()) {
      if (isLive(block)
          && (onlyTarget[block.id()] != constantTarget(block.terminator())
              || neverLeft[block.id()] != isNeverLeft(block))) {
        return true;
      }
    }
    return false;
  }

  private boolean isNeverLeft(BasicBlock block) {
    return marker(block) != null || branchesOnUndef(block.terminator());
  }

  private static @Nullable Instruction marker(BasicBlock block) {
    Instruction instruction = block.first();
    while (instruction != null && !Match.isUnreachableMarker(instruction)) {
      instruction = instruction.next();
    }
    return instruction;
  }

  private static boolean branchesOnUndef(Instruction terminator) {
    return Blocks.isChoice(terminator) && terminator.operand(0) instanceof UndefConstant;
  }

  private static @Nullable BasicBlock constantTarget(Instruction terminator) {
    return Blocks.isChoice(terminator) && terminator.operand(0) instanceof IntConstant condition
        ? Blocks.targetFor(terminator, condition)
        : null;
  }

  private boolean isLiveEdge(BasicBlock from, BasicBlock to) {
    BasicBlock only = onlyTarget[from.id()];
    return live[from.id()] && !neverLeft[from.id()] && (only == null || only == to);
  }

  /** Removes the code that cannot run, and returns whether there was any. */
  boolean prune() {
    for (BasicBlock block = function.firstBlock(); block != null; block = block.next()) {
      hasDeadEdges |= !isLive(block);
    }
    for (BasicBlock block = function.firstBlock(); block != null; block = block.next()) {
      Instruction marker = neverLeft[block.id()] ? marker(block) : null;
      if (!isLive(block) || marker != null) {
        emptyAfter(block, marker);
      }
      if (hasDeadEdges && isLive(block)) {
        forgetDeadEdges(block);
      }
    }
    return changed;
  }

  private void forgetDeadEdges(BasicBlock block) {
    for (Instruction instruction = block.first();
        instruction instanceof Phi phi;
        instruction = phi.next()) {
      for (int i = 0; i < phi.operandCount(); i++) {
        if (!isLiveEdge(phi.incomingBlock(i), block) && phi.operand(i) != phi.type().poison()) {
          phi.setOperand(i, phi.type().poison());
          changed = true;
        }
      }
    }
  }

  /** Keeps what the structure of the function needs: the terminator, pads and tokens. */
  private void emptyAfter(BasicBlock block, @Nullable Instruction stop) {
    for (Instruction instruction = block.last(), previous;
        instruction != null && instruction != stop;
        instruction = previous) {
      previous = instruction.previous();
      if (instruction.type().kind() == TypeKind.TOKEN) {
        continue;
      }
      if (instruction.hasUses()) {
        instruction.replaceAllUsesWith(instruction.type().poison());
        changed = true;
      }
      if (!instruction.opcode().isTerminator() && !instruction.opcode().isExceptionPad()) {
        instruction.erase();
        changed = true;
      }
    }
    Instruction terminator = block.terminator();
    boolean takesAnyValue =
        terminator.opcode() == Opcode.RET
            || terminator.opcode() == Opcode.BR
            || terminator.opcode() == Opcode.SWITCH;
    if (takesAnyValue
        && terminator.operandCount() > 0
        && terminator.operand(0) instanceof Instruction used
        && used.type().kind() != TypeKind.TOKEN) {
      terminator.setOperand(0, used.type().poison());
      changed = true;
    }
  }
}
