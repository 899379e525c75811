package dev.bitloom.passes.internal.simplifycfg;

import dev.bitloom.analysis.internal.value.IntRange;
import dev.bitloom.analysis.internal.value.Pointers;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.BlockAddress;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Predicate;
import dev.bitloom.ir.UndefConstant;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.cfg.Blocks;
import dev.bitloom.passes.internal.edit.Conditions;
import dev.bitloom.passes.internal.edit.DeadBlocks;
import dev.bitloom.passes.internal.fold.ConstantFold;
import org.jspecify.annotations.Nullable;

/** Decides the branches and switches that can go only one way. */
final class Choices {
  /** How many blocks up a chain of only predecessors a deciding branch is looked for. */
  private static final int MAX_DISTANCE = 4;

  private Choices() {}

  static boolean fold(Instruction choice) {
    Value condition = choice.operand(0);
    if (Constants.isPoison(condition)) {
      DeadBlocks.cutAt(choice);
      return true;
    }
    if (condition instanceof UndefConstant) {
      condition = Conditions.standInForUndef(choice);
    }
    IntConstant known = knownValue(condition, choice.block());
    BasicBlock target = known != null ? Blocks.targetFor(choice, known) : onlyTarget(choice);
    if (target != null) {
      DeadBlocks.jump(choice, target);
    }
    return target != null;
  }

  /** The one successor that is no dead end; any successor if all are. */
  private static @Nullable BasicBlock onlyTarget(Instruction choice) {
    BasicBlock only = choice.successor(0);
    for (int i = 1; i < choice.successorCount(); i++) {
      BasicBlock target = choice.successor(i);
      if (target != only && !Blocks.isDeadEnd(target)) {
        if (!Blocks.isDeadEnd(only)) {
          return null;
        }
        only = target;
      }
    }
    return only;
  }

  private static @Nullable IntConstant knownValue(Value condition, BasicBlock block) {
    if (condition instanceof IntConstant constant) {
      return constant;
    }
    if (condition.opcode() == Opcode.ICMP
        && condition.operand(0) instanceof IntConstant left
        && condition.operand(1) instanceof IntConstant right) {
      return truth(
          condition, ConstantFold.holds(condition.predicate(), left.value(), right.value()));
    }
    BasicBlock at = block;
    for (int i = 0; i < MAX_DISTANCE; i++) {
      BasicBlock above = at.singlePredecessor();
      if (above == null || above == block) {
        return null;
      }
      Instruction branch = above.terminator();
      IntConstant known =
          branch.isConditionalBranch()
              ? implied(branch.operand(0), branch.successor(0) == at, condition)
              : null;
      if (known != null) {
        return known;
      }
      at = above;
    }
    return null;
  }

  /** What {@code asked} is where {@code fact} has this truth. */
  static @Nullable IntConstant implied(Value fact, boolean holds, Value asked) {
    if (fact == asked) {
      return truth(asked, holds);
    }
    if (fact.opcode() != Opcode.ICMP || !(fact.operand(1) instanceof IntConstant bound)) {
      return null;
    }
    Predicate predicate = holds ? fact.predicate() : fact.predicate().inverse();
    if (asked.opcode() != Opcode.ICMP
        || asked.operand(0) != fact.operand(0)
        || !(asked.operand(1) instanceof IntConstant other)) {
      return null;
    }
    Boolean outcome =
        IntRange.satisfying(predicate, bound.value())
            .compare(asked.predicate(), IntRange.of(other.value()));
    return outcome == null ? null : truth(asked, outcome);
  }

  private static IntConstant truth(Value condition, boolean value) {
    return (IntConstant) Constants.bool(condition.type(), value);
  }

  static boolean foldIndirect(Instruction branch) {
    Value address = Pointers.stripCasts(branch.operand(0));
    for (int i = 0; i < branch.successorCount(); i++) {
      if (branch.successorCount() == 1
          || (address instanceof BlockAddress label && label.block() == branch.successor(i))) {
        DeadBlocks.jump(branch, branch.successor(i));
        return true;
      }
    }
    return false;
  }
}
