package dev.bitloom.passes.internal.combine.vector;

import static dev.bitloom.ir.Opcode.BITCAST;

import dev.bitloom.analysis.internal.value.Logic;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Value;
import dev.bitloom.passes.internal.combine.Combiner;
import dev.bitloom.passes.internal.fold.FoldingBuilder;
import org.jspecify.annotations.Nullable;

/** Cancels bitcasts around the operations that treat all bits alike. */
public final class BitcastFolds {
  private BitcastFolds() {}

  private static boolean isCastFrom(Value value, Type type) {
    return value.opcode() == BITCAST && value.operand(0).type() == type;
  }

  /**
   * Regrouping lanes twice spreads poison no less than doing so once, so dropping both is sound.
   */
  public static @Nullable Value throughBitwise(Combiner combiner, Instruction cast) {
    Value operation = cast.operand(0);
    Type type = cast.type();
    boolean isSelect =
        operation.opcode() == Opcode.SELECT
            && (!operation.operand(0).type().isVector() || operation.type().hasShapeOf(type));
    if (!operation.hasOneUse()
        || !(isSelect || (operation.opcode().isBitwise() && type.isIntOrIntVector()))
        || type.scalarBits() == 0) {
      return null;
    }
    Value left = operation.operand(isSelect ? 1 : 0);
    Value right = operation.operand(isSelect ? 2 : 1);
    if (!((isCastFrom(left, type) && left.hasOneUse())
            || (isCastFrom(right, type) && right.hasOneUse()))
        || (left instanceof Constant || right instanceof Constant)
            && isSelect
            && type.isVector() != operation.type().isVector()) {
      return null;
    }
    FoldingBuilder build = combiner.build();
    Value first = isCastFrom(left, type) ? left.operand(0) : build.cast(BITCAST, left, type);
    Value second = isCastFrom(right, type) ? right.operand(0) : build.cast(BITCAST, right, type);
    return isSelect
        ? build.select(operation.operand(0), first, second)
        : build.binary(operation.opcode(), first, second);
  }

  /** Logic between two casts and before a third is done in the type of an operand. */
  public static @Nullable Value inOperandType(Combiner combiner, Instruction cast) {
    Value logic = cast.operand(0);
    if (!logic.opcode().isBitwise()
        || !logic.hasOneUse()
        || !isSoleUseOfCast(logic.operand(0))
        || !isSoleUseOfCast(logic.operand(1))) {
      return null;
    }
    for (int side = 0; side < 2; side++) {
      Value source = logic.operand(side).operand(0);
      Value other = logic.operand(1 - side).operand(0);
      // Wider lanes would spread poison further.
      if (source.type().isIntOrIntVector()
          && logic.type().scalarBits() % source.type().scalarBits() == 0
          && other.type().scalarBits() > 0) {
        FoldingBuilder build = combiner.build();
        Value joined =
            build.binary(logic.opcode(), source, build.cast(BITCAST, other, source.type()));
        return build.cast(BITCAST, joined, cast.type());
      }
    }
    return null;
  }

  private static boolean isSoleUseOfCast(Value value) {
    return value.opcode() == BITCAST && value.hasOneUse();
  }

  public static @Nullable Value betweenNots(Combiner combiner, Instruction not) {
    Value cast = Logic.notOperand(not);
    Value source =
        cast != null && cast.opcode() == BITCAST ? Logic.notOperand(cast.operand(0)) : null;
    return source == null ? null : combiner.build().cast(BITCAST, source, not.type());
  }

  /** A choice between two views of the compared values is a view of the choice between those. */
  public static @Nullable Value selectOfCompared(Combiner combiner, Instruction select) {
    Value condition = select.operand(0);
    if (!condition.opcode().isCompare()
        || !isSoleUseOfCast(select.operand(1))
        || !isSoleUseOfCast(select.operand(2))) {
      return null;
    }
    for (int side = 0; side < 2; side++) {
      Value ifTrue = condition.operand(side);
      Value ifFalse = condition.operand(1 - side);
      if (isOtherView(ifTrue, select.operand(1)) && isOtherView(ifFalse, select.operand(2))) {
        FoldingBuilder build = combiner.build();
        return build.cast(BITCAST, build.select(condition, ifTrue, ifFalse), select.type());
      }
    }
    return null;
  }

  private static boolean isOtherView(Value compared, Value cast) {
    return compared.opcode() == BITCAST
        && compared.operand(0) == cast.operand(0)
        && compared.type().hasShapeOf(cast.type());
  }

  public static @Nullable Value ofOneLane(Combiner combiner, Instruction cast) {
    Value source = cast.operand(0);
    boolean wraps = source.opcode() == Opcode.INSERTELEMENT && Lane.count(source) == 1;
    boolean unwraps =
        source.opcode() == Opcode.EXTRACTELEMENT
            && Lane.count(source.operand(0)) == 1
            && cast.type().isVector();
    Value inner = wraps ? source.operand(1) : unwraps ? source.operand(0) : null;
    return inner != null && BITCAST.canCast(inner.type(), cast.type())
        ? combiner.build().cast(BITCAST, inner, cast.type())
        : null;
  }

  public static @Nullable Value ofBitcasts(Combiner combiner, Instruction logic) {
    Value left = logic.operand(0);
    Value right = logic.operand(1);
    Type source = left.opcode() == BITCAST ? left.operand(0).type() : null;
    if (source == null
        || !source.isIntOrIntVector()
        || !isCastFrom(right, source)
        || !left.hasOneUse()
        || !right.hasOneUse()) {
      return null;
    }
    return combiner
        .build()
        .cast(
            BITCAST,
            combiner.build().binary(logic.opcode(), left.operand(0), right.operand(0)),
            logic.type());
  }

  /** Extending every lane does not change whether all are zero. */
  public static @Nullable Value compareOfBitcasts(Combiner combiner, Instruction compare) {
    Value cast = compare.operand(0);
    if (cast.opcode() != BITCAST
        || !cast.hasOneUse()
        || !cast.type().isInteger()
        || !compare.predicate().isEquality()
        || !Constants.isZero(compare.operand(1))) {
      return null;
    }
    Value extended = cast.operand(0);
    if (extended.opcode() != Opcode.ZEXT && extended.opcode() != Opcode.SEXT) {
      return null;
    }
    Type narrow = compare.context().intType((int) extended.operand(0).type().primitiveBits());
    return combiner
        .build()
        .compare(
            compare.predicate(),
            combiner.build().cast(BITCAST, extended.operand(0), narrow),
            narrow.zero());
  }
}
