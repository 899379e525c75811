package dev.bitloom.analysis.internal.value;

import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.FloatFormat;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Phi;
import dev.bitloom.ir.Predicate;
import dev.bitloom.ir.StructType;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.ir.internal.number.FloatClass;
import dev.bitloom.ir.internal.number.FloatMath;
import dev.bitloom.ir.internal.number.SoftFloat;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The known bits of integers and pointers. */
final class BitFacts {
  private static final int MAX_LANES = 256;

  private final ValueFacts facts;

  BitFacts(ValueFacts facts) {
    this.facts = facts;
  }

  KnownBits of(Value value, @Nullable Instruction context, int depth) {
    if (value instanceof IntConstant constant) {
      return KnownBits.constant(constant.value());
    }
    if (facts.cache.get(FactCache.BITS, value, context, depth) instanceof KnownBits known) {
      return known;
    }
    int mark = facts.cache.mark();
    KnownBits known = search(value, facts.widthOf(value), context, depth);
    return facts.cache.put(FactCache.BITS, value, context, depth, mark, known);
  }

  private KnownBits search(Value value, int width, @Nullable Instruction context, int depth) {
    KnownBits known = declared(value, width);
    if (depth < ValueFacts.MAX_DEPTH && value.opcode() != Opcode.NONE) {
      known = ofOperation(value, width, context, depth + 1).both(known);
    }
    for (Relation relation : facts.conditions.about(value, context)) {
      known = known.both(deduce(relation.about(value), value, width, depth));
    }
    return known;
  }

  private KnownBits deduce(Relation relation, Value value, int width, int depth) {
    if (relation.left() != value || relation.right() instanceof Constant) {
      return Deductions.bits(relation, value, width);
    }
    KnownBits other = of(relation.right(), null, ValueFacts.depthOfEntries(depth));
    Predicate predicate = relation.predicate();
    return predicate == Predicate.EQ
        ? other
        : IntRange.allowedBy(predicate, IntRange.of(other, predicate.isSigned())).knownBits();
  }

  /** Adds what a condition says. An undef value could be one thing there and another here. */
  KnownBits given(Value value, KnownBits known, Value condition, boolean truth) {
    if (value instanceof Constant
        || !condition.type().hasShapeOf(value.type())
        || condition.opcode() == Opcode.FCMP) {
      return known;
    }
    KnownBits refined = known;
    for (Relation relation : Conditions.from(condition, truth)) {
      refined = refined.both(Deductions.bits(relation, value, known.width()));
    }
    return refined.equals(known) || facts.isNotUndef(value, null) ? refined : known;
  }

  private KnownBits declared(Value value, int width) {
    if (value instanceof Constant constant && value.type().isVector()) {
      return ofLanes(constant, width);
    }
    KnownBits unknown = KnownBits.unknown(width);
    if (value.type().isPointer()) {
      int zeros = Constants.isZero(value) ? width : Alignments.stated(value, facts.layout).log2();
      return zeros == 0 ? unknown : unknown.withTrailingZeros(zeros);
    }
    IntRange promised = Promises.range(value);
    return promised == null ? unknown : promised.knownBits();
  }

  private KnownBits ofLanes(Constant vector, int width) {
    Constant common = vector.splatValue();
    if (common != null) {
      return of(common, null, ValueFacts.MAX_DEPTH);
    }
    KnownBits known = null;
    for (int i = 0; i < vector.type().elementCount(); i++) {
      Constant lane = vector.element(i);
      if (lane == null || i == MAX_LANES) {
        return KnownBits.unknown(width);
      }
      known = lane.isPoison() ? known : either(known, of(lane, null, ValueFacts.MAX_DEPTH));
    }
    return known != null ? known : KnownBits.unknown(width);
  }

  private KnownBits ofOperation(Value value, int width, @Nullable Instruction context, int depth) {
    Opcode opcode = value.opcode();
    if (opcode.isIntegerBinary()) {
      KnownBits left = of(value.operand(0), context, depth);
      // Where both operands are computed, this keeps the walk a path rather than a whole tree.
      boolean isMoot = left.isUnknown() && BitArithmetic.needsBoth(opcode, value.flags());
      return ofBinary(value, left, isMoot ? left : of(value.operand(1), context, depth));
    }
    return switch (opcode) {
      case TRUNC, PTRTOINT, PTRTOADDR, INTTOPTR -> of(value.operand(0), context, depth).zext(width);
      case ZEXT -> {
        KnownBits source = of(value.operand(0), context, depth);
        yield (value.hasFlags(Flags.NNEG) ? source.withSign(false) : source).zext(width);
      }
      case SEXT -> of(value.operand(0), context, depth).sext(width);
      case BITCAST -> ofBitCast(value.operand(0), value.type(), width, context, depth);
      case SELECT -> ofArm(value, true, context, depth).either(ofArm(value, false, context, depth));
      case GETELEMENTPTR -> ofAddress(value, width, context, depth);
      case PHI -> ofPhi((Phi) value, width, depth);
      case CALL -> ofCall((Call) value, width, context, depth);
      case FREEZE ->
          facts.isNotPoison(value.operand(0), context)
              ? of(value.operand(0), context, depth)
              : KnownBits.unknown(width);
      case EXTRACTELEMENT ->
          ofLaneSources(value, width, context, depth)
              .both(
                  ofLane(value.operand(0), Immediates.smallInt(value.operand(1)), context, depth));
      case INSERTELEMENT, SHUFFLEVECTOR -> ofLaneSources(value, width, context, depth);
      case EXTRACTVALUE -> ofField(value, width, context, depth);
      default -> KnownBits.unknown(width);
    };
  }

