package dev.bitloom.passes.internal.combine.flow;

import dev.bitloom.analysis.internal.value.Effects;
import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.LocalValue;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Phi;
import dev.bitloom.ir.UndefConstant;
import dev.bitloom.ir.Use;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.cfg.DominatorTree;
import dev.bitloom.passes.internal.combine.Combiner;
import dev.bitloom.passes.internal.edit.DebugSalvage;
import dev.bitloom.passes.internal.edit.Merging;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Removes phis that choose nothing, that nothing needs, or that repeat a choice already made. */
public final class PhiFolds {
  /** How many phis a search follows, and how many entries a phi may have for the costlier folds. */
  static final int REACH = 32;

  private PhiFolds() {}

  /** A phi, or a web of them, into which only one value ever flows. */
  public static @Nullable Value ofOneValue(Combiner combiner, Phi phi) {
    Value direct = soleInput(combiner, phi, false);
    return direct != null ? direct : soleInput(combiner, phi, true);
  }

  private static @Nullable Value soleInput(Combiner combiner, Phi root, boolean throughPhis) {
    List<Phi> web = new ArrayList<>(2);
    web.add(root);
    Value sole = null;
    boolean hasUndef = false;
    for (int next = 0; next < web.size(); next++) {
      Phi phi = web.get(next);
      for (int i = 0; i < phi.operandCount(); i++) {
        Value input = phi.operand(i);
        if (input instanceof UndefConstant) {
          hasUndef |= !Constants.isPoison(input);
        } else if (input instanceof Phi inner
            && (inner == root || (throughPhis && web.size() < REACH))) {
          if (!web.contains(inner)) {
            web.add(inner);
          }
        } else if (sole != null && sole != input) {
          return null;
        } else {
          sole = input;
        }
      }
    }
    if (sole == null) {
      return hasUndef ? root.type().undef() : root.type().poison();
    }
    return isAvailableOnEntry(combiner, sole, root.block())
            && !Effects.mayTrap(sole)
            && (!hasUndef || combiner.facts().isNotPoison(sole, root))
        ? sole
        : null;
  }

  /** Whether the value is the same on every edge into the block as it is inside it. */
  static boolean isAvailableOnEntry(Combiner combiner, Value value, BasicBlock block) {
    return !(value instanceof Instruction made)
        || (made.block() != block && combiner.isAvailable(made, block.terminator()));
  }

  /** Phis, and pure operations between them, that feed only each other. */
  public static @Nullable Value unusedCycle(Combiner combiner, Phi phi) {
    if (!closesLoop(combiner, phi)) {
      return null;
    }
    List<Instruction> cycle = new ArrayList<>(4);
    cycle.add(phi);
    int budget = REACH;
    for (int next = 0; next < cycle.size(); next++) {
      for (Use use = cycle.get(next).firstUse(); use != null; use = use.next()) {
        if (--budget < 0
            || !(use.user() instanceof Phi || Effects.isSpeculatable(use.user()))
            || use.user().opcode() == Opcode.CALL) {
          return null;
        }
        if (!cycle.contains(use.user())) {
          cycle.add(use.user());
        }
      }
    }
    return phi.type().poison();
  }

  private static boolean closesLoop(Combiner combiner, Phi phi) {
    for (int i = 0; i < phi.operandCount(); i++) {
      if (!combiner.isForwardEdge(phi.incomingBlock(i), phi.block())) {
        return true;
      }
    }
    return false;
  }

  public static @Nullable Value duplicate(Combiner combiner, Phi phi) {
    return Merging.earlierTwin(phi);
  }

  public static @Nullable Value repeatsCondition(Combiner combiner, Phi phi) {
    return conditionBehind(combiner, phi, false);
  }

  public static @Nullable Value repeatsInvertedCondition(Combiner combiner, Phi phi) {
    Value condition =
        phi.block().firstInsertionPoint() == null ? null : conditionBehind(combiner, phi, true);
    return condition == null ? null : combiner.build().not(condition);
  }

