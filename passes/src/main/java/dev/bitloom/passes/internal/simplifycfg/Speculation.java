package dev.bitloom.passes.internal.simplifycfg;

import dev.bitloom.analysis.internal.value.Effects;
import dev.bitloom.analysis.internal.value.Pointers;
import dev.bitloom.analysis.internal.value.ValueFacts;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.DebugRecord;
import dev.bitloom.ir.GlobalVariable;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Instructions;
import dev.bitloom.ir.MemoryAccess;
import dev.bitloom.ir.MetadataKinds;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Phi;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.cfg.Blocks;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.passes.internal.edit.DeadBlocks;
import dev.bitloom.passes.internal.edit.Merging;
import dev.bitloom.passes.internal.edit.SkippedRecords;
import dev.bitloom.passes.internal.manager.FunctionContext;
import java.util.ArrayList;
import java.util.List;

/** Runs a few cheap instructions whichever way a branch goes, so that the branch can go. */
final class Speculation {
  /** What the instructions and selects that replace one branch may cost, in additions. */
  private static final int BUDGET = 6;

  private static final int TOO_COSTLY = 100;

  private final FunctionContext context;
  private final ValueFacts facts;
  private final boolean keepsBranches;
  private final int conditionBudget;

  Speculation(FunctionContext context, CfgOptions options) {
    this.conditionBudget = 1 + options.bonus();
    this.context = context;
    this.facts = new ValueFacts(context.function(), context::dominators);
    this.keepsBranches =
        !options.speculates() || context.function().hasAttribute(AttributeKind.OPT_FOR_FUZZING);
  }

  /** Replaces an if-then or an if-then-else with selects. */
  boolean flatten(Instruction branch) {
    BasicBlock head = branch.block();
    BasicBlock ifTrue = armOrHead(branch, 0);
    BasicBlock ifFalse = armOrHead(branch, 1);
    BasicBlock join = end(branch, 0, ifTrue);
    if (join != end(branch, 1, ifFalse)) {
      return false;
    }
    int cost = selectCost(join, ifTrue, ifFalse);
    cost += (ifTrue == head ? 0 : cost(ifTrue)) + (ifFalse == head ? 0 : cost(ifFalse));
    if (cost > BUDGET || keepsBranches || join == head) {
      return false;
    }
    for (BasicBlock arm : List.of(ifTrue, ifFalse)) {
      if (arm != head) {
        SkippedRecords.carry(arm, join);
        hoist(arm, branch);
      }
    }
    selectEntries(join, branch, ifTrue, ifFalse);
    DeadBlocks.jump(branch, ifTrue == head || ifFalse == head ? join : ifTrue);
    return true;
  }

  /** The successor, if it is entered only from the branch and then jumps on; else the head. */
  private static BasicBlock armOrHead(Instruction branch, int successor) {
    BasicBlock arm = branch.successor(successor);
    return isPrivate(arm)
            && Blocks.isJump(arm.terminator())
            && !arm.terminator().attachments().has(MetadataKinds.LOOP)
        ? arm
        : branch.block();
  }

  private static boolean isPrivate(BasicBlock block) {
    return block.hasOneUse() && !block.isAddressTaken();
  }

  private static BasicBlock end(Instruction branch, int successor, BasicBlock arm) {
    return arm == branch.block() ? branch.successor(successor) : arm.terminator().successor(0);
  }

  /** Joins {@code if (a) if (b)} into one test, where both give up to the same block. */
  boolean joinConditions(Instruction branch) {
    for (int side = 0; side < 2 && !keepsBranches; side++) {
      BasicBlock inner = branch.successor(side);
      BasicBlock common = branch.successor(1 - side);
      Instruction second = inner.terminator();
      if (isPrivate(inner)
          && inner != branch.block()
          && second.isConditionalBranch()
          && (second.successor(0) == common) != (second.successor(1) == common)
          && branch.attachments().isEmpty()
          && !second.attachments().has(MetadataKinds.PROF)
          && !Effects.mayTrap(second.operand(0))
          && cost(inner) <= conditionBudget
          && selectCost(common, branch.block(), inner) == 0) {
        join(branch, side, second);
        return true;
      }
    }
    return false;
  }

