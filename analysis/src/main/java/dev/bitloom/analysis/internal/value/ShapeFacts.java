package dev.bitloom.analysis.internal.value;

import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Phi;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.Feature;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Facts about an integer's bits that fix none of them: sign bits, single bits, disjoint bits. */
final class ShapeFacts {
  private final ValueFacts facts;

  ShapeFacts(ValueFacts facts) {
    this.facts = facts;
  }

  int signBits(Value value, @Nullable Instruction context, int depth) {
    int width = value.type().scalarBits();
    if (value instanceof Constant && value.opcode() == Opcode.NONE) {
      return signBitsOf(facts.ranges.of(value, null, 0));
    }
    int found = depth < ValueFacts.MAX_DEPTH ? ofOperation(value, width, context, depth + 1) : 1;
    if (found > 1 && depth > 0) {
      return found;
    }
    IntRange promised = Promises.range(value);
    found = promised == null ? found : Math.max(found, signBitsOf(promised));
    return found == width
        ? found
        : Math.max(found, facts.bits.of(value, context, depth).minSignBits());
  }

  private static int signBitsOf(IntRange range) {
    return Math.min(range.signedMin().signBits(), range.signedMax().signBits());
  }

  private int ofOperation(Value value, int width, @Nullable Instruction context, int depth) {
    Opcode opcode = value.opcode();
    if (opcode.isIntegerBinary()) {
      return Math.max(1, Math.min(width, ofBinary(value, width, context, depth)));
    }
    return switch (opcode) {
      case SEXT, TRUNC -> {
        Value source = value.operand(0);
        yield Math.max(1, signBits(source, context, depth) + width - source.type().scalarBits());
      }
      case BITCAST -> {
        Value source = value.operand(0);
        int wide = source.type().isIntOrIntVector() ? source.type().scalarBits() : 0;
        yield wide > 0 && wide % width == 0 && signBits(source, context, depth) == wide ? width : 1;
      }
      case SELECT -> least(List.of(value.operand(1), value.operand(2)), context, depth);
      case PHI ->
          value.operandCount() > 4 || depth >= ValueFacts.MAX_DEPTH - 1
              ? 1
              : least(List.of(value.operands()), null, ValueFacts.MAX_DEPTH - 1);
      case EXTRACTELEMENT, INSERTELEMENT, SHUFFLEVECTOR ->
          least(LaneSources.of(value), context, depth);
      case CALL ->
          switch (Intrinsic.of(value)) {
            case SMIN, SMAX, UMIN, UMAX ->
                Math.max(
                    least(List.of(value.operand(0), value.operand(1)), context, depth),
                    signBitsOf(facts.ranges.of(value, context, 2)));
            case SCMP, UCMP -> width - 1;
            default -> 1;
          };
      default -> 1;
    };
  }

  private int ofBinary(Value value, int width, @Nullable Instruction context, int depth) {
    Value right = value.operand(1);
    ApInt constant = Constants.intValue(right);
    int left = signBits(value.operand(0), context, depth);
    return switch (value.opcode()) {
      case AND, OR, XOR -> left == 1 ? 1 : Math.min(left, signBits(right, context, depth));
      case ADD, SUB -> {
        int least = left == 1 ? 1 : Math.min(left, signBits(right, context, depth));
        yield least == 1 ? 1 : Math.max(least - 1, signBitsOf(facts.ranges.of(value, context, 1)));
      }
      case MUL -> left == 1 ? 1 : left + signBits(right, context, depth) - width - 1;
      case SHL -> constant == null ? 1 : left - constant.limitedValue(width);
      case ASHR -> left + (constant == null ? 0 : constant.limitedValue(width));
      case SDIV -> constant != null && constant.isPositive() ? left + constant.log2() : left - 1;
      case SREM ->
          Math.max(
              left,
              constant != null && constant.isPositive()
                  ? constant.add(-1).signBits()
                  : signBits(right, context, depth));
      default -> 1;
    };
  }

  private int least(List<Value> values, @Nullable Instruction context, int depth) {
    int least = Integer.MAX_VALUE;
    for (int i = 0; i < values.size() && least > 1; i++) {
      least = Math.min(least, signBits(values.get(i), context, depth));
    }
    return values.isEmpty() ? 1 : least;
  }

  boolean isPowerOfTwo(Value value, boolean orZero, @Nullable Instruction context, int depth) {
    if (value instanceof Constant constant && value.opcode() == Opcode.NONE) {
      return isConstantPowerOfTwo(constant, orZero);
    }
    if (depth < ValueFacts.MAX_DEPTH && isSingleBit(value, orZero, context, depth + 1)) {
      return true;
    }
    for (Relation relation : facts.conditions.about(value, context)) {
      Value side = relation.left();
      if (Intrinsic.of(side) == Intrinsic.CTPOP
          && side.operand(0) == value
          && relation.right() instanceof IntConstant bound) {
        IntRange counts = IntRange.satisfying(relation.predicate(), bound.value());
        if (counts.unsignedMax().activeBits() <= 1 && (orZero || !counts.unsignedMin().isZero())) {
          return true;
        }
      }
    }
    KnownBits known = facts.bits.of(value, context, depth);
    return known.maxPopCount() <= 1 && (orZero || known.isNonZero());
  }

