package dev.bitloom.passes.internal.fold;

import dev.bitloom.analysis.internal.value.Poison;
import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.ConstantExpr;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.UndefConstant;
import dev.bitloom.ir.internal.Feature;
import org.jspecify.annotations.Nullable;

/** The operations that choose among constants, or among their lanes and members. */
final class ElementFold {
  private ElementFold() {}

  static @Nullable Constant select(Constant condition, Constant ifTrue, Constant ifFalse) {
    if (condition.isPoison()) {
      return ifTrue.type().poison();
    }
    ApInt known = Constants.intValue(condition);
    if (known != null) {
      return known.isZero() ? ifFalse : ifTrue;
    }
    if (condition instanceof UndefConstant) {
      return ifTrue instanceof UndefConstant ? ifTrue : ifFalse;
    }
    if (ifTrue == ifFalse || canStandFor(ifTrue, ifFalse)) {
      return ifTrue;
    }
    if (canStandFor(ifFalse, ifTrue)) {
      return ifFalse;
    }
    Constant[] operands = {condition, ifTrue, ifFalse};
    Constant lanes =
        condition.type().isVector()
            ? Lanes.map(ifTrue.type(), lane -> select(lane[0], lane[1], lane[2]), operands)
            : null;
    return lanes == null && Expressions.allows(Opcode.SELECT, operands)
        ? ConstantExpr.select(condition, ifTrue, ifFalse)
        : lanes;
  }

  private static boolean canStandFor(Constant kept, Constant dropped) {
    return dropped.isPoison() || (dropped instanceof UndefConstant && isDefined(kept));
  }

  /** Whether no part of the constant is undef or poison, or an expression that might be. */
  static boolean isDefined(Constant constant) {
    return Poison.isDefinedConstant(constant, /* undefToo= */ true);
  }

  static @Nullable Constant extractElement(Constant vector, Constant index) {
    Type type = vector.type();
    if (vector.isPoison() || isBeyond(index, type)) {
      return type.scalarType().poison();
    }
    Constant common = vector.splatValue();
    if (common != null || !(index instanceof IntConstant position)) {
      return common;
    }
    Constant lane = vector.element(position.value().limitedValue(Integer.MAX_VALUE));
    return lane == null && Expressions.allows(Opcode.EXTRACTELEMENT, vector, index)
        ? ConstantExpr.extractElement(vector, index)
        : lane;
  }

  static @Nullable Constant insertElement(Constant vector, Constant element, Constant index) {
    Type type = vector.type();
    if (isBeyond(index, type)) {
      return type.poison();
    }
    if (vector.splatValue() == element) {
      return vector;
    }
    if (!(index instanceof IntConstant position)) {
      return null;
    }
    Constant[] lanes = Lanes.elements(vector);
    if (lanes == null) {
      return Expressions.allows(Opcode.INSERTELEMENT, vector, element, index)
          ? ConstantExpr.insertElement(vector, element, index)
          : null;
    }
    lanes[(int) position.longValue()] = element;
    return Constants.aggregate(type, lanes);
  }

  private static boolean isBeyond(Constant index, Type vector) {
    return index instanceof UndefConstant
        || (index instanceof IntConstant position
            && !vector.isScalable()
            && position.value().limitedValue(Integer.MAX_VALUE) >= vector.elementCount());
  }

  static @Nullable Constant shuffle(Constant first, Constant second, Constant mask) {
    Type scalar = first.type().scalarType();
    Type type = mask.type().withScalarType(scalar);
    boolean poisons = Feature.SHUFFLE_MASK_POISON.isIn(scalar.context().release());
    if (mask instanceof UndefConstant) {
      return poisons ? type.poison() : type.undef();
    }
    if (mask.isZero()) {
      boolean inserted =
          first.opcode() == Opcode.INSERTELEMENT && first.constantOperand(2).isZero();
      Constant common = inserted ? first.constantOperand(1) : first.splatValue();
      return Lanes.splat(type, common != null ? common : first.element(0));
    }
    Constant[] lanes = Lanes.elements(mask);
    long count = first.type().elementCount();
    for (int i = 0; lanes != null && i < lanes.length; i++) {
      Constant chosen = poisons ? scalar.poison() : scalar.undef();
      if (lanes[i] instanceof IntConstant lane) {
        long index = lane.longValue();
        chosen = index < count ? first.element(index) : second.element(index - count);
      }
      if (chosen == null) {
        return null;
      }
      lanes[i] = chosen;
    }
    return lanes == null ? null : Constants.aggregate(type, lanes);
  }

  static @Nullable Constant extractValue(Constant aggregate, int[] indices) {
    Constant member = aggregate;
    for (int i = 0; i < indices.length && member != null; i++) {
      member = member.element(Integer.toUnsignedLong(indices[i]));
    }
    return member;
  }

  static @Nullable Constant insertValue(
      Constant aggregate, Constant member, int[] indices, int level) {
    if (level == indices.length) {
      return member;
    }
    Constant[] elements = Lanes.elements(aggregate);
    if (elements == null) {
      return null;
    }
    Constant changed = insertValue(elements[indices[level]], member, indices, level + 1);
    if (changed == null) {
      return null;
    }
    elements[indices[level]] = changed;
    return Constants.aggregate(aggregate.type(), elements);
  }
}
