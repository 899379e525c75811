package dev.bitloom.passes.internal.combine.normal;

import com.google.common.collect.Lists;
import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Predicate;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Use;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.passes.internal.fold.FoldingBuilder;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The operations between a root and the one or two values that are all it depends on. */
final class Cone {
  private static final int MAX_OPERATIONS = 12;

  final List<Value> leaves = new ArrayList<>(2);

  /** Each after its operands. */
  private final List<Instruction> operations = new ArrayList<>();

  private final Instruction root;
  private final java.util.function.Predicate<Instruction> isUnderstood;

  private Cone(Instruction root, java.util.function.Predicate<Instruction> isUnderstood) {
    this.root = root;
    this.isUnderstood = isUnderstood;
  }

  /** Null unless the root is several understood operations on just so many integers. */
  static @Nullable Cone of(
      Instruction root, int leafCount, java.util.function.Predicate<Instruction> isUnderstood) {
    Cone cone = new Cone(root, isUnderstood);
    return cone.gather(root, leafCount, 0)
            && cone.leaves.size() == leafCount
            && cone.operations.size() > 1
        ? cone
        : null;
  }

  private boolean gather(Value value, int mostLeaves, int depth) {
    if (value instanceof Constant) {
      return Constants.intValue(value) != null;
    }
    if (leaves.contains(value) || operations.contains(value)) {
      return true;
    }
    boolean isPair =
        value.type().isAggregate() && value instanceof Instruction pair && isUnderstood.test(pair);
    if (!isPair && !(value.type().isIntOrIntVector() && value.type().hasShapeOf(root.type()))) {
      return false;
    }
    if (!(value instanceof Instruction operation) || !isUnderstood.test(operation)) {
      return leaves.size() < mostLeaves && leaves.add(value);
    }
    int count = operation instanceof Call call ? call.argumentCount() : operation.operandCount();
    for (int i = 0; i < count; i++) {
      if (depth == MAX_OPERATIONS || !gather(operation.operand(i), mostLeaves, depth + 1)) {
        return false;
      }
    }
    return operations.size() < MAX_OPERATIONS && operations.add(operation);
  }

  int size() {
    return operations.size();
  }

  /**
   * The most instructions that are worth building in the root's place. A compare gains by looking
   * straight at the leaves.
   */
  int budget() {
    List<Instruction> dying = new ArrayList<>(List.of(root));
    for (Instruction operation : Lists.reverse(operations)) {
      Use use = operation.firstUse();
      while (use != null && dying.contains(use.user())) {
        use = use.next();
      }
      if (use == null && operation != root) {
        dying.add(operation);
      }
    }
    return Math.max(dying.size() - 1, root.opcode() == Opcode.ICMP ? 1 : 0);
  }

  /**
   * The compare under which a minimum or maximum gives its first operand; null for other values.
   */
  static @Nullable Predicate choiceOf(Value value) {
    return switch (Intrinsic.of(value)) {
      case UMIN -> Predicate.ULT;
      case UMAX -> Predicate.UGT;
      case SMIN -> Predicate.SLT;
      case SMAX -> Predicate.SGT;
      default -> null;
    };
  }

  /** Whether the operation is a compare, a choice, or the logic or extension of booleans. */
  static boolean isDecision(Value operation) {
    return switch (operation.opcode()) {
      case ICMP -> operation.operand(0).type().isIntOrIntVector();
      case SELECT -> true;
      case AND, OR, XOR, ZEXT, SEXT -> operation.operand(0).type().isBoolOrBoolVector();
      default -> choiceOf(operation) != null;
    };
  }

  /** One of two constants, by a condition. */
  static Value choose(
      FoldingBuilder build, Value condition, Type type, ApInt ifTrue, ApInt ifFalse) {
    return ifFalse.isZero() && (ifTrue.isOne() || ifTrue.isAllOnes())
        ? build.resize(condition, type, !ifTrue.isOne())
        : build.select(
            condition, Constants.integer(type, ifTrue), Constants.integer(type, ifFalse));
  }
}
