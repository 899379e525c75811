package dev.bitloom.passes.internal.combine.algebra;

import static dev.bitloom.ir.Opcode.ADD;
import static dev.bitloom.ir.Opcode.MUL;
import static dev.bitloom.ir.Opcode.SUB;

import dev.bitloom.analysis.internal.value.Immediates;
import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Instructions;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.passes.internal.combine.Combiner;
import dev.bitloom.passes.internal.fold.FoldingBuilder;
import org.jspecify.annotations.Nullable;

/** Pushes an integer negation into a tree that can take it for free. */
public final class Negation {
  private static final int MAX_DEPTH = 4;

  private final FoldingBuilder build;

  private Negation(Combiner combiner) {
    this.build = combiner.build();
  }

  public static @Nullable Value ofSub(Combiner combiner, Instruction sub) {
    Plan negated =
        sub.operand(1) instanceof Instruction
            ? new Negation(combiner).plan(sub.operand(1), 0)
            : null;
    return Constants.isZero(sub.operand(0))
        ? Plan.buildWithin(0, negated)
        : Plan.buildWithin(
            -1, Plan.then(negated, value -> combiner.build().binary(ADD, value, sub.operand(0))));
  }

  public static @Nullable Value ofMul(Combiner combiner, Instruction mul) {
    Negation negation = new Negation(combiner);
    Plan left = negation.plan(mul.operand(0), 0);
    return Plan.buildWithin(
        -1,
        Plan.both(
            left,
            left == null ? null : negation.plan(mul.operand(1), 0),
            (a, b) -> combiner.build().binary(MUL, a, b)));
  }

  private @Nullable Plan plan(Value value, int depth) {
    if (Immediates.isImmediate(value)) {
      return new Plan(0, () -> build.negate(value));
    }
    if (value.opcode() == SUB && Constants.isZero(value.operand(0))) {
      return Plan.existing(value.operand(1), value.hasOneUse() ? -1 : 0);
    }
    if (!value.hasOneUse() || value.opcode() == Opcode.NONE || depth > MAX_DEPTH) {
      return null;
    }
    return value.opcode().isIntegerBinary()
        ? binary(value, value.operand(0), value.operand(1), depth + 1)
        : other(value, depth + 1);
  }

  private @Nullable Plan binary(Value value, Value left, Value right, int depth) {
    ApInt constant = Constants.intValue(right);
    boolean isSignShift =
        constant != null && constant.limitedValue(constant.width()) == constant.width() - 1;
    return switch (value.opcode()) {
      case SUB -> new Plan(0, () -> build.binary(SUB, right, left));
      case ADD -> sum(left, right, depth);
      case OR -> value.hasFlags(Flags.DISJOINT) ? sum(left, right, depth) : null;
      case MUL ->
          Plan.cheaper(
              Plan.then(plan(right, depth), negated -> build.binary(MUL, left, negated)),
              Plan.then(plan(left, depth), negated -> build.binary(MUL, negated, right)));
      case SHL ->
          Plan.cheaper(
              Plan.then(plan(left, depth), negated -> build.binary(Opcode.SHL, negated, right)),
              Immediates.isImmediate(right)
                  ? new Plan(
                      0,
                      () ->
                          build.binary(
                              MUL,
                              left,
                              build.binary(Opcode.SHL, Constants.integer(left.type(), -1), right)))
                  : null);
      case ASHR, LSHR ->
          isSignShift
              ? new Plan(
                  0,
                  () ->
                      build.binary(
                          value.opcode() == Opcode.ASHR ? Opcode.LSHR : Opcode.ASHR,
                          left,
                          right,
                          value.flags()))
              : null;
      case XOR ->
          Immediates.isAllOnes(right) ? new Plan(0, () -> build.binary(ADD, left, 1)) : null;
      case SDIV ->
          constant != null && !constant.isOne() && !constant.isSignedMin()
              ? new Plan(
                  0, () -> build.binary(Opcode.SDIV, left, build.negate(right), value.flags()))
              : null;
      default -> null;
    };
  }

  private @Nullable Plan sum(Value left, Value right, int depth) {
    Plan first = plan(left, depth);
    Plan second = plan(right, depth);
    return Plan.cheaper(
        Plan.both(first, second, (a, b) -> build.binary(ADD, a, b)),
        Plan.cheaper(
            Plan.then(second, negated -> build.binary(SUB, negated, left)),
            Plan.then(first, negated -> build.binary(SUB, negated, right))));
  }

  private @Nullable Plan other(Value value, int depth) {
    return switch (value.opcode()) {
      case ZEXT, SEXT ->
          value.operand(0).type().isBoolOrBoolVector()
              ? new Plan(
                  0,
                  () -> build.resize(value.operand(0), value.type(), value.opcode() == Opcode.ZEXT))
              : null;
      case TRUNC ->
          Plan.then(
              plan(value.operand(0), depth),
              negated -> build.cast(Opcode.TRUNC, negated, value.type()));
      case SELECT ->
          areOpposite(value.operand(1), value.operand(2))
              ? new Plan(
                  0, () -> build.select(value.operand(0), value.operand(2), value.operand(1)))
              : Plan.both(
                  plan(value.operand(1), depth),
                  plan(value.operand(2), depth),
                  (a, b) -> build.select(value.operand(0), a, b));
      case EXTRACTELEMENT ->
          Plan.then(
              plan(value.operand(0), depth),
              negated -> build.extractElement(negated, value.operand(1)));
      case INSERTELEMENT ->
          Plan.both(
              plan(value.operand(0), depth),
              plan(value.operand(1), depth),
              (a, b) -> build.insertElement(a, b, value.operand(2)));
      case SHUFFLEVECTOR ->
          Plan.both(
              plan(value.operand(0), depth),
              plan(value.operand(1), depth),
              (a, b) -> build.shuffle(a, b, (Constant) value.operand(2)));
      case CALL ->
          Intrinsic.of(value) == Intrinsic.SCMP || Intrinsic.of(value) == Intrinsic.UCMP
              ? new Plan(
                  0,
                  () ->
                      build.insert(
                          Instructions.call(
                              (IrFunction) ((Call) value).callee(),
                              value.operand(1),
                              value.operand(0))))
              : null;
      default -> null;
    };
  }

  private static boolean areOpposite(Value a, Value b) {
    return isPlainNegation(a, b) || isPlainNegation(b, a);
  }

  private static boolean isPlainNegation(Value negation, Value of) {
    return negation.opcode() == SUB
        && negation.flags() == Flags.NONE
        && Constants.isZero(negation.operand(0))
        && negation.operand(1) == of;
  }
}
