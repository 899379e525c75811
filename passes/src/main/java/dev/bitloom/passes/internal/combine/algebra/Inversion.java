package dev.bitloom.passes.internal.combine.algebra;

import static dev.bitloom.ir.Opcode.AND;
import static dev.bitloom.ir.Opcode.OR;
import static dev.bitloom.ir.Opcode.SELECT;
import static dev.bitloom.ir.Opcode.XOR;
import static java.util.Objects.requireNonNull;

import dev.bitloom.analysis.internal.value.Immediates;
import dev.bitloom.analysis.internal.value.Logic;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Phi;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.passes.internal.combine.Combiner;
import dev.bitloom.passes.internal.fold.FoldingBuilder;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/** Pushes a bitwise not into a tree that can take it for free, or out of one to cancel others. */
public final class Inversion {
  private static final int MAX_DEPTH = 4;

  private final FoldingBuilder build;

  private Inversion(Combiner combiner) {
    this.build = combiner.build();
  }

  public static @Nullable Value ofNot(Combiner combiner, Instruction xor) {
    Value operand = Logic.notOperand(xor);
    return operand == null ? null : Plan.buildWithin(0, new Inversion(combiner).plan(operand, 0));
  }

  /** Inverting both operands reverses their order and their difference, and keeps their xor. */
  public static @Nullable Value bothOperands(Combiner combiner, Instruction operation) {
    if (!reachesNot(operation, 1)
        || !operation.operand(0).type().isIntOrIntVector()
        || Logic.notOperand(operation) != null) {
      return null;
    }
    Inversion inversion = new Inversion(combiner);
    FoldingBuilder build = combiner.build();
    Plan left = inversion.plan(operation.operand(0), 1);
    return Plan.buildWithin(
        -1,
        Plan.both(
            left,
            left == null ? null : inversion.plan(operation.operand(1), 1),
            (a, b) ->
                switch (operation.opcode()) {
                  case ICMP -> build.compare(operation.predicate().swapped(), a, b);
                  case SUB -> build.binary(Opcode.SUB, b, a);
                  default -> build.binary(XOR, a, b);
                }));
  }

  /** The distance of an inverted value from an extreme of such values needs none of their nots. */
  public static @Nullable Value fromExtreme(Combiner combiner, Instruction sub) {
    for (int side = 0; side < 2; side++) {
      Value inverted = sub.operand(side);
      if (Logic.notOperand(inverted) != null
          && inverted instanceof Instruction not
          && not.useCount() == 2
          && sub.operand(1 - side) instanceof Call extreme
          && opposite(Intrinsic.of(extreme)) != null
          && isLeafOf(not, extreme, 0)) {
        Plan plan = new Inversion(combiner).ofOperation(extreme, 1);
        if (plan != null) {
          FoldingBuilder build = combiner.build().before(extreme);
          Value bare = plan.build();
          combiner.replace(extreme, build.not(bare));
          Value value = requireNonNull(Logic.notOperand(not));
          return build
              .before(sub)
              .binary(Opcode.SUB, side == 0 ? bare : value, side == 0 ? value : bare);
        }
      }
    }
    return null;
  }

  private static boolean isLeafOf(Value leaf, Value tree, int depth) {
    return tree == leaf
        || (depth < MAX_DEPTH
            && opposite(Intrinsic.of(tree)) != null
            && (isLeafOf(leaf, tree.operand(0), depth + 1)
                || isLeafOf(leaf, tree.operand(1), depth + 1)));
  }

  /** One not at the root is better than several at the leaves. */
  public static @Nullable Value wholeTree(Combiner combiner, Instruction root) {
    Plan inverted =
        root.type().isIntOrIntVector() && reachesNot(root, 1)
            ? new Inversion(combiner).ofOperation(root, 1)
            : null;
    return inverted == null
        ? null
        : Plan.buildWithin(-2, Plan.then(inverted, combiner.build()::not));
  }

