package dev.bitloom.passes.internal.combine.normal;

import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Value;
import dev.bitloom.passes.internal.combine.Combiner;
import dev.bitloom.passes.internal.fold.FoldingBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An expression as a constant plus constant multiples of values, which holds modulo the width. It
 * replaces the expression if it takes fewer instructions, as when terms cancel or repeat. It reads
 * each value once and has no flags, so it adds no undef and no poison.
 */
public final class LinearSum {
  private static final int MAX_DEPTH = 4;

  private final boolean opensShared;
  private final List<Value> terms = new ArrayList<>();
  private final List<ApInt> factors = new ArrayList<>();
  private ApInt constant;
  private int dying;
  private boolean sawShared;

  private LinearSum(Instruction root, boolean opensShared) {
    this.opensShared = opensShared;
    int width = root.type().scalarBits();
    constant = ApInt.zero(width);
    open(root, ApInt.one(width), MAX_DEPTH, true);
  }

  public static @Nullable Value collect(Combiner combiner, Instruction root) {
    if (!isLinear(root) || (!isLinear(root.operand(0)) && !isLinear(root.operand(1)))) {
      return null;
    }
    LinearSum sum = new LinearSum(root, false);
    if (sum.cost() >= sum.dying && sum.sawShared) {
      sum = new LinearSum(root, true);
    }
    return sum.cost() < sum.dying ? sum.build(combiner.build(), root.type()) : null;
  }

  private static boolean isLinear(Value value) {
    if (!(value instanceof Instruction) || !value.opcode().isIntegerBinary()) {
      return false;
    }
    ApInt right = Constants.intValue(value.operand(1));
    return switch (value.opcode()) {
      case ADD, SUB -> true;
      case OR -> value.hasFlags(Flags.DISJOINT);
      case MUL -> right != null;
      case SHL -> right != null && right.limitedValue(right.width()) < right.width();
      case XOR -> right != null && right.isAllOnes();
      default -> false;
    };
  }

  private void open(Value value, ApInt factor, int depth, boolean dies) {
    dying += dies ? 1 : 0;
    Value left = value.operand(0);
    Value right = value.operand(1);
    ApInt amount = Constants.intValue(right);
    switch (value.opcode()) {
      case MUL -> add(left, factor.mul(Objects.requireNonNull(amount)), depth, dies);
      case SHL ->
          add(left, factor.shl((int) Objects.requireNonNull(amount).longValue()), depth, dies);
      case XOR -> {
        add(left, factor.negate(), depth, dies);
        constant = constant.sub(factor);
      }
      default -> {
        add(left, factor, depth, dies);
        add(right, value.opcode() == Opcode.SUB ? factor.negate() : factor, depth, dies);
      }
    }
  }

  private void add(Value value, ApInt factor, int depth, boolean userDies) {
    ApInt known = Constants.intValue(value);
    if (known != null) {
      constant = constant.add(known.mul(factor));
      return;
    }
    if (depth > 0 && isLinear(value)) {
      if (opensShared || value.hasOneUse()) {
        open(value, factor, depth - 1, userDies && value.hasOneUse());
        return;
      }
      sawShared = true;
    }
    int index = terms.indexOf(value);
    if (index < 0) {
      terms.add(value);
      factors.add(factor);
    } else {
      factors.set(index, factors.get(index).add(factor));
    }
  }

  private int cost() {
    int cost = constant.isZero() ? -1 : 0;
    boolean onlySubtracts = constant.isZero();
    for (ApInt factor : factors) {
      if (!factor.isZero()) {
        cost += factor.isOne() || factor.isAllOnes() ? 1 : 2;
        onlySubtracts &= isSubtracted(factor);
      }
    }
    return onlySubtracts ? cost + 1 : cost;
  }

  private static boolean isSubtracted(ApInt factor) {
    return factor.isAllOnes() && !factor.isOne();
  }

  private Value build(FoldingBuilder builder, Type type) {
    Value sum = null;
    for (int i = 0; i < terms.size(); i++) {
      ApInt factor = factors.get(i);
      if (!factor.isZero() && !isSubtracted(factor)) {
        Value term = terms.get(i);
        term =
            factor.isOne()
                ? term
                : builder.binary(Opcode.MUL, term, Constants.integer(type, factor));
        sum = sum == null ? term : builder.binary(Opcode.ADD, sum, term);
      }
    }
    Value offset = Constants.integer(type, constant);
    Value result = sum != null ? sum : offset;
    for (int i = 0; i < terms.size(); i++) {
      if (isSubtracted(factors.get(i))) {
        result = builder.binary(Opcode.SUB, result, terms.get(i));
      }
    }
    return sum == null || constant.isZero() ? result : builder.binary(Opcode.ADD, result, offset);
  }
}
