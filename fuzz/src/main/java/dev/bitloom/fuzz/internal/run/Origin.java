package dev.bitloom.fuzz.internal.run;

import static java.util.Objects.requireNonNull;

import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Predicate;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * How a scalar came about in a run, back to the input.
 *
 * @param operation what computed it; null for a part of the input
 * @param setter for a part of the input, what gives it another value
 */
record Origin(
    Lane lane,
    @Nullable Instruction operation,
    @Nullable Origin[] operands,
    @Nullable BiConsumer<Overrides, ApInt> setter) {
  private static final int DEEPEST = 12;

  static Origin ofInput(Lane lane, BiConsumer<Overrides, ApInt> setter) {
    return new Origin(lane, null, new Origin[0], setter);
  }

  static Origin fixed(Lane lane) {
    return new Origin(lane, null, new Origin[0], null);
  }

  /** Changes an input so that this is likely to get another value, and says if it found a way. */
  boolean steer(ApInt wanted, Overrides input, SplittableRandom random) {
    return steer(wanted, input, random, DEEPEST);
  }

  private boolean steer(ApInt wanted, Overrides input, SplittableRandom random, int depth) {
    if (wanted.equals(lane.bits())) {
      return true;
    } else if (setter != null) {
      setter.accept(input, wanted);
      return true;
    } else if (operation == null || depth == 0 || Arrays.asList(operands).contains(null)) {
      return false;
    }
    int first = random.nextInt(operands.length);
    boolean found = false;
    for (int i = 0; i < operands.length; i++) {
      int index = (first + i) % operands.length;
      ApInt needed = needed(index, wanted, random);
      found |=
          needed != null
              && !needed.equals(bits(index))
              && requireNonNull(operands[index]).steer(needed, input, random, depth - 1);
      if (found && !needsAll(wanted)) {
        break;
      }
    }
    return found;
  }

  private ApInt bits(int operand) {
    return requireNonNull(operands[operand]).lane.bits();
  }

  private boolean needsAll(ApInt wanted) {
    Opcode opcode = requireNonNull(operation).opcode();
    return opcode == Opcode.SELECT
        || (wanted.width() == 1 && opcode == (wanted.isOne() ? Opcode.AND : Opcode.OR));
  }

  /** What one operand would have to be, with the others as they are; null if nothing helps. */
  private @Nullable ApInt needed(int index, ApInt wanted, SplittableRandom random) {
    Instruction made = requireNonNull(operation);
    ApInt own = bits(index);
    ApInt other = bits(Math.min(Math.abs(1 - index), operands.length - 1));
    return switch (made.opcode()) {
      case ICMP ->
          comparing(index, wanted.isOne() ? made.predicate() : made.predicate().inverse(), random);
      case SELECT -> choosing(index, wanted);
      case TRUNC ->
          own.andNot(ApInt.lowBits(own.width(), wanted.width())).or(wanted.zext(own.width()));
      case ZEXT, SEXT, PTRTOINT, INTTOPTR, BITCAST, FREEZE -> wanted.zext(own.width());
      case ADD -> wanted.sub(other);
      case SUB -> index == 0 ? wanted.add(other) : other.sub(wanted);
      case XOR -> wanted.xor(other);
      case AND -> wanted.width() == 1 ? wanted : own.andNot(other).or(wanted);
      case OR -> wanted.width() == 1 ? wanted : wanted.andNot(other).or(own.and(other).and(wanted));
      case SHL -> index == 0 ? wanted.lshr(other.limitedValue(own.width())) : null;
      case LSHR, ASHR -> index == 0 ? wanted.shl(other.limitedValue(own.width())) : null;
      case MUL ->
          other.isZero() ? null : wanted.sdiv(other).add(wanted.srem(other).isZero() ? 0 : 1);
      case UDIV, SDIV -> index == 0 ? wanted.mul(other) : null;
      case UREM, SREM -> index == 0 ? wanted : null;
      case GETELEMENTPTR -> index == 0 ? own.add(wanted.sub(lane.bits())) : null;
      default -> null;
    };
  }

  /** An arm that is right already is chosen; else the one that can change. */
  private @Nullable ApInt choosing(int index, ApInt wanted) {
    boolean isFirstFixed = requireNonNull(operation).operand(1) instanceof Constant;
    boolean isSecondFixed = operation.operand(2) instanceof Constant;
    int arm =
        bits(1).equals(wanted)
            ? 1
            : bits(2).equals(wanted)
                ? 2
                : isFirstFixed ? 2 : isSecondFixed || bits(0).isOne() ? 1 : 2;
    return index == 0 ? ApInt.of(1, 2 - arm) : index == arm ? wanted : null;
  }

  private ApInt comparing(int index, Predicate holding, SplittableRandom random) {
    Predicate predicate = index == 0 ? holding : holding.swapped();
    ApInt other = bits(1 - index);
    Origin own = requireNonNull(operands[index]);
    if (predicate == Predicate.NE && requireNonNull(operation).operand(0).type().isPointer()) {
      return ApInt.of(other.width(), World.roomyAddress(random));
    } else if (predicate == Predicate.NE
        && own.operation != null
        && own.operation.opcode() == Opcode.AND
        && own.operands[1] != null) {
      return other.xor(own.bits(1).and(own.bits(1).negate()));
    }
    return other.add(
        predicate.holdsWhenEqual() ? 0 : (predicate.outcomes() & Predicate.GREATER) != 0 ? 1 : -1);
  }

  /**
   * Changes an input so that this is likely to be no poison, and if a pointer to lie in an object.
   */
  boolean mend(Overrides input, SplittableRandom random) {
    Origin culprit = this;
    for (int depth = 0; depth < DEEPEST * DEEPEST; depth++) {
      Origin earlier =
          Arrays.stream(culprit.operands)
              .filter(operand -> operand != null && operand.lane.isPoison())
              .findFirst()
              .orElse(null);
      culprit = earlier != null ? earlier : culprit;
    }
    Instruction made = culprit.operation;
    if (made != null && !made.type().isPointer()) {
      boolean found = false;
      for (Origin operand : culprit.operands) {
        found |=
            operand != null
                && operand.lane.bits().activeBits() > 2
                && operand.steer(ApInt.of(operand.lane.width(), random.nextInt(3)), input, random);
      }
      return found;
    }
    return culprit.mendPointer(input, random, DEEPEST);
  }

  private boolean mendPointer(Overrides input, SplittableRandom random, int depth) {
    if (operation != null
        && operation.opcode() == Opcode.GETELEMENTPTR
        && operands[0] != null
        && operands[0].lane.object() != null) {
      for (int i = operands.length - 1; i > 0; i--) {
        Origin index = operands[i];
        if (index != null
            && !(operation.operand(i) instanceof Constant)
            && index.lane.bits().activeBits() > 1
            && index.steer(
                ApInt.of(
                    index.lane.width(),
                    random.nextInt(4)
                        * Long.BYTES
                        / (operation.sourceElementType().isInteger(Byte.SIZE) ? 1 : Long.BYTES)),
                input,
                random)) {
          return true;
        }
      }
    }
    boolean isStep =
        operation != null
            && (operation.opcode() == Opcode.GETELEMENTPTR || operation.opcode() == Opcode.BITCAST);
    return isStep && operands[0] != null && depth > 0
        ? operands[0].mendPointer(input, random, depth - 1)
        : steer(ApInt.of(lane.width(), World.roomyAddress(random)), input, random);
  }
}