  private void join(Instruction branch, int side, Instruction second) {
    BasicBlock head = branch.block();
    BasicBlock inner = second.block();
    BasicBlock common = branch.successor(1 - side);
    boolean commonIfTrue = second.successor(0) == common;
    SkippedRecords.carry(inner, common);
    hoistWithRecordsKept(inner, branch, second.successor(commonIfTrue ? 1 : 0));
    Value first = branch.operand(0);
    boolean innerIfTrue = side == 0;
    if (innerIfTrue == commonIfTrue
        && first instanceof Instruction compare
        && compare.opcode().isCompare()
        && compare.hasOneUse()
        && compare.debugUsers().isEmpty()) {
      compare.setPredicate(compare.predicate().inverse());
      innerIfTrue = !innerIfTrue;
    }
    Value shortCut = Constants.bool(first.type(), commonIfTrue);
    Instruction both =
        Instructions.select(
            first,
            innerIfTrue ? second.operand(0) : shortCut,
            innerIfTrue ? shortCut : second.operand(0));
    both.setDebugLocation(branch.debugLocation());
    both.insertBefore(branch);
    second.setOperand(0, both);
    common.removePredecessor(head);
    Blocks.replaceTerminator(branch, Instructions.branch(inner));
    Blocks.mergeIntoPredecessor(inner);
  }

  /** The records move on to the block that only the inner one leads to, if there is one. */
  private static void hoistWithRecordsKept(BasicBlock inner, Instruction place, BasicBlock onward) {
    Instruction start = onward.firstInsertionPoint();
    if (!onward.hasOneUse() || start == null) {
      SkippedRecords.carry(inner, onward);
    } else {
      List<DebugRecord> records = new ArrayList<>();
      for (Instruction at : inner) {
        for (DebugRecord record = at.firstDebugRecord(); record != null; record = record.next()) {
          records.add(record.copy());
        }
      }
      for (int i = records.size() - 1; i >= 0; i--) {
        start.prependDebugRecord(records.get(i));
      }
    }
    hoist(inner, place);
  }

  private static void hoist(BasicBlock arm, Instruction place) {
    for (Instruction instruction : arm) {
      SkippedRecords.drop(instruction);
      if (instruction != arm.terminator()) {
        instruction.remove();
        Merging.dropPromises(instruction);
        instruction.setDebugLocation(null);
        instruction.insertBefore(place);
      }
    }
  }

  /** Gives both edges into the join the same values: selects, where they differed. */
  private static void selectEntries(
      BasicBlock join, Instruction branch, BasicBlock ifTrue, BasicBlock ifFalse) {
    for (Phi phi : join.phis()) {
      int first = phi.indexOf(ifTrue);
      int second = phi.indexOf(ifFalse);
      if (phi.operand(first) != phi.operand(second)) {
        Instruction select =
            Instructions.select(branch.operand(0), phi.operand(first), phi.operand(second));
        select.setAttachments(
            branch.attachments().only(MetadataKinds.PROF, MetadataKinds.UNPREDICTABLE));
        select.setDebugLocation(branch.debugLocation());
        select.setName(phi.name());
        select.insertBefore(branch);
        phi.setOperand(first, select);
        phi.setOperand(second, select);
      }
    }
  }

  /** A select costs more if the phi stays beside it. */
  private static int selectCost(BasicBlock join, BasicBlock first, BasicBlock second) {
    int cost = 0;
    for (Instruction at = join.first(); at instanceof Phi phi && cost <= BUDGET; at = phi.next()) {
      Value a = phi.incomingValue(first);
      Value b = phi.incomingValue(second);
      if (Effects.mayTrap(a) || Effects.mayTrap(b)) {
        return TOO_COSTLY;
      }
      cost += a == b ? 0 : join.useCount() == 2 ? 1 : BUDGET / 2 + 1;
    }
    return cost;
  }

  private int cost(BasicBlock arm) {
    int cost = 0;
    for (Instruction at = arm.terminator().previous();
        at != null && cost <= BUDGET;
        at = at.previous()) {
      cost += cost(at);
    }
    return cost;
  }

  private int cost(Instruction instruction) {
    if (instruction.opcode() == Opcode.LOAD) {
      return isSafeLoad((MemoryAccess) instruction) ? 1 : TOO_COSTLY;
    }
    if (!Effects.isSpeculatable(instruction)) {
      return TOO_COSTLY;
    }
    return switch (instruction.opcode()) {
      case UDIV, SDIV, UREM, SREM, FDIV, FREM -> BUDGET - 1;
      case CALL ->
          Intrinsic.of(instruction) == Intrinsic.NONE
              ? TOO_COSTLY
              : instruction.type().isIntOrIntVector() ? 2 : BUDGET - 1;
      default -> 1;
    };
  }

  /** Asks only about named objects, whose facts need no dominator tree: that is out of date. */
  private boolean isSafeLoad(MemoryAccess load) {
    Value base = Pointers.decompose(load.pointer(), context.layout()).base();
    return load.isSimple()
        && (base instanceof GlobalVariable
            || (base instanceof MemoryAccess alloca && alloca.opcode() == Opcode.ALLOCA))
        && facts.isSpeculatable(load, null);
  }
}
