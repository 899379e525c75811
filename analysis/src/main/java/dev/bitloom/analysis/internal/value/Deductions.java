package dev.bitloom.analysis.internal.value;

import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Predicate;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.ir.internal.number.FloatClass;
import org.jspecify.annotations.Nullable;

/** Works back from a relation to what it says of one value that occurs in it. */
public final class Deductions {
  private static final int MAX_STEPS = 3;

  private Deductions() {}

  /** The bits of an integer or pointer, of this width, that follow from the relation. */
  static KnownBits bits(Relation relation, Value value, int width) {
    ApInt bound = number(relation.right(), width);
    KnownBits known = null;
    if (bound != null && !relation.predicate().isFloat() && mayMention(relation.left(), value)) {
      known = bitsOfSide(relation.predicate(), relation.left(), bound);
      known = bitsThrough(relation.left(), known, value, 0);
    }
    return known != null && known.width() == width ? known : KnownBits.unknown(width);
  }

  /** Whether the value is among those that a deduction from this side can work back to. */
  static boolean mayMention(Value side, Value value) {
    Value current = side;
    for (int step = 0; step < MAX_STEPS && current != value; step++) {
      boolean isBinary = current.opcode().isIntegerBinary();
      if (!isBinary && !current.opcode().isCast()) {
        return false;
      }
      current = isBinary && current.operand(1) == value ? value : current.operand(0);
    }
    return current == value;
  }

  private static @Nullable ApInt number(Value constant, int pointerWidth) {
    return constant.type().isPointer() && Constants.isZero(constant)
        ? ApInt.zero(pointerWidth)
        : Immediates.splatInt(constant);
  }

  private static KnownBits bitsOfSide(Predicate predicate, Value side, ApInt bound) {
    ApInt mask = side.opcode() == Opcode.AND ? Immediates.splatInt(side.operand(1)) : null;
    if (predicate == Predicate.NE
        && mask != null
        && mask.isPowerOfTwo()
        && bound.isSubsetOf(mask)) {
      return KnownBits.constant(bound.xor(mask));
    }
    return IntRange.satisfying(predicate, bound).knownBits();
  }

  private static @Nullable KnownBits bitsThrough(
      Value side, KnownBits known, Value value, int step) {
    if (side == value) {
      return known;
    }
    Opcode opcode = side.opcode();
    if (step == MAX_STEPS || !(opcode.isIntegerBinary() || opcode.isCast())) {
      return null;
    }
    KnownBits operand = operandBits(side, known);
    if (operand == null) {
      return null;
    }
    boolean symmetric = opcode == Opcode.AND || opcode == Opcode.OR;
    return symmetric && side.operand(1) == value
        ? operand
        : bitsThrough(side.operand(0), operand, value, step + 1);
  }

  /** What the known bits of a result say of its first operand. */
  private static @Nullable KnownBits operandBits(Value result, KnownBits known) {
    int width = known.width();
    ApInt other = result.operandCount() == 2 ? Immediates.splatInt(result.operand(1)) : null;
    int sourceWidth = result.operand(0).type().scalarBits();
    return switch (result.opcode()) {
      case AND -> known.only(other != null ? other : known.ones());
      case OR -> known.only(other != null ? other.not() : known.zeros());
      case XOR -> other == null ? null : known.xor(KnownBits.constant(other));
      case ADD ->
          other == null ? null : BitArithmetic.add(known, KnownBits.constant(other.negate()));
      case SHL -> other == null ? null : shiftedBack(known, other.limitedValue(width), false);
      case LSHR, ASHR -> other == null ? null : shiftedBack(known, other.limitedValue(width), true);
      case TRUNC ->
          result.hasFlags(Flags.NUW)
              ? known.zext(sourceWidth)
              : known.zext(sourceWidth).only(ApInt.lowBits(sourceWidth, width));
      case ZEXT, SEXT -> known.zext(sourceWidth);
      case PTRTOINT -> known;
      default -> null;
    };
  }

  private static KnownBits shiftedBack(KnownBits known, int amount, boolean left) {
    return left
        ? KnownBits.of(known.zeros().shl(amount), known.ones().shl(amount))
        : KnownBits.of(known.zeros().lshr(amount), known.ones().lshr(amount));
  }

  /** The range of an integer that follows from {@code side} lying in a range. */
  static IntRange range(Value side, IntRange known, Value value) {
    Value current = side;
    IntRange range = known;
    for (int step = 0; step < MAX_STEPS && current != value && range != null; step++) {
      range = exactOperandRange(current, range);
      current = range == null ? current : current.operand(0);
    }
    return current == value && range != null ? range : IntRange.full(value.type().scalarBits());
  }