  private static boolean isConstantPowerOfTwo(Constant constant, boolean orZero) {
    ApInt common = Constants.intValue(constant);
    if (common != null || constant.type().isScalable() || !constant.type().isVector()) {
      return common != null && (common.isPowerOfTwo() || (orZero && common.isZero()));
    }
    boolean all = constant.type().elementCount() <= 256;
    for (int i = 0; all && i < constant.type().elementCount(); i++) {
      Constant lane = constant.element(i);
      all = lane != null && (lane.isPoison() || isConstantPowerOfTwo(lane, orZero));
    }
    return all;
  }

  private boolean isSingleBit(
      Value value, boolean orZero, @Nullable Instruction context, int depth) {
    boolean keepsBit = orZero || value.flags() != Flags.NONE;
    return switch (value.opcode()) {
      case ZEXT -> isPowerOfTwo(value.operand(0), orZero, context, depth);
      case TRUNC -> keepsBit && isPowerOfTwo(value.operand(0), orZero, context, depth);
      case SHL, LSHR -> {
        ApInt start = Constants.intValue(value.operand(0));
        boolean fromFarEnd =
            start != null && (value.opcode() == Opcode.SHL ? start.isOne() : start.isSignedMin());
        yield fromFarEnd || (keepsBit && isPowerOfTwo(value.operand(0), orZero, context, depth));
      }
      case UDIV ->
          value.hasFlags(Flags.EXACT) && isPowerOfTwo(value.operand(0), orZero, context, depth);
      case MUL -> keepsBit && areBothPowers(value, 0, orZero, context, depth);
      case AND -> isIsolatedBit(value, orZero, context, depth);
      case SELECT -> areBothPowers(value, 1, orZero, context, depth);
      case PHI -> isPowerPhi((Phi) value, orZero, depth);
      case CALL ->
          switch (Intrinsic.of(value)) {
            case UMIN, UMAX, SMIN, SMAX -> areBothPowers(value, 0, orZero, context, depth);
            case BSWAP, BITREVERSE -> isPowerOfTwo(value.operand(0), orZero, context, depth);
            case FSHL, FSHR ->
                value.operand(0) == value.operand(1)
                    && isPowerOfTwo(value.operand(0), orZero, context, depth);
            case VSCALE ->
                facts.function.hasAttribute(AttributeKind.VSCALE_RANGE)
                    && Feature.VSCALE_POWER_OF_TWO.isIn(value.context().release());
            default -> false;
          };
      default -> false;
    };
  }

  private boolean areBothPowers(
      Value value, int first, boolean orZero, @Nullable Instruction context, int depth) {
    return isPowerOfTwo(value.operand(first + 1), orZero, context, depth)
        && isPowerOfTwo(value.operand(first), orZero, context, depth);
  }

  private boolean isIsolatedBit(
      Value and, boolean orZero, @Nullable Instruction context, int depth) {
    for (int i = 0; i < 2; i++) {
      Value x = and.operand(i);
      Value other = and.operand(1 - i);
      if (other.opcode() == Opcode.SUB
          && Constants.isZero(other.operand(0))
          && other.operand(1) == x) {
        return orZero || facts.nonZero.of(x, context, depth);
      }
      if (orZero && isPowerOfTwo(x, true, context, depth)) {
        return true;
      }
    }
    return false;
  }

  private boolean isPowerPhi(Phi phi, boolean orZero, int depth) {
    if (phi.operandCount() > ValueFacts.MAX_PHI_ENTRIES || depth >= ValueFacts.MAX_DEPTH) {
      return false;
    }
    int glance = ValueFacts.depthOfEntries(depth);
    Recurrence loop = Recurrence.of(phi);
    if (loop != null) {
      Opcode opcode = loop.update().opcode();
      boolean scales = opcode == Opcode.MUL || opcode == Opcode.UDIV;
      return (orZero || loop.update().flags() != Flags.NONE)
          && (opcode == Opcode.SHL
              || opcode == Opcode.LSHR
              || (scales && isPowerOfTwo(loop.step(), false, null, glance)))
          && isPowerOfTwo(loop.start(), orZero, null, glance);
    }
    for (int i = 0; i < phi.operandCount(); i++) {
      if (phi.operand(i) != phi
          && !isPowerOfTwo(phi.operand(i), orZero, phi.incomingBlock(i).last(), glance)) {
        return false;
      }
    }
    return true;
  }

  boolean haveNoCommonBits(Value a, Value b, @Nullable Instruction context) {
    if (isMaskedOff(a, b) || isMaskedOff(b, a)) {
      return true;
    }
    KnownBits right = facts.bits.of(b, context, 0);
    return right.isUnknown()
        ? Constants.isZero(a)
        : right.unsignedMax().isSubsetOf(facts.bits.of(a, context, 0).zeros());
  }

  /** Whether {@code a} lies within {@code ~m} and {@code b} within {@code m}, for some mask. */
  private boolean isMaskedOff(Value a, Value b) {
    for (int i = a.opcode() == Opcode.AND ? 0 : 2; i < 3; i++) {
      Value mask = Logic.notOperand(i < 2 ? a.operand(i) : a);
      if (mask != null && isWithin(b, mask) && facts.isNotUndef(mask, null)) {
        return true;
      }
    }
    return false;
  }

  private static boolean isWithin(Value value, Value mask) {
    return value == mask
        || (value.opcode() == Opcode.AND && (value.operand(0) == mask || value.operand(1) == mask));
  }
}
