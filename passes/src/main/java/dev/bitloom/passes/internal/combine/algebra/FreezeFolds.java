package dev.bitloom.passes.internal.combine.algebra;

import dev.bitloom.analysis.internal.value.Immediates;
import dev.bitloom.analysis.internal.value.Poison;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.LocalValue;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.UndefConstant;
import dev.bitloom.ir.Use;
import dev.bitloom.ir.Value;
import dev.bitloom.passes.internal.combine.Combiner;
import dev.bitloom.passes.internal.combine.Match;
import dev.bitloom.passes.internal.edit.Merging;
import org.jspecify.annotations.Nullable;

/** Removes freezes of defined values, and moves the others to where poison enters. */
public final class FreezeFolds {
  private static final int MAX_USERS = 16;

  private FreezeFolds() {}

  public static @Nullable Value ofDefined(Combiner combiner, Instruction freeze) {
    return combiner.facts().isNotUndefOrPoison(freeze.operand(0), freeze)
        ? freeze.operand(0)
        : null;
  }

  /** Any fixed value will do. One that decides an {@code or} or keeps a splat helps the most. */
  public static @Nullable Value ofUndefined(Combiner combiner, Instruction freeze) {
    Type type = freeze.type();
    if (!(freeze.operand(0) instanceof Constant constant)
        || !Immediates.hasUndefinedPart(constant)
        || !Immediates.isImmediate(constant)
        || !(type.scalarBits() > 0 || type.isPointerOrPointerVector())) {
      return null;
    }
    if (constant instanceof UndefConstant) {
      return freeze.hasOneUse() && freeze.users().get(0).opcode() == Opcode.OR
          ? Constants.integer(type, -1)
          : type.zero();
    }
    Constant filler = type.scalarType().zero();
    for (int i = 0; i < constant.operandCount(); i++) {
      filler =
          constant.constantOperand(i) instanceof UndefConstant
              ? filler
              : constant.constantOperand(i);
    }
    Constant[] lanes = new Constant[constant.operandCount()];
    for (int i = 0; i < lanes.length; i++) {
      lanes[i] =
          constant.constantOperand(i) instanceof UndefConstant
              ? filler
              : constant.constantOperand(i);
    }
    return Constants.vector(lanes);
  }

  /** An operation that only passes poison on needs just its one doubtful operand frozen. */
  public static @Nullable Value intoOperand(Combiner combiner, Instruction freeze) {
    if (!(freeze.operand(0) instanceof Instruction operation)
        || !operation.hasOneUse()
        || !Match.isPure(operation)
        || Poison.canCreate(operation, false)) {
      return null;
    }
    Value doubtful = null;
    int count = operation instanceof Call call ? call.argumentCount() : operation.operandCount();
    for (int i = 0; i < count; i++) {
      Value operand = operation.operand(i);
      if (operand != doubtful && !combiner.facts().isNotUndefOrPoison(operand, operation)) {
        if (doubtful != null || !Match.mayVary(operation, i)) {
          return null;
        }
        doubtful = operand;
      }
    }
    Merging.dropPoisonSources(operation);
    Value frozen = doubtful == null ? null : combiner.build().before(operation).freeze(doubtful);
    for (int i = 0; frozen != null && i < count; i++) {
      if (operation.operand(i) == doubtful) {
        combiner.setOperand(operation, i, frozen);
      }
    }
    return operation;
  }

  /**
   * The frozen value refines the original, so whatever comes later may use it and share what is
   * known.
   */
  public static @Nullable Value forLaterUsers(Combiner combiner, Instruction freeze) {
    if (!(freeze.operand(0) instanceof LocalValue original)
        || original.hasOneUse()
        || original.useCount() > MAX_USERS) {
      return null;
    }
    boolean changed = false;
    for (Use use = original.firstUse(), next; use != null; use = next) {
      next = use.next();
      Instruction user = use.user();
      boolean needsOriginal = user instanceof Call && !Match.isPure(user);
      if (user != freeze
          && !needsOriginal
          && combiner.context().dominators().dominatesUse(freeze, user, use.index())) {
        combiner.setOperand(user, use.index(), freeze);
        changed = true;
      }
    }
    return changed ? freeze : null;
  }
}
