package dev.bitloom.passes.internal.combine.pointer;

import static dev.bitloom.ir.Opcode.GETELEMENTPTR;

import dev.bitloom.analysis.internal.value.GepSteps;
import dev.bitloom.analysis.internal.value.Pointers;
import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.DataLayout;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.UndefConstant;
import dev.bitloom.ir.Value;
import dev.bitloom.passes.internal.combine.Combiner;
import dev.bitloom.passes.internal.combine.Match;
import org.jspecify.annotations.Nullable;

/** Shortens getelementptrs and chains of them. */
public final class GepFolds {
  private GepFolds() {}

  public static @Nullable Value undefined(Combiner combiner, Instruction gep) {
    for (int i = 0; i < gep.operandCount(); i++) {
      if (Constants.isPoison(gep.operand(i))) {
        return gep.type().poison();
      }
    }
    return gep.operand(0) instanceof UndefConstant ? gep.type().undef() : null;
  }

  /** Every step is zero, undefined or over something without size. */
  public static @Nullable Value goesNowhere(Combiner combiner, Instruction gep) {
    if (gep.type() != gep.operand(0).type()) {
      return null;
    }
    ApInt offset = Pointers.constantOffset(gep, combiner.layout());
    boolean stays =
        offset != null
            ? offset.isZero()
            : GepSteps.isZero(gep)
                || (gep.operandCount() == 2
                    && (gep.operand(1) instanceof UndefConstant
                        || Pointers.fixedSize(gep.sourceElementType(), combiner.layout()) == 0));
    return stays ? gep.operand(0) : null;
  }

  /** {@code p + (q - p) / size * size} is {@code q}, if both point into the same object. */
  public static @Nullable Value byDistance(Combiner combiner, Instruction gep) {
    Value distance = gep.operandCount() == 2 ? unscaled(gep, combiner.layout()) : null;
    if (distance == null
        || distance.opcode() != Opcode.SUB
        || !isAddress(distance.operand(0))
        || !isAddress(distance.operand(1))) {
      return null;
    }
    Value base = gep.operand(0);
    Value target = distance.operand(0).operand(0);
    boolean reaches =
        distance.operand(1).operand(0) == base
            && target.type() == gep.type()
            && distance.type().scalarBits()
                == combiner.layout().pointerBits(base.type().addressSpace())
            && Pointers.underlyingObject(target) == Pointers.underlyingObject(base);
    return reaches ? target : null;
  }

  private static boolean isAddress(Value value) {
    return value.opcode() == Opcode.PTRTOINT || value.opcode() == Opcode.PTRTOADDR;
  }

  /** The number of bytes that a one-index getelementptr moves, if some value holds it already. */
  private static @Nullable Value unscaled(Value gep, DataLayout layout) {
    Value index = gep.operand(1);
    long size = Pointers.fixedSize(gep.sourceElementType(), layout);
    if (size == 1) {
      return index;
    }
    ApInt divisor = index.hasFlags(Flags.EXACT) ? Constants.intValue(index.operand(1)) : null;
    if (divisor == null
        || divisor.activeBits() > 6 * Byte.SIZE
        || divisor.isNegative()
        || index.type().scalarBits() != layout.indexBits(gep.type().addressSpace())) {
      return null;
    }
    long factor =
        index.opcode().isShift()
            ? 1L << Math.min(divisor.longValue(), Long.SIZE - 2)
            : divisor.longValue();
    return factor == size ? index.operand(0) : null;
  }

  /** An index that is an exact number of bytes over the element size steps by those bytes. */
  public static @Nullable Value unscale(Combiner combiner, Instruction gep) {
    Value bytes =
        gep.operandCount() == 2 && !gep.context().hasTypedPointers()
            ? unscaled(gep, combiner.layout())
            : null;
    if (bytes == null || bytes == gep.operand(1)) {
      return null;
    }
    Opcode division = gep.operand(1).opcode();
    boolean keepsSign = division == Opcode.ASHR || division == Opcode.SDIV;
    return combiner
        .build()
        .gep(
            gep.context().intType(8),
            keepsSign ? gep.flags() & ~Flags.NUW : Flags.NONE,
            gep.operand(0),
            bytes);
  }

  /** Constant indices into sequences have the index type, so that equal addresses look equal. */
  public static @Nullable Value canonicalIndices(Combiner combiner, Instruction gep) {
    int width = combiner.layout().indexBits(gep.type().addressSpace());
    Value[] operands = null;
    for (int i = 1; i < gep.operandCount(); i++) {
      if (gep.operand(i) instanceof IntConstant index
          && index.value().width() != width
          && Match.mayVary(gep, i)) {
        operands = operands == null ? gep.operands() : operands;
        operands[i] = combiner.build().resize(index, gep.context().intType(width), true);
      }
    }
    return operands == null
        ? null
        : combiner.build().gep(gep.sourceElementType(), gep.flags(), operands);
  }