  private KnownBits ofLaneSources(
      Value value, int width, @Nullable Instruction context, int depth) {
    KnownBits known = null;
    for (Value source : LaneSources.of(value)) {
      known = either(known, of(source, context, depth));
    }
    return known != null ? known : KnownBits.unknown(width);
  }

  /**
   * One lane may be better known than the rest, by the lanes of the constants that went into it.
   */
  private KnownBits ofLane(Value vector, int lane, @Nullable Instruction context, int depth) {
    int width = facts.widthOf(vector);
    if (lane < 0 || lane >= vector.type().elementCount() || depth >= ValueFacts.MAX_DEPTH) {
      return KnownBits.unknown(width);
    }
    if (vector instanceof Constant constant) {
      return constant.element(lane) instanceof IntConstant element
          ? KnownBits.constant(element.value())
          : KnownBits.unknown(width);
    }
    if (vector.opcode().isIntegerBinary()) {
      return BitArithmetic.binary(
          vector.opcode(),
          vector.flags(),
          ofLane(vector.operand(0), lane, context, depth + 1),
          ofLane(vector.operand(1), lane, context, depth + 1));
    }
    return switch (Intrinsic.of(vector)) {
      case BSWAP -> ofLane(vector.operand(0), lane, context, depth + 1).byteSwap();
      case BITREVERSE -> ofLane(vector.operand(0), lane, context, depth + 1).reverseBits();
      default -> of(vector, context, depth);
    };
  }

  /** Adds to the transfer function what follows from the operands being related. */
  private KnownBits ofBinary(Value value, KnownBits left, KnownBits right) {
    Opcode opcode = value.opcode();
    KnownBits known = BitArithmetic.binary(opcode, value.flags(), left, right);
    Value a = value.operand(0);
    Value b = value.operand(1);
    if (opcode == Opcode.MUL && a == b && facts.isNotUndef(a, null)) {
      // A square is 0 or 1 modulo 4.
      KnownBits square = known.withZeros(ApInt.of(known.width(), 2));
      return value.hasFlags(Flags.NSW) ? square.withSign(false) : square;
    }
    if (opcode.isBitwise() && (isOddStepFrom(a, b) || isOddStepFrom(b, a))) {
      ApInt lowest = ApInt.one(known.width());
      return opcode == Opcode.AND ? known.withZeros(lowest) : known.withOnes(lowest);
    }
    return known;
  }

  private boolean isOddStepFrom(Value sum, Value start) {
    ApInt step =
        sum.opcode() == Opcode.ADD && sum.operand(0) == start
            ? Constants.intValue(sum.operand(1))
            : null;
    return step != null && step.testBit(0) && facts.isNotUndef(start, null);
  }

  private KnownBits ofArm(Value select, boolean truth, @Nullable Instruction context, int depth) {
    Value arm = select.operand(truth ? 1 : 2);
    return given(arm, of(arm, context, depth), select.operand(0), truth);
  }

  private KnownBits ofBitCast(
      Value source, Type type, int width, @Nullable Instruction context, int depth) {
    Type from = source.type();
    KnownBits unknown = KnownBits.unknown(width);
    if (from.isFloatOrFloatVector()) {
      boolean plain = from.hasShapeOf(type) && FloatMath.supports(from.floatFormat());
      Boolean negative = plain ? facts.floats.sign(source, context, depth) : null;
      // Only a promise or a condition leaves so few classes, so no operation is asked about.
      KnownBits known =
          plain && source.opcode() == Opcode.NONE
              ? ofClasses(facts.floats.of(source, context, depth), from.floatFormat())
              : unknown;
      return negative == null ? known : known.withSign(negative);
    }
    int laneWidth = facts.widthOf(source);
    if (laneWidth == 0 || width % laneWidth != 0 || width / laneWidth > MAX_LANES) {
      return unknown;
    }
    KnownBits lane = of(source, context, depth).zext(width).only(ApInt.lowBits(width, laneWidth));
    KnownBits known = unknown;
    for (int position = 0; position < width; position += laneWidth) {
      known = known.both(KnownBits.of(lane.zeros().shl(position), lane.ones().shl(position)));
    }
    return known;
  }

