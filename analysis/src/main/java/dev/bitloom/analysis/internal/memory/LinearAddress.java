package dev.bitloom.analysis.internal.memory;

import dev.bitloom.ir.DataLayout;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.StructType;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Value;
import java.util.ArrayList;
import java.util.List;

/** A pointer as a base plus a constant plus multiples of integers, all modulo the index width. */
final class LinearAddress {
  /** An integer that is brought to the index width by a cast, or by none. */
  static final class Term {
    final Value value;
    final Opcode cast;
    long scale;

    Term(Value value, Opcode cast, long scale) {
      this.value = value;
      this.cast = cast;
      this.scale = scale;
    }
  }

  private static final int MOST_STEPS = 8;
  private static final int MOST_DEPTH = 4;

  final Value base;
  final int width;
  long offset;
  final List<Term> terms = new ArrayList<>(2);

  /** Whether the sum is also right without the modulus. */
  boolean neverWraps = true;

  LinearAddress(Value pointer, DataLayout layout) {
    width = layout.indexBits(pointer.type().addressSpace());
    Value at = pointer;
    for (int i = 0; i < MOST_STEPS && width <= Long.SIZE; i++) {
      if (at.opcode() == Opcode.GETELEMENTPTR
          && !at.sourceElementType().isScalable()
          && at.type().isPointer()) {
        addSteps(at, layout);
      } else if (at.opcode() != Opcode.BITCAST || !at.operand(0).type().isPointer()) {
        break;
      }
      at = at.operand(0);
    }
    base = at;
  }

  private void addSteps(Value gep, DataLayout layout) {
    neverWraps &= gep.hasFlags(Flags.INBOUNDS);
    Type type = gep.sourceElementType();
    for (int i = 1; i < gep.operandCount(); i++) {
      Value index = gep.operand(i);
      if (i > 1 && type instanceof StructType struct) {
        int field = (int) ((IntConstant) index).longValue();
        offset += layout.fieldOffset(struct, field);
        type = struct.field(field);
        continue;
      }
      long stride = i == 1 ? layout.allocSize(type) : layout.elementStride(type);
      type = i == 1 ? type : type.part(0);
      int bits = index.type().scalarBits();
      add(
          index,
          bits == width ? Opcode.NONE : bits < width ? Opcode.SEXT : Opcode.TRUNC,
          stride,
          MOST_DEPTH);
    }
  }

  private void add(Value value, Opcode cast, long scale, int depth) {
    if (value instanceof IntConstant constant) {
      neverWraps &= cast != Opcode.TRUNC;
      offset += scale * widened(constant, cast);
    } else if (depth == 0
        || cast == Opcode.TRUNC
        || !(value instanceof Instruction step)
        || !addParts(step, cast, scale, depth - 1)) {
      neverWraps &= cast != Opcode.TRUNC;
      terms.add(new Term(value, cast, scale));
    }
  }

  private static long widened(IntConstant constant, Opcode cast) {
    return cast == Opcode.ZEXT
        ? constant.value().zext(Long.SIZE).longValue()
        : constant.value().sext(Long.SIZE).longValue();
  }

  /** An extension goes through an operation only if that does not wrap in its sense. */
  private boolean addParts(Instruction step, Opcode cast, long scale, int depth) {
    Opcode opcode = step.opcode();
    if (opcode == Opcode.ZEXT || (opcode == Opcode.SEXT && cast != Opcode.ZEXT)) {
      add(
          step.operand(0),
          opcode == Opcode.ZEXT && !(step.hasFlags(Flags.NNEG) && cast != Opcode.ZEXT)
              ? Opcode.ZEXT
              : Opcode.SEXT,
          scale,
          depth);
      return true;
    }
    boolean isDisjoint = opcode == Opcode.OR && step.hasFlags(Flags.DISJOINT);
    boolean isExact =
        isDisjoint
            || (opcode.isIntegerBinary()
                && step.hasFlags(cast == Opcode.ZEXT ? Flags.NUW : Flags.NSW));
    if (!isExact && cast != Opcode.NONE) {
      return false;
    }
    if (isDisjoint || opcode == Opcode.ADD || opcode == Opcode.SUB) {
      add(step.operand(0), cast, scale, depth);
      add(step.operand(1), cast, opcode == Opcode.SUB ? -scale : scale, depth);
    } else if (opcode == Opcode.MUL && step.operand(1) instanceof IntConstant factor) {
      add(step.operand(0), cast, scale * widened(factor, cast), depth);
    } else if (opcode == Opcode.SHL
        && step.operand(1) instanceof IntConstant amount
        && amount.value().limitedValue(Long.SIZE) < step.type().scalarBits() - 1) {
      add(step.operand(0), cast, scale << amount.longValue(), depth);
    } else {
      return false;
    }
    neverWraps &=
        isExact
            && Math.abs(scale) < 1L << 30
            && (!(step.operand(1) instanceof IntConstant c)
                || c.value().significantBits() <= (opcode == Opcode.SHL ? 5 : 30));
    return true;
  }

  /** A number as the index width has it, with its sign. */
  long wrapped(long number) {
    int spare = Math.max(0, Long.SIZE - width);
    return number << spare >> spare;
  }
}