  /**
   * Exactly the values of an operation's first operand that, flags aside, put the result in a
   * range; null if they are no range, or the operation is not one that can be undone so.
   */
  public static @Nullable IntRange exactOperandRange(Value operation, IntRange result) {
    Opcode opcode = operation.opcode();
    if (opcode == Opcode.ZEXT || opcode == Opcode.SEXT) {
      return beforeExtension(
          result, operation.operand(0).type().scalarBits(), opcode == Opcode.SEXT);
    }
    ApInt other = opcode.isIntegerBinary() ? Immediates.splatInt(operation.operand(1)) : null;
    if (other == null) {
      return null;
    }
    if (opcode == Opcode.ADD || (opcode == Opcode.XOR && other.isSignedMin())) {
      return result.plus(other.negate());
    }
    return opcode == Opcode.XOR && other.isAllOnes() ? result.not() : null;
  }

  /**
   * A range that holds an operation's first operand whenever the result is in one, and not poison.
   */
  static IntRange operandRange(Value operation, IntRange result) {
    int width = operation.operand(0).type().scalarBits();
    IntRange exact =
        result.isEmpty() ? IntRange.empty(width) : exactOperandRange(operation, result);
    if (exact != null) {
      return exact;
    }
    ApInt other = operation.operandCount() == 2 ? Constants.intValue(operation.operand(1)) : null;
    int shift = other == null ? width : other.limitedValue(width);
    return switch (operation.opcode()) {
      case LSHR, ASHR ->
          shift < width
              ? beforeShift(result, shift, operation.opcode() == Opcode.ASHR)
              : IntRange.full(width);
      case TRUNC ->
          operation.hasFlags(Flags.NUW)
              ? result.zext(width)
              : IntRange.closed(result.unsignedMin().zext(width), ApInt.allOnes(width));
      case AND, UDIV, UREM -> {
        // A masked value that is not zero has at least the mask's lowest bit.
        ApInt least = result.unsignedMin();
        ApInt lowest =
            operation.opcode() == Opcode.AND && other != null && !least.isZero()
                ? other.and(other.negate())
                : least;
        yield IntRange.closed(least.ult(lowest) ? lowest : least, ApInt.allOnes(width));
      }
      case OR ->
          other != null && operation.hasFlags(Flags.DISJOINT)
              ? result.plus(other.negate())
              : IntRange.closed(ApInt.zero(width), result.unsignedMax());
      default -> IntRange.full(width);
    };
  }

  /** A shift to the right extends the high bits, and says nothing of the low ones. */
  private static IntRange beforeShift(IntRange result, int amount, boolean signed) {
    int width = result.width();
    IntRange high = amount == 0 ? result : beforeExtension(result, width - amount, signed);
    if (high == null || high.isFull()) {
      return IntRange.full(width);
    }
    return high.isEmpty()
        ? IntRange.empty(width)
        : IntRange.closed(
            high.first().zext(width).shl(amount),
            high.last().zext(width).shl(amount).or(ApInt.lowBits(width, amount)));
  }

  private static @Nullable IntRange beforeExtension(IntRange result, int width, boolean signed) {
    IntRange all = IntRange.full(width);
    IntRange image = signed ? all.sext(result.width()) : all.zext(result.width());
    IntRange inside = image.exactIntersection(result);
    if (inside != null) {
      return inside.trunc(width);
    }
    IntRange outside = image.exactIntersection(result.inverse());
    return outside == null ? null : outside.trunc(width).inverse();
  }

  /** The classes that a float can be in, given the relation. */
  static int classes(Relation relation, Value value, Denormals inputs) {
    Value side = relation.left();
    int classes = FloatClass.ALL;
    if (Intrinsic.of(side) == Intrinsic.IS_FPCLASS
        && relation.predicate() == Predicate.EQ
        && side.operand(1) instanceof IntConstant mask
        && relation.right() instanceof IntConstant truth) {
      classes &= (int) (truth.isZero() ? ~mask.longValue() : mask.longValue());
      side = side.operand(0);
    } else if (relation.predicate().isFloat()) {
      classes = FloatCompares.classesWhere(relation, inputs);
    }
    if (side != value && Intrinsic.of(side) == Intrinsic.FABS) {
      classes = FloatClass.eitherSign(classes & ~FloatClass.NEGATIVE);
      side = side.operand(0);
    }
    return side == value ? classes : FloatClass.ALL;
  }
}
