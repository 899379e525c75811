package dev.bitloom.passes.internal.cse;

import static java.util.Objects.requireNonNull;

import dev.bitloom.analysis.internal.value.Pointers;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.LocalValue;
import dev.bitloom.ir.NullConstant;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Phi;
import dev.bitloom.ir.Predicate;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.cfg.Blocks;
import dev.bitloom.ir.internal.cfg.DominatorTree;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the branches above a block say that values equal, on a walk down the dominator tree. */
final class Equalities {
  private static final int MOST_DEPTH = 4;

  /** A value is a constant in the blocks that {@code scope} dominates. */
  private record Equality(BasicBlock scope, Constant value, @Nullable Equality hidden) {}

  private final DominatorTree tree;
  private final boolean isThorough;
  private final Map<Value, Equality> known = new HashMap<>();

  Equalities(DominatorTree tree, boolean isThorough) {
    this.tree = tree;
    this.isThorough = isThorough;
  }

  void enter(BasicBlock block) {
    BasicBlock above = tree.parent(block);
    if (above == null || !tree.isOnlyWayIn(tree.graph().node(above), tree.graph().node(block))) {
      return;
    }
    Instruction edge = above.terminator();
    if (edge.isConditionalBranch() && (edge.successor(0) == block || edge.successor(1) == block)) {
      learn(edge.operand(0), edge.successor(0) == block, block);
    } else if (isThorough
        && edge.opcode() == Opcode.SWITCH
        && block.firstUse() != null
        && block.singlePredecessor() == above
        && edge.successor(0) != block) {
      record(
          edge.operand(0),
          (Constant) edge.operand(requireNonNull(block.firstUse()).index() - 1),
          block);
    }
  }

  void learn(Value condition, boolean truth, BasicBlock scope) {
    learn(condition, truth, scope, isThorough ? MOST_DEPTH : 0);
  }

  private void learn(Value condition, boolean truth, BasicBlock scope, int depth) {
    record(condition, Constants.bool(condition.type(), truth), scope);
    if (depth == 0 || !(condition instanceof Instruction)) {
      return;
    }
    Opcode opcode = condition.opcode();
    if (opcode == (truth ? Opcode.AND : Opcode.OR)
        || (opcode == Opcode.SELECT
            && condition.operand(truth ? 2 : 1) == Constants.bool(condition.type(), !truth))) {
      learn(condition.operand(0), truth, scope, depth - 1);
      learn(condition.operand(opcode == Opcode.SELECT && !truth ? 2 : 1), truth, scope, depth - 1);
    } else if (opcode == Opcode.XOR
        && condition.operand(1) == Constants.bool(condition.type(), true)) {
      learn(condition.operand(0), !truth, scope, depth - 1);
    } else if (opcode.isCompare() && condition.operand(1) instanceof Constant other) {
      Predicate holding = truth ? condition.predicate() : condition.predicate().inverse();
      // Equal pointers may differ in what they can access, and equal floats in the sign of zero.
      if (holding == Predicate.EQ
          && (other instanceof IntConstant
              || (other instanceof NullConstant
                  && other.type().isPointer()
                  && !Pointers.isNullValid(scope.function(), other.type().addressSpace())))) {
        record(condition.operand(0), other, scope);
      }
    }
  }

  private void record(Value value, Constant constant, BasicBlock scope) {
    if (!(value instanceof Constant)
        && !Pointers.isSwiftError(value)
        && value.opcode() != Opcode.ALLOCA) {
      known.put(value, new Equality(scope, constant, lookUp(value, scope)));
    }
  }

  /**
   * The walk never returns to a subtree, so an equality that does not dominate is of no further
   * use.
   */
  private @Nullable Equality lookUp(Value value, BasicBlock block) {
    Equality equality = known.get(value);
    while (equality != null && !tree.dominates(equality.scope, block)) {
      equality = equality.hidden;
    }
    return equality;
  }

  boolean applyTo(Instruction user) {
    boolean changed = false;
    for (int i = 0; i < user.operandCount() && !known.isEmpty(); i++) {
      changed |= apply(user, i, user.block());
    }
    return changed;
  }

  boolean applyToPhisAfter(BasicBlock block) {
    boolean changed = false;
    if (isThorough && Blocks.isJump(block.terminator())) {
      for (Instruction at = block.terminator().successor(0).first();
          at instanceof Phi phi;
          at = phi.next()) {
        changed |= apply(phi, phi.indexOf(block), block);
      }
    }
    return changed;
  }

  private boolean apply(Instruction user, int index, BasicBlock block) {
    Value operand = user.operand(index);
    Equality equality =
        operand instanceof LocalValue && (isThorough || operand.type().isInteger(1))
            ? lookUp(operand, block)
            : null;
    if (equality != null) {
      user.setOperand(index, equality.value);
    }
    return equality != null;
  }
}
