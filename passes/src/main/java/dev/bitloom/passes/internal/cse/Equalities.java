package dev.bitloom.passes.internal.cse;

import static java.util.Objects.requireNonNull;

import dev.bitloom.analysis.internal.value.Logic;
import dev.bitloom.analysis.internal.value.Pointers;
import dev.bitloom.ir.Argument;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.FloatConstant;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.LocalValue;
import dev.bitloom.ir.NullConstant;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Phi;
import dev.bitloom.ir.Predicate;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.cfg.DominatorTree;
import dev.bitloom.ir.internal.number.FloatClass;
import dev.bitloom.passes.internal.fold.Floats;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** What the branches above a block say that values equal, on a walk down the dominator tree. */
final class Equalities {
  private static final int MOST_DEPTH = 4;

  /** Each edge searches a phi for its entry. */
  private static final int MOST_ENTRIES = 256;

  /** A value equals a constant or an older value in the blocks that {@code scope} dominates. */
  private record Equality(BasicBlock scope, Value value, @Nullable Equality hidden) {}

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
      record(edge.operand(0), edge.operand(requireNonNull(block.firstUse()).index() - 1), block);
    }
  }

  void learn(Value condition, boolean truth, BasicBlock scope) {
    imply(
        condition,
        truth,
        isThorough ? MOST_DEPTH : 0,
        (value, equal) -> record(value, equal, scope));
  }

  /** Gives each value that can be replaced where a condition has this truth, and by what. */
  private void imply(Value condition, boolean truth, int depth, BiConsumer<Value, Value> equate) {
    equate.accept(condition, Constants.bool(condition.type(), truth));
    if (depth == 0 || !(condition instanceof Instruction test)) {
      return;
    }
    Opcode opcode = test.opcode();
    if (truth ? Logic.isAnd(test) : Logic.isOr(test)) {
      imply(test.operand(0), truth, depth - 1, equate);
      imply(Logic.second(test), truth, depth - 1, equate);
    } else if (opcode == Opcode.XOR && test.operand(1) == Constants.bool(test.type(), true)) {
      imply(test.operand(0), !truth, depth - 1, equate);
    } else if (opcode.isCompare()) {
      Predicate holding = truth ? test.predicate() : test.predicate().inverse();
      int older = isOlder(test.operand(0), test.operand(1)) ? 0 : 1;
      if (standsForItsEquals(test.operand(older), holding, test.function())
          && (test.operand(older) instanceof Constant
              || !mayBeAddress(test.operand(1 - older), MOST_DEPTH))) {
        equate.accept(test.operand(1 - older), test.operand(older));
      }
    }
  }

  /** Equal pointers may differ in what they can access, and equal floats in the sign of zero. */
  private static boolean standsForItsEquals(Value value, Predicate holding, IrFunction function) {
    if (value instanceof FloatConstant number) {
      return holding == Predicate.F_OEQ
          && number.type().scalarBits() <= Double.SIZE
          && requireNonNull(Floats.of(number)).is(FloatClass.NORMAL | FloatClass.INF);
    }
    return holding == Predicate.EQ
        && (value.type().isPointer()
            ? value instanceof NullConstant
                && !Pointers.isNullValid(function, value.type().addressSpace())
            : value instanceof IntConstant || value instanceof LocalValue);
  }

  /** A {@code ptrtoint} that lost its uses would go, and its object would then seem private. */
  private static boolean mayBeAddress(Value number, int depth) {
    Opcode opcode = number.opcode();
    if (opcode == Opcode.PTRTOINT) {
      return true;
    }
    if (opcode == Opcode.NONE
        || opcode == Opcode.LOAD
        || number.type().scalarBits() < Integer.SIZE) {
      return false;
    }
    return depth > 0
        && Arrays.stream(number.operands()).anyMatch(operand -> mayBeAddress(operand, depth - 1));
  }

  /** Constants come first, then arguments, then instructions as they run. */
  private boolean isOlder(Value first, Value second) {
    if (first instanceof Constant || second instanceof Constant) {
      return first instanceof Constant;
    }
    return second instanceof Instruction made
        ? tree.dominates(first, made)
        : first instanceof Argument && first.id() < second.id();
  }

  private static boolean isReplaceable(Value value) {
    return value instanceof LocalValue
        && !Pointers.isSwiftError(value)
        && value.opcode() != Opcode.ALLOCA;
  }

  private void record(Value value, Value equal, BasicBlock scope) {
    if (isReplaceable(value) && value != equal) {
      known.put(value, new Equality(scope, equal, lookUp(value, scope)));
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
    Instruction branch = block.terminator();
    // Two edges to one block must bring the same values.
    if (!isThorough
        || branch.opcode() != Opcode.BR
        || (branch.isConditionalBranch() && branch.successor(0) == branch.successor(1))) {
      return false;
    }
    for (int side = 0; side < branch.successorCount(); side++) {
      Instruction first = branch.successor(side).first();
      if (!(first instanceof Phi) || first.operandCount() > MOST_ENTRIES) {
        continue;
      }
      Map<Value, Value> onEdge = new HashMap<>();
      if (branch.isConditionalBranch()) {
        imply(branch.operand(0), side == 0, MOST_DEPTH, onEdge::put);
      }
      for (Instruction at = first; at instanceof Phi phi; at = phi.next()) {
        int index = phi.indexOf(block);
        changed |= apply(phi, index, block);
        Value entry = phi.operand(index);
        if (onEdge.get(entry) instanceof Constant equal
            && isReplaceable(entry)
            && !takesElsewhere(phi, index)) {
          phi.setOperand(index, equal);
          changed = true;
        }
      }
    }
    return changed;
  }

  /** A phi whose entries agree is cheaper than one that has a constant for some. */
  private static boolean takesElsewhere(Phi phi, int index) {
    for (int i = 0; i < phi.operandCount(); i++) {
      if (i != index && phi.operand(i) == phi.operand(index)) {
        return true;
      }
    }
    return false;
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