  /**
   * What the block's dominator branches on, if each entry is the value that it had on that path.
   */
  private static @Nullable Value conditionBehind(Combiner combiner, Phi phi, boolean inverted) {
    if (phi.operandCount() > REACH
        || phi.operandCount() == 0
        || !(phi.operand(0) instanceof IntConstant)) {
      return null;
    }
    DominatorTree dominators = combiner.context().dominators();
    BasicBlock head = dominators.parent(phi.block());
    Instruction branch = head == null ? null : head.terminator();
    if (head == null
        || branch == null
        || !(branch.isConditionalBranch() || branch.opcode() == Opcode.SWITCH)
        || branch.operand(0).type() != phi.type()
        || branch.successorCount() > REACH) {
      return null;
    }
    for (int i = 0; i < phi.operandCount(); i++) {
      BasicBlock target =
          phi.operand(i) instanceof IntConstant entry
              ? soleTarget(branch, inverted ? entry.value().not() : entry.value())
              : null;
      BasicBlock from = phi.incomingBlock(i);
      if (target == null
          || !(from == head
              ? target == phi.block()
              : dominators.edgeDominates(head, target, from))) {
        return null;
      }
    }
    return branch.operand(0);
  }

  /** The block that a branch goes to for this value and for no other, else null. */
  private static @Nullable BasicBlock soleTarget(Instruction branch, ApInt value) {
    int taken = branch.opcode() == Opcode.BR ? value.isZero() ? 1 : 0 : -1;
    for (int i = 0; branch.opcode() == Opcode.SWITCH && i < branch.caseCount(); i++) {
      taken = branch.caseValue(i).value().equals(value) ? i + 1 : taken;
    }
    for (int i = 0; taken >= 0 && i < branch.successorCount(); i++) {
      if (i != taken && branch.successor(i) == branch.successor(taken)) {
        return null;
      }
    }
    return taken < 0 ? null : branch.successor(taken);
  }

  /** A boolean entry may be settled by the branch that leads to the phi. */
  public static @Nullable Value entryDecided(Combiner combiner, Phi phi) {
    if (!phi.type().isInteger(1) || phi.operandCount() > REACH) {
      return null;
    }
    for (int i = 0; i < phi.operandCount(); i++) {
      Instruction branch = phi.incomingBlock(i).terminator();
      if (phi.operand(i) instanceof LocalValue entry
          && branch.isConditionalBranch()
          && branch.successor(0) != branch.successor(1)) {
        Boolean truth =
            combiner.facts().implies(branch.operand(0), branch.successor(0) == phi.block(), entry);
        if (truth != null) {
          return combiner.setOperand(phi, i, Constants.bool(phi.type(), truth));
        }
      }
    }
    return null;
  }

  /** Where a phi is only tested for zero, one value that is not zero is as good as another. */
  public static @Nullable Value onlyZeroMatters(Combiner combiner, Phi phi) {
    if (!phi.type().isInteger() || phi.operandCount() > REACH || !isOnlyTestedForZero(phi, true)) {
      return null;
    }
    for (int i = 0; i < phi.operandCount(); i++) {
      BasicBlock from = phi.incomingBlock(i);
      if (phi.operand(i) instanceof Instruction entry
          && entry.hasOneUse()
          && combiner.facts().isNonZero(entry, from.terminator())) {
        for (Instruction user : phi.users()) {
          Merging.dropPoisonSources(user);
        }
        DebugSalvage.abandon(phi);
        return combiner.setOperand(phi, i, Constants.integer(phi.type(), 1));
      }
    }
    return null;
  }

  private static boolean isOnlyTestedForZero(Instruction value, boolean throughOr) {
    int count = 0;
    for (Use use = value.firstUse(); use != null; use = use.next()) {
      Instruction user = use.user();
      boolean tests =
          user.opcode() == Opcode.ICMP
              ? user.predicate().isEquality()
                  && Constants.isZero(user.operand(1))
                  && (throughOr || user.flags() == Flags.NONE)
              : throughOr
                  && user.opcode() == Opcode.OR
                  && user.debugUsers().isEmpty()
                  && isOnlyTestedForZero(user, false);
      if (!tests || ++count > 2) {
        return false;
      }
    }
    return true;
  }
}