  /** A quick test, since only a not that dies makes a plan pay. */
  private static boolean reachesNot(Value user, int depth) {
    for (int i = 0; i < user.operandCount(); i++) {
      if (user.operand(i) instanceof Instruction operand
          && operand.type().isIntOrIntVector()
          && operand.hasOneUse()
          && (Logic.notOperand(operand) != null
              || (depth <= MAX_DEPTH
                  && !operand.opcode().isCompare()
                  && !(operand instanceof Phi)
                  && reachesNot(operand, depth + 1)))) {
        return true;
      }
    }
    return false;
  }

  private @Nullable Plan plan(Value value, int depth) {
    if (Immediates.isImmediate(value)) {
      return new Plan(0, () -> build.not(value));
    }
    Value operand = Logic.notOperand(value);
    if (operand != null) {
      return Plan.existing(operand, value.hasOneUse() ? -1 : 0);
    }
    return value.hasOneUse() && depth <= MAX_DEPTH ? ofOperation(value, depth + 1) : null;
  }

  private @Nullable Plan ofOperation(Value value, int depth) {
    Opcode opcode = value.opcode();
    return switch (opcode) {
      case ICMP, FCMP ->
          new Plan(
              0,
              () ->
                  build.compare(
                      value.predicate().inverse(),
                      value.operand(0),
                      value.operand(1),
                      value.flags()));
      case ADD -> either(value, Opcode.SUB, depth);
      case XOR -> either(value, XOR, depth);
      case SUB ->
          Plan.then(
              plan(value.operand(0), depth),
              inverted -> build.binary(Opcode.ADD, value.operand(1), inverted));
      case ASHR ->
          Plan.then(
              plan(value.operand(0), depth),
              inverted -> build.binary(opcode, inverted, value.operand(1)));
      case SEXT, TRUNC ->
          Plan.then(
              plan(value.operand(0), depth),
              inverted -> build.cast(opcode, inverted, value.type()));
      case AND, OR -> both(value, 0, depth, (a, b) -> build.binary(opcode == AND ? OR : AND, a, b));
      case SELECT -> ofSelect(value, depth);
      case CALL -> {
        Intrinsic opposite = opposite(Intrinsic.of(value));
        yield opposite == null
            ? null
            : both(value, 0, depth, (a, b) -> build.intrinsic(opposite, Flags.NONE, a, b));
      }
      default -> null;
    };
  }

  /** Inverts whichever operand is cheaper, and combines it with the other. */
  private @Nullable Plan either(Value value, Opcode combine, int depth) {
    return Plan.cheaper(
        Plan.then(
            plan(value.operand(1), depth),
            inverted -> build.binary(combine, inverted, value.operand(0))),
        Plan.then(
            plan(value.operand(0), depth),
            inverted -> build.binary(combine, inverted, value.operand(1))));
  }

  private @Nullable Plan both(Value value, int first, int depth, BinaryOperator<Value> combine) {
    Plan left = plan(value.operand(first), depth);
    return Plan.both(left, left == null ? null : plan(value.operand(first + 1), depth), combine);
  }

  /** Logic stays logic: its condition is inverted too, and its arms change places. */
  private @Nullable Plan ofSelect(Value select, int depth) {
    if (!Logic.isAndOrOr(select)) {
      return both(select, 1, depth, (a, b) -> build.select(select.operand(0), a, b));
    }
    boolean isOr = Immediates.isAllOnes(select.operand(1));
    Constant decided = Constants.bool(select.type(), !isOr);
    return Plan.both(
        plan(select.operand(0), depth),
        plan(select.operand(isOr ? 2 : 1), depth),
        (first, second) ->
            isOr ? build.select(first, second, decided) : build.select(first, decided, second));
  }

  private static @Nullable Intrinsic opposite(Intrinsic intrinsic) {
    return switch (intrinsic) {
      case SMAX -> Intrinsic.SMIN;
      case SMIN -> Intrinsic.SMAX;
      case UMAX -> Intrinsic.UMIN;
      case UMIN -> Intrinsic.UMAX;
      default -> null;
    };
  }
}