  /** What two steps promise together. Signed steps that each fit may not fit when summed. */
  private static int mergedFlags(Value inner, Value outer) {
    int both = inner.flags() & outer.flags();
    return (both & Flags.INBOUNDS) != 0 ? both : both & ~Flags.NUSW;
  }

  public static @Nullable Value mergeConstantOffsets(Combiner combiner, Instruction gep) {
    Value inner = gep.operand(0);
    if (inner.opcode() != GETELEMENTPTR
        || gep.context().hasTypedPointers()
        || gep.type() != inner.operand(0).type()) {
      return null;
    }
    ApInt first = Pointers.constantOffset(inner, combiner.layout());
    ApInt second = first == null ? null : Pointers.constantOffset(gep, combiner.layout());
    if (first == null || second == null) {
      return null;
    }
    Value bytes = IntConstant.of(gep.context(), first.add(second));
    return combiner.build().offsetBy(inner.operand(0), bytes, mergedFlags(inner, gep));
  }

  /** A constant step from the start of an alloca that stays inside it is in bounds. */
  public static @Nullable Value withinObject(Combiner combiner, Instruction gep) {
    if (gep.hasFlags(Flags.INBOUNDS)
        || gep.operand(0).opcode() != Opcode.ALLOCA
        || gep.operandCount() != 2) {
      return null;
    }
    ApInt offset = Pointers.constantOffset(gep, combiner.layout());
    long size = Pointers.objectSize(gep.operand(0), combiner.layout());
    ApInt index = Constants.intValue(gep.operand(1));
    if (offset == null
        || index == null
        || index.activeBits() > 16
        || offset.activeBits() > 30
        || offset.isNegative()
        || index.longValue() > size
        || offset.longValue() > size
        || offset.longValue() < index.longValue()) {
      return null;
    }
    gep.setFlags(gep.flags() | Flags.INBOUNDS);
    return gep;
  }

  /** A constant that is added to the index joins the constant step before it. */
  public static @Nullable Value absorbOffset(Combiner combiner, Instruction gep) {
    Value inner = gep.operand(0);
    Value sum = gep.operand(gep.operandCount() - 1);
    if (gep.operandCount() != 2
        || inner.opcode() != GETELEMENTPTR
        || gep.context().hasTypedPointers()
        || gep.type().isVector()
        || !(sum.opcode() == Opcode.ADD || sum.hasFlags(Flags.DISJOINT))
        || !(sum.operand(1) instanceof IntConstant addend)) {
      return null;
    }
    ApInt offset = Pointers.constantOffset(inner, combiner.layout());
    long stride = Pointers.fixedSize(gep.sourceElementType(), combiner.layout());
    // A narrow index is extended after the addition, which therefore must not wrap.
    if (offset == null
        || stride < 0
        || (offset.width() > sum.type().scalarBits()
            && sum.opcode() == Opcode.ADD
            && !sum.hasFlags(Flags.NSW))) {
      return null;
    }
    ApInt bytes =
        offset.add(
            ApInt.of(offset.width(), addend.value().toSigned())
                .mul(ApInt.of(offset.width(), stride)));
    if (!bytes.isZero() && !(inner.hasOneUse() && sum.hasOneUse())) {
      return null;
    }
    Value base =
        bytes.isZero()
            ? inner.operand(0)
            : combiner
                .build()
                .offsetBy(inner.operand(0), IntConstant.of(gep.context(), bytes), Flags.NONE);
    return combiner.build().gep(gep.sourceElementType(), Flags.NONE, base, sum.operand(0));
  }

  /** A constant step from one of two constant addresses is one of two constant addresses. */
  public static @Nullable Value ofConstantSelect(Combiner combiner, Instruction gep) {
    Value select = gep.operand(0);
    if (select.opcode() != Opcode.SELECT
        || select.type().isVector()
        || !GepSteps.hasConstantIndices(gep)
        || !(select.operand(1) instanceof Constant)
        || !(select.operand(2) instanceof Constant)) {
      return null;
    }
    Value[] operands = gep.operands();
    operands[0] = select.operand(1);
    Value ifTrue = combiner.simplified(gep, operands, gep);
    operands[0] = select.operand(2);
    Value ifFalse = combiner.simplified(gep, operands, gep);
    return ifTrue == null || ifFalse == null
        ? null
        : combiner.build().select(select.operand(0), ifTrue, ifFalse);
  }
}