  private KnownBits ofAddress(Value gep, int width, @Nullable Instruction context, int depth) {
    KnownBits known = of(gep.operand(0), context, depth);
    int indexWidth = facts.layout.indexBits(gep.type().addressSpace());
    if (known.isUnknown() || indexWidth > width || gep.sourceElementType().isScalable()) {
      return KnownBits.unknown(width);
    }
    Type type = gep.sourceElementType();
    for (int i = 1; i < gep.operandCount() && !known.isUnknown(); i++) {
      KnownBits index = of(gep.operand(i), context, depth).sext(width);
      KnownBits step;
      if (i > 1 && type instanceof StructType struct) {
        int field = (int) Objects.requireNonNull(Constants.intValue(gep.operand(i))).longValue();
        step = KnownBits.constant(ApInt.of(width, facts.layout.fieldOffset(struct, field)));
        type = struct.field(field);
      } else {
        long stride = i == 1 ? facts.layout.allocSize(type) : facts.layout.elementStride(type);
        step = BitArithmetic.multiply(index, KnownBits.constant(ApInt.ofUnsigned(width, stride)));
        type = i == 1 ? type : type.elementType(0);
      }
      known = BitArithmetic.add(known, step);
    }
    return known.only(ApInt.lowBits(width, indexWidth));
  }

  private KnownBits ofPhi(Phi phi, int width, int depth) {
    KnownBits unknown = KnownBits.unknown(width);
    if (phi.operandCount() > ValueFacts.MAX_PHI_ENTRIES || depth >= ValueFacts.MAX_DEPTH) {
      return unknown;
    }
    int glance = ValueFacts.depthOfEntries(depth);
    KnownBits known = null;
    for (int i = 0; i < phi.operandCount() && (known == null || !known.isUnknown()); i++) {
      Value entry = phi.operand(i);
      if (entry != phi) {
        KnownBits incoming = ofEntry(entry, phi, phi.incomingBlock(i).last(), glance);
        Relation edge = Conditions.onEdge(phi, i);
        known =
            either(
                known,
                edge == null ? incoming : incoming.both(Deductions.bits(edge, entry, width)));
      }
    }
    Recurrence loop = Recurrence.of(phi);
    KnownBits invariant =
        loop == null
            ? unknown
            : loop.invariant(of(loop.start(), null, glance), of(loop.step(), null, glance));
    return known == null ? invariant : known.both(invariant);
  }

  /** An entry that chooses between the phi itself and another value brings only that value in. */
  private KnownBits ofEntry(Value entry, Phi phi, @Nullable Instruction context, int depth) {
    int first = entry.opcode() == Opcode.SELECT ? 1 : 0;
    boolean chooses = first == 1 || (entry instanceof Phi && entry.operandCount() == 2);
    for (int i = 0; chooses && i < 2; i++) {
      if (entry.operand(first + i) == phi) {
        return of(entry.operand(first + 1 - i), null, depth);
      }
    }
    return of(entry, context, depth);
  }

  private KnownBits ofCall(Call call, int width, @Nullable Instruction context, int depth) {
    Intrinsic intrinsic = Intrinsic.of(call);
    if (intrinsic == Intrinsic.VECTOR_REDUCE_XOR) {
      KnownBits lane = of(call.argument(0), context, depth);
      Type vector = call.argument(0).type();
      return vector.elementCount() % 2 == 0
          ? lane.xor(lane)
          : vector.isScalable() ? lane.only(lane.zeros()) : lane;
    }

    if (intrinsic == Intrinsic.VSCALE) {
      return facts.ranges.of(call, null, 0).knownBits();
    }
    if (!IntrinsicBits.covers(intrinsic)) {
      Value same = Pointers.returnedArgument(call);
      return same != null && same.type() == call.type()
          ? of(same, context, depth)
          : KnownBits.unknown(width);
    }
    KnownBits[] arguments = new KnownBits[call.argumentCount()];
    for (int i = 0; i < arguments.length; i++) {
      arguments[i] = of(call.argument(i), context, depth);
    }
    return IntrinsicBits.bits(intrinsic, width, arguments);
  }

  private KnownBits ofField(Value field, int width, @Nullable Instruction context, int depth) {
    Value pair = field.operand(0);
    Opcode opcode = IntrinsicBits.overflowOpcode(Intrinsic.of(pair));
    if (opcode == Opcode.NONE || field.indices()[0] != 0) {
      return KnownBits.unknown(width);
    }
    return BitArithmetic.binary(
        opcode,
        Flags.NONE,
        of(pair.operand(0), context, depth),
        of(pair.operand(1), context, depth));
  }

  private static KnownBits either(@Nullable KnownBits soFar, KnownBits next) {
    return soFar == null ? next : soFar.either(next);
  }

  /** What the encodings of zeros and infinities have in common. */
  private static KnownBits ofClasses(int classes, FloatFormat format) {
    if (classes == 0
        || (classes & ~(FloatClass.ZERO | FloatClass.INF)) != 0
        || format == FloatFormat.X86_FP80) {
      return KnownBits.unknown(format.bits());
    }
    KnownBits zero = KnownBits.constant(ApInt.zero(format.bits()));
    KnownBits infinity = KnownBits.constant(SoftFloat.infinity(format, false).bits());
    KnownBits magnitude =
        (classes & FloatClass.INF) == 0
            ? zero
            : (classes & FloatClass.ZERO) == 0 ? infinity : zero.either(infinity);
    return magnitude.only(ApInt.signedMax(format.bits()));
  }
}
