package dev.bitloom.analysis.internal.value;

import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.FloatFormat;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Phi;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.ir.internal.number.SoftFloat;
import org.jspecify.annotations.Nullable;

/** The ranges of integers. */
final class RangeFacts {
  private static final int MAX_DEPTH = 4;
  private static final int MAX_LANES = 256;

  private final ValueFacts facts;

  RangeFacts(ValueFacts facts) {
    this.facts = facts;
  }

  /** Narrows a range by known bits, to one that does not wrap in the given order if both do. */
  static IntRange within(IntRange range, KnownBits known, boolean signed) {
    if (known.isUnknown() && !range.isEmpty()) {
      return range;
    }
    IntRange bounds = IntRange.of(known, signed);
    IntRange exact = range.exactIntersection(bounds);
    return exact == null || exact.isEmpty() ? bounds : exact;
  }

  IntRange of(Value value, @Nullable Instruction context, int depth) {
    ApInt constant = Constants.intValue(value);
    if (constant != null) {
      return IntRange.of(constant);
    }
    if (facts.cache.get(FactCache.RANGE, value, context, depth) instanceof IntRange range) {
      return range;
    }
    int mark = facts.cache.mark();
    IntRange range = search(value, context, depth);
    return facts.cache.put(FactCache.RANGE, value, context, depth, mark, range);
  }

  private IntRange search(Value value, @Nullable Instruction context, int depth) {
    IntRange range = depth < MAX_DEPTH ? ofOperation(value, context, depth + 1) : full(value);
    IntRange promised = Promises.range(value);
    range = promised == null ? range : range.intersection(promised);
    for (Relation relation : facts.conditions.about(value, context)) {
      range = range.intersection(deduce(relation.about(value), value, depth));
    }
    return range.isEmpty() ? full(value) : range;
  }

  private IntRange deduce(Relation relation, Value value, int depth) {
    if (!relation.left().type().isIntOrIntVector()
        || !Deductions.mayMention(relation.left(), value)) {
      return full(value);
    }
    IntRange other = of(relation.right(), null, Math.max(depth + 1, MAX_DEPTH - 1));
    return Deductions.range(
        relation.left(), IntRange.allowedBy(relation.predicate(), other), value);
  }

  private IntRange ofOperation(Value value, @Nullable Instruction context, int depth) {
    Opcode opcode = value.opcode();
    int width = value.type().scalarBits();
    if (opcode.isIntegerBinary()) {
      IntRange left = of(value.operand(0), context, depth);
      Value right = value.operand(1);
      return left.isFull() && spreadsAnyValue(opcode, value.flags(), right)
          ? left
          : RangeArithmetic.binary(opcode, value.flags(), left, of(right, context, depth));
    }
    return switch (opcode) {
      case ZEXT -> of(value.operand(0), context, depth).zext(width);
      case SEXT -> of(value.operand(0), context, depth).sext(width);
      case TRUNC -> of(value.operand(0), context, depth).trunc(width);
      case SELECT -> ofArm(value, true, context, depth).union(ofArm(value, false, context, depth));
      case PHI -> ofPhi((Phi) value, depth);
      case CALL -> ofCall((Call) value, context, depth);
      case FPTOSI, FPTOUI -> ofConversion(value);
      case NONE -> value instanceof Constant constant ? ofLanes(constant) : full(value);
      default -> full(value);
    };
  }

  /** Whether, if the left operand can be anything, the right one is not worth following. */
  private static boolean spreadsAnyValue(Opcode opcode, int flags, Value right) {
    return flags == Flags.NONE
        && (BitArithmetic.needsBoth(opcode, flags)
            || (opcode == Opcode.MUL && !(right instanceof Constant)));
  }

  private IntRange ofArm(Value select, boolean truth, @Nullable Instruction context, int depth) {
    Value arm = select.operand(truth ? 1 : 2);
    IntRange range = of(arm, context, depth);
    if (arm instanceof Constant
        || !select.operand(0).type().hasShapeOf(arm.type())
        || select.operand(0).opcode() == Opcode.FCMP) {
      return range;
    }
    IntRange refined = range;
    for (Relation relation : Conditions.from(select.operand(0), truth)) {
      refined = refined.intersection(deduce(relation.about(arm), arm, depth));
    }
    return refined.equals(range) || facts.isNotUndef(arm, null) ? refined : range;
  }

  private IntRange ofPhi(Phi phi, int depth) {
    if (phi.operandCount() > ValueFacts.MAX_PHI_ENTRIES || depth > 2) {
      return full(phi);
    }
    IntRange range = IntRange.empty(phi.type().scalarBits());
    for (int i = 0; i < phi.operandCount() && !range.isFull(); i++) {
      Value entry = phi.operand(i);
      IntRange incoming = of(entry, phi.incomingBlock(i).last(), MAX_DEPTH - 1);
      Relation edge = entry instanceof Constant ? null : Conditions.onEdge(phi, i);
      range =
          range.union(
              edge == null
                  ? incoming
                  : incoming.intersection(deduce(edge.about(entry), entry, MAX_DEPTH)));
    }
    return range;
  }

  private IntRange ofCall(Call call, @Nullable Instruction context, int depth) {
    int width = call.type().scalarBits();
    if (Intrinsic.of(call) == Intrinsic.VSCALE) {
      return vscale(width);
    }
    if (!IntrinsicBits.covers(Intrinsic.of(call))) {
      return full(call);
    }
    IntRange first = of(call.argument(0), context, depth);
    IntRange second = call.argumentCount() > 1 ? of(call.argument(1), context, depth) : first;
    return IntrinsicBits.range(Intrinsic.of(call), width, first, second);
  }

  /** A vscale that does not fit its type is poison. */
  private IntRange vscale(int width) {
    long packed = facts.function.attributes().function().number(AttributeKind.VSCALE_RANGE);
    ApInt least = ApInt.of(64, Math.max(packed >>> 32, 1));
    ApInt most = ApInt.of(64, packed & 0xFFFF_FFFFL);
    if (least.activeBits() > width) {
      return IntRange.full(width);
    }
    boolean bounded = most.uge(least) && most.activeBits() <= width;
    return IntRange.closed(least.zext(width), bounded ? most.zext(width) : ApInt.allOnes(width));
  }

  private static IntRange ofConversion(Value conversion) {
    FloatFormat format = conversion.operand(0).type().floatFormat();
    int width = conversion.type().scalarBits();
    boolean signed = conversion.opcode() == Opcode.FPTOSI;
    ApInt largest =
        format == FloatFormat.HALF ? SoftFloat.largest(format).toInteger(width, signed) : null;
    return largest == null
        ? IntRange.full(width)
        : IntRange.closed(signed ? largest.negate() : ApInt.zero(width), largest);
  }

  private static IntRange ofLanes(Constant vector) {
    IntRange range = IntRange.empty(vector.type().scalarBits());
    for (int i = 0; i < vector.type().elementCount(); i++) {
      Constant lane = i < MAX_LANES ? vector.element(i) : null;
      if (lane instanceof IntConstant number) {
        range = range.union(IntRange.of(number.value()));
      } else if (lane == null || !lane.isPoison()) {
        return full(vector);
      }
    }
    return range.isEmpty() ? full(vector) : range;
  }

  private static IntRange full(Value value) {
    return IntRange.full(value.type().scalarBits());
  }
}
