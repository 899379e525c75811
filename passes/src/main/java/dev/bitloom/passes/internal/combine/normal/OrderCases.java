package dev.bitloom.passes.internal.combine.normal;

import dev.bitloom.analysis.internal.value.IntrinsicBits;
import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Predicate;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.passes.internal.combine.Combiner;
import dev.bitloom.passes.internal.fold.FoldingBuilder;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Decisions that only compare two integers with each other have five cases, and one instruction
 * often covers them.
 */
public final class OrderCases {
  /** The signed and the unsigned outcome of each case. */
  private static final int[][] CASES = {
    {Predicate.EQUAL, Predicate.EQUAL},
    {Predicate.LESS, Predicate.LESS},
    {Predicate.LESS, Predicate.GREATER},
    {Predicate.GREATER, Predicate.LESS},
    {Predicate.GREATER, Predicate.GREATER}
  };

  private static final List<Predicate> PREDICATES =
      Arrays.stream(Predicate.values()).filter(predicate -> !predicate.isFloat()).toList();

  private final Combiner combiner;
  private final Value x;
  private final Value y;

  /** In each case: one of the two, or a constant. */
  private final Value[] results = new Value[CASES.length];

  private OrderCases(Combiner combiner, Cone cone) {
    this.combiner = combiner;
    this.x = cone.leaves.get(0);
    this.y = cone.leaves.get(1);
  }

  public static @Nullable Value shorten(Combiner combiner, Instruction root) {
    Value first = root.operand(0);
    boolean mayFit =
        root.opcode() == Opcode.SELECT
            ? first.opcode() == Opcode.ICMP && !(first.operand(1) instanceof Constant)
            : isChosen(first)
                && (root.operand(1) instanceof Constant
                    ? first.opcode() == Opcode.SELECT
                    : isChosen(root.operand(1)));
    Cone cone = mayFit ? Cone.of(root, 2, Cone::isDecision) : null;
    if (cone == null) {
      return null;
    }
    OrderCases cases = new OrderCases(combiner, cone);
    for (int i = 0; i < CASES.length; i++) {
      Value result = cases.evaluate(root, i, new HashMap<>());
      if (result == null) {
        return null;
      }
      cases.results[i] = result;
    }
    return cases.shortest(root.type(), cone.budget());
  }

  private @Nullable Value evaluate(Value value, int order, Map<Value, Value> known) {
    if (value == x || value == y || value instanceof Constant) {
      return value;
    }
    Value result = known.containsKey(value) ? known.get(value) : ofOperation(value, order, known);
    known.put(value, result);
    return result;
  }

  private @Nullable Value ofOperation(Value operation, int order, Map<Value, Value> known) {
    Opcode opcode = operation.opcode();
    Value left = evaluate(operation.operand(0), order, known);
    if (opcode == Opcode.SELECT || opcode.isCast()) {
      return !(left instanceof Constant condition)
          ? null
          : opcode.isCast()
              ? combiner.folder().cast(opcode, condition, operation.type())
              : evaluate(operation.operand(condition.isZero() ? 2 : 1), order, known);
    }
    Value right = evaluate(operation.operand(1), order, known);
    if (left instanceof Constant a && right instanceof Constant b && !(operation instanceof Call)) {
      return combiner.folder().fold(operation, new Constant[] {a, b});
    }
    Predicate predicate = opcode == Opcode.ICMP ? operation.predicate() : Cone.choiceOf(operation);
    if (predicate == null || !((left == x && right == y) || (left == y && right == x))) {
      return null;
    }
    boolean holds = holds(left == x ? predicate : predicate.swapped(), order);
    return opcode == Opcode.ICMP ? Constants.bool(operation.type(), holds) : holds ? left : right;
  }

  private static boolean holds(Predicate predicate, int order) {
    return (predicate.outcomes() & CASES[order][predicate.isSigned() ? 0 : 1]) != 0;
  }

  private @Nullable Value shortest(Type type, int budget) {
    FoldingBuilder build = combiner.build();
    Value last = results[CASES.length - 1];
    if (agrees(order -> last)) {
      return last;
    }
    for (Intrinsic extreme :
        List.of(Intrinsic.SMIN, Intrinsic.SMAX, Intrinsic.UMIN, Intrinsic.UMAX)) {
      boolean isLeast = extreme == Intrinsic.SMIN || extreme == Intrinsic.UMIN;
      Predicate wins =
          (isLeast ? Predicate.ULT : Predicate.UGT).withSignedness(IntrinsicBits.isSigned(extreme));
      if (budget >= 1
          && extreme.existsIn(combiner.release())
          && agrees(order -> holds(wins, order) ? x : y)) {
        return build.intrinsic(extreme, Flags.NONE, x, y);
      }
    }
    List<Value> distinct = Arrays.stream(results).distinct().toList();
    ApInt one = Constants.intValue(distinct.get(0));
    ApInt other = Constants.intValue(distinct.get(distinct.size() - 1));
    if (one == null || other == null || budget < (type.isBoolOrBoolVector() ? 1 : 2)) {
      return null;
    }
    ApInt ifTrue = one.isZero() ? other : one;
    ApInt ifFalse = one.isZero() ? one : other;
    for (Predicate predicate : PREDICATES) {
      if (agrees(order -> Constants.integer(type, holds(predicate, order) ? ifTrue : ifFalse))) {
        return Cone.choose(build, build.compare(predicate, x, y), type, ifTrue, ifFalse);
      }
    }
    return null;
  }

  private boolean agrees(IntFunction<Value> candidate) {
    for (int order = 0; order < CASES.length; order++) {
      Value result = candidate.apply(order);
      boolean areEqual =
          order == 0 && !(result instanceof Constant) && !(results[order] instanceof Constant);
      if (result != results[order] && !areEqual) {
        return false;
      }
    }
    return true;
  }

  private static boolean isChosen(Value value) {
    return value.opcode() == Opcode.SELECT
        || value.opcode() == Opcode.ICMP
        || Cone.choiceOf(value) != null;
  }
}
