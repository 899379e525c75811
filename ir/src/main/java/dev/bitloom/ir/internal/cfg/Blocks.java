package dev.bitloom.ir.internal.cfg;

import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Instructions;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Phi;
import dev.bitloom.ir.Value;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Edits blocks and edges, and keeps phis in step. Each edit costs about as much as it changes. */
public final class Blocks {
  private Blocks() {}

  /** A new empty block, placed after another. */
  public static BasicBlock insertAfter(BasicBlock place, String name) {
    BasicBlock block = new BasicBlock(place.context());
    block.setName(name);
    place.function().insertBlock(block, place);
    return block;
  }

  /** Moves an instruction and all after it to a new block, and leaves the old one unterminated. */
  public static BasicBlock splitAt(Instruction start, String name) {
    BasicBlock tail = insertAfter(start.block(), name);
    tail.appendTail(start);
    return tail;
  }

  /** Puts a new block on one edge of a terminator. */
  public static BasicBlock splitEdge(Instruction terminator, int successor) {
    BasicBlock target = terminator.successor(successor);
    BasicBlock middle = insertOnEdge(terminator, successor);
    target.replacePredecessor(terminator.block(), middle);
    return middle;
  }

  /** The same, but the phis at the edge's end are the caller's job. */
  public static BasicBlock insertOnEdge(Instruction terminator, int successor) {
    BasicBlock middle = insertAfter(terminator.block(), "");
    middle
        .append(Instructions.branch(terminator.successor(successor)))
        .setDebugLocation(terminator.debugLocation());
    terminator.setSuccessor(successor, middle);
    return middle;
  }

  /** Joins a block to its only predecessor, which must lead nowhere else. */
  public static void mergeIntoPredecessor(BasicBlock block) {
    BasicBlock predecessor = Objects.requireNonNull(block.singlePredecessor());
    while (block.first() instanceof Phi phi) {
      phi.replaceAllUsesWith(phi.operand(0) == phi ? phi.type().poison() : phi.operand(0));
      phi.erase();
    }
    predecessor.terminator().erase();
    predecessor.appendTail(block.firstNonPhi());
    block.erase();
  }

  /** Tells a block's phis of a new edge that brings the same values as an old one. */
  public static void copyEntries(BasicBlock target, BasicBlock model, BasicBlock newFrom) {
    for (Instruction at = target.first(); at instanceof Phi phi; at = phi.next()) {
      phi.addIncoming(phi.incomingValue(model), newFrom);
    }
  }

  /** Swaps a terminator for a detached one, which gets its location. Phis are the caller's job. */
  public static void replaceTerminator(Instruction old, Instruction replacement) {
    BasicBlock block = old.block();
    replacement.setDebugLocation(old.debugLocation());
    old.erase();
    block.append(replacement);
  }

  /** The successor that a conditional branch or a switch takes for a value of its condition. */
  public static BasicBlock targetFor(Instruction terminator, IntConstant condition) {
    if (terminator.opcode() == Opcode.BR) {
      return terminator.successor(condition.isZero() ? 1 : 0);
    }
    for (int i = 0; i < terminator.caseCount(); i++) {
      if (terminator.caseValue(i) == condition) {
        return terminator.caseTarget(i);
      }
    }
    return terminator.successor(0);
  }

  /** Whether this is a conditional branch or a switch. */
  public static boolean isChoice(Instruction terminator) {
    return terminator.isConditionalBranch() || terminator.opcode() == Opcode.SWITCH;
  }

  /** Whether this is an unconditional branch. */
  public static boolean isJump(Instruction terminator) {
    return terminator.opcode() == Opcode.BR && !terminator.isConditionalBranch();
  }

  /** Whether a block holds nothing but {@code unreachable}. */
  public static boolean isDeadEnd(BasicBlock block) {
    return block.first() == block.last() && block.terminator().opcode() == Opcode.UNREACHABLE;
  }

  /**
   * The one value, other than itself, that a phi has; poison if it has none, and null if it has
   * more.
   */
  public static @Nullable Value onlyIncoming(Phi phi) {
    Value only = null;
    for (int i = 0; i < phi.operandCount(); i++) {
      Value value = phi.operand(i);
      if (value != phi && value != only) {
        if (only != null) {
          return null;
        }
        only = value;
      }
    }
    return only == null ? phi.type().poison() : only;
  }

  /** Whether a new block can be put on the edges from one block to another. */
  public static boolean canSplit(BasicBlock from, BasicBlock to) {
    Opcode opcode = from.terminator().opcode();
    return !to.firstNonPhi().opcode().isExceptionPad()
        && (opcode == Opcode.BR || opcode == Opcode.SWITCH || opcode == Opcode.INVOKE);
  }

  /**
   * Leads all edges from some blocks to a block through a new one, with phis of its own where their
   * values differ.
   */
  public static BasicBlock splitPredecessors(
      BasicBlock block, Collection<BasicBlock> sources, String name) {
    Set<BasicBlock> distinct = new LinkedHashSet<>(sources);
    BasicBlock middle = insertAfter(distinct.iterator().next(), name);
    for (Phi phi : block.phis()) {
      Phi part = middle.append(Instructions.phi(phi.type()));
      for (int i = phi.operandCount() - 1; i >= 0; i--) {
        if (distinct.contains(phi.incomingBlock(i))) {
          part.addIncoming(phi.operand(i), phi.incomingBlock(i));
          phi.removeIncoming(i);
        }
      }
      Value only = onlyIncoming(part);
      phi.addIncoming(only != null ? only : part, middle);
      if (only != null) {
        part.erase();
      }
    }
    for (BasicBlock source : distinct) {
      Instruction terminator = source.terminator();
      for (int i = 0; i < terminator.successorCount(); i++) {
        if (terminator.successor(i) == block) {
          terminator.setSuccessor(i, middle);
        }
      }
    }
    middle
        .append(Instructions.branch(block))
        .setDebugLocation(distinct.iterator().next().terminator().debugLocation());
    return middle;
  }
}
