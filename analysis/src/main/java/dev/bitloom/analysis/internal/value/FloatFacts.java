package dev.bitloom.analysis.internal.value;

import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.FloatConstant;
import dev.bitloom.ir.FloatFormat;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Phi;
import dev.bitloom.ir.Predicate;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.ir.internal.number.FloatClass;
import dev.bitloom.ir.internal.number.FloatMath;
import dev.bitloom.ir.internal.number.SoftFloat;
import org.jspecify.annotations.Nullable;

/** The classes and the signs of floats. */
final class FloatFacts {
  private static final int MAX_LANES = 256;

  private final ValueFacts facts;

  /** During {@link #leadingTo}, the direct operand that is supposed to be in one class. */
  private @Nullable Value supposed;

  private int supposedClass;

  FloatFacts(ValueFacts facts) {
    this.facts = facts;
  }

  int leadingTo(Value result, Value operand, int wanted, @Nullable Instruction context) {
    int classes = 0;
    supposed = operand;
    for (supposedClass = 1; supposedClass <= FloatClass.ALL; supposedClass <<= 1) {
      classes |= (of(result, context, 0) & wanted) != 0 ? supposedClass : 0;
    }
    supposed = null;
    return classes;
  }

  int of(Value value, @Nullable Instruction context, int depth) {
    if (value == supposed && depth == 1) {
      return supposedClass;
    }
    if (value instanceof Constant constant && value.opcode() == Opcode.NONE) {
      return ofConstant(constant);
    }
    if (supposed != null) {
      return search(value, context, depth);
    }
    if (facts.cache.get(FactCache.CLASSES, value, context, depth) instanceof Integer classes) {
      return classes;
    }
    int mark = facts.cache.mark();
    int classes = search(value, context, depth);
    return facts.cache.put(FactCache.CLASSES, value, context, depth, mark, classes);
  }

  private int search(Value value, @Nullable Instruction context, int depth) {
    int classes =
        depth < ValueFacts.MAX_DEPTH ? ofOperation(value, context, depth + 1) : FloatClass.ALL;
    classes &= ~Promises.excludedClasses(value) & ~excludedBy(value.flags());
    if (value.hasFlags(Flags.NSZ) && (classes & FloatClass.ZERO) != 0) {
      classes |= FloatClass.ZERO;
    }
    for (Relation relation : facts.conditions.about(value, context)) {
      classes &=
          Deductions.classes(relation.about(value), value, facts.denormalInputs(value.type()));
    }
    return classes;
  }

  private static int excludedBy(int flags) {
    return ((flags & Flags.NNAN) != 0 ? FloatClass.NAN : 0)
        | ((flags & Flags.NINF) != 0 ? FloatClass.INF : 0);
  }

  private static int ofConstant(Constant constant) {
    Constant common = Constants.scalarOrSplat(constant);
    if (common instanceof FloatConstant number) {
      return SoftFloat.ofBits(number.format(), number.bits()).floatClass();
    }
    if (common != null) {
      return common.isPoison() ? 0 : FloatClass.ALL;
    }
    int classes = 0;
    for (int i = 0; i < constant.type().elementCount() && classes != FloatClass.ALL; i++) {
      Constant lane = i < MAX_LANES ? constant.element(i) : null;
      classes |= lane == null ? FloatClass.ALL : ofConstant(lane);
    }
    return classes;
  }

  private int ofOperation(Value value, @Nullable Instruction context, int depth) {
    if (value.opcode().isFloatBinary()) {
      return written(
          value, ofBinary(value.opcode(), value.operand(0), value.operand(1), context, depth));
    }
    return switch (value.opcode()) {
      case FNEG -> FloatClass.negate(of(value.operand(0), context, depth));
      case FPEXT -> written(value, ClassArithmetic.extend(read(value.operand(0), context, depth)));
      case FPTRUNC ->
          written(value, ClassArithmetic.truncate(read(value.operand(0), context, depth)));
      case SITOFP, UITOFP -> ofInteger(value, context, depth);
      case BITCAST -> ofBits(value, context, depth);
      case SELECT -> ofArm(value, true, context, depth) | ofArm(value, false, context, depth);
      case PHI -> ofPhi((Phi) value, depth);
      case CALL -> ofCall((Call) value, context, depth);
      case EXTRACTELEMENT, INSERTELEMENT, SHUFFLEVECTOR -> {
        int classes = 0;
        for (Value source : LaneSources.of(value)) {
          classes |= of(source, context, depth);
        }
        yield classes;
      }
      default -> FloatClass.ALL;
    };
  }

  private int ofBinary(
      Opcode opcode, Value left, Value right, @Nullable Instruction context, int depth) {
    int a = read(left, context, depth);
    if (left != right || !facts.isNotUndef(left, context)) {
      return ClassArithmetic.binary(opcode, a, left == right ? a : read(right, context, depth));
    }
    int classes = 0;
    for (int rest = a; rest != 0; rest &= rest - 1) {
      classes |= ClassArithmetic.binary(opcode, rest & -rest, rest & -rest);
    }
    return classes;
  }

  /** An operand's classes as arithmetic sees them. */
  private int read(Value operand, @Nullable Instruction context, int depth) {
    int classes = of(operand, context, depth);
    return flushed(classes, facts.denormalInputs(operand.type()));
  }

  private int written(Value result, int classes) {
    FloatFormat format = format(result);
    return FloatMath.supports(format)
        ? flushed(classes, facts.denormalOutputs(format))
        : FloatClass.ALL;
  }

  private static int flushed(int classes, Denormals mode) {
    if (mode == Denormals.IEEE || (classes & FloatClass.SUBNORMAL) == 0) {
      return classes;
    }
    int ownSign = ClassArithmetic.signsOf(classes & FloatClass.SUBNORMAL) & FloatClass.ZERO;
    return classes
        | (mode == Denormals.POSITIVE_ZERO ? 0 : ownSign)
        | (mode == Denormals.PRESERVE_SIGN ? 0 : FloatClass.POS_ZERO);
  }

  private int ofInteger(Value conversion, @Nullable Instruction context, int depth) {
    KnownBits known = facts.bits.of(conversion.operand(0), context, depth);
    boolean signed = conversion.opcode() == Opcode.SITOFP;
    int magnitude = signed ? known.width() - known.minSignBits() : known.maxActiveBits();
    int sizes =
        FloatClass.NORMAL | (magnitude > format(conversion).maxExponent() ? FloatClass.INF : 0);
    int signs =
        (signed && known.isNegative() ? 0 : FloatClass.POSITIVE)
            | (signed && !known.isNonNegative() ? FloatClass.NEGATIVE : 0);
    return (sizes & signs) | (known.isNonZero() ? 0 : FloatClass.POS_ZERO);
  }

  private int ofBits(Value cast, @Nullable Instruction context, int depth) {
    FloatFormat format = format(cast);
    Type source = cast.operand(0).type();
    boolean plain = format != FloatFormat.X86_FP80 && FloatMath.supports(format);
    if (!plain || !source.isIntOrIntVector() || !source.hasShapeOf(cast.type())) {
      return FloatClass.ALL;
    }
    KnownBits known = facts.bits.of(cast.operand(0), context, depth);
    ApInt exponent = SoftFloat.infinity(format, false).bits();
    return FloatClass.ALL
        & ~(known.isNonNegative()
            ? FloatClass.NEGATIVE
            : known.isNegative() ? FloatClass.POSITIVE : 0)
        & ~(known.zeros().intersects(exponent) ? FloatClass.NAN | FloatClass.INF : 0)
        & ~(known.ones().intersects(exponent) ? FloatClass.ZERO | FloatClass.SUBNORMAL : 0);
  }

  private int ofArm(Value select, boolean truth, @Nullable Instruction context, int depth) {
    Value arm = select.operand(truth ? 1 : 2);
    int classes = of(arm, context, depth);
    int refined = classes;
    for (Relation relation : Conditions.from(select.operand(0), truth)) {
      refined &= Deductions.classes(relation.about(arm), arm, facts.denormalInputs(arm.type()));
    }
    return refined == classes || facts.isNotUndef(arm, null) ? refined : classes;
  }

  private int ofPhi(Phi phi, int depth) {
    if (phi.operandCount() > ValueFacts.MAX_PHI_ENTRIES || depth >= ValueFacts.MAX_DEPTH - 1) {
      return FloatClass.ALL;
    }
    int classes = 0;
    for (int i = 0; i < phi.operandCount() && classes != FloatClass.ALL; i++) {
      Value entry = phi.operand(i);
      classes |=
          entry == phi
              ? 0
              : of(entry, phi.incomingBlock(i).last(), Math.max(depth, ValueFacts.MAX_DEPTH - 2));
    }
    return classes;
  }

  private int ofCall(Call call, @Nullable Instruction context, int depth) {
    Intrinsic intrinsic = Intrinsic.of(call);
    if (intrinsic == Intrinsic.NONE || call.argumentCount() == 0) {
      return FloatClass.ALL;
    }
    if (call.argument(0).type() != call.type()) {
      return ofReduction(call, context, depth);
    }
    Value first = call.argument(0);
    Value last = call.argument(call.argumentCount() - 1);
    if (intrinsic == Intrinsic.FABS || intrinsic == Intrinsic.COPYSIGN) {
      int magnitude = FloatClass.abs(of(first, context, depth));
      Boolean negative = sign(call, context, depth);
      return negative == null
          ? FloatClass.eitherSign(magnitude)
          : negative ? FloatClass.negate(magnitude) : magnitude;
    }
    if (intrinsic == Intrinsic.FMA || intrinsic == Intrinsic.FMULADD) {
      int product = written(call, ofBinary(Opcode.FMUL, first, call.argument(1), context, depth));
      int addend = read(last, context, depth);
      // A product that is not rounded may be too small or too large for its class.
      int loose = ClassArithmetic.signsOf(product) | ClassArithmetic.signsOf(addend);
      return written(call, ClassArithmetic.binary(Opcode.FADD, product, addend) | loose);
    }
    int a = read(first, context, depth);
    if (intrinsic == Intrinsic.POWI) {
      boolean even = facts.bits.of(last, context, depth).minTrailingZeros() > 0;
      return even || (a & FloatClass.NEGATIVE) == 0
          ? FloatClass.POSITIVE | FloatClass.NAN
          : FloatClass.ALL;
    }
    int b = last != first && last.type() == first.type() ? read(last, context, depth) : a;
    return written(call, ClassArithmetic.intrinsic(intrinsic, a, b));
  }

  /** The least or the greatest lane is in a class that some lane is in. */
  private int ofReduction(Call call, @Nullable Instruction context, int depth) {
    Intrinsic intrinsic = Intrinsic.of(call);
    if (!intrinsic.isIn("vector.reduce.fm") || intrinsic == Intrinsic.VECTOR_REDUCE_FMUL) {
      return FloatClass.ALL;
    }
    int lanes = read(call.argument(0), context, depth);
    return written(call, (lanes & FloatClass.NAN) != 0 ? lanes | FloatClass.NAN : lanes);
  }

  @Nullable Boolean sign(Value value, @Nullable Instruction context, int depth) {
    FloatConstant constant = Constants.floatValue(value);
    if (constant != null) {
      return SoftFloat.ofBits(constant.format(), constant.bits()).isNegative();
    }
    if (depth >= ValueFacts.MAX_DEPTH || value.hasFlags(Flags.NSZ)) {
      return null;
    }
    if (Intrinsic.of(value) == Intrinsic.FABS) {
      return false;
    }
    if (Intrinsic.of(value) == Intrinsic.COPYSIGN) {
      return sign(value.operand(1), context, depth + 1);
    }
    if (value.opcode() == Opcode.FNEG) {
      Boolean negative = sign(value.operand(0), context, depth + 1);
      return negative == null ? null : !negative;
    }
    if (value.opcode() == Opcode.SELECT) {
      Boolean negative = sign(value.operand(1), context, depth + 2);
      if (negative != null && negative.equals(sign(value.operand(2), context, depth + 2))) {
        return negative;
      }
    }
    int classes = of(value, context, depth);
    return (classes & ~FloatClass.POSITIVE) == 0
        ? Boolean.FALSE
        : (classes & ~FloatClass.NEGATIVE) == 0 ? Boolean.TRUE : null;
  }

  /** The possible outcomes of an fcmp that has these flags. */
  int outcomes(Value a, Value b, int flags, @Nullable Instruction context) {
    int left = of(a, context, 0) & ~excludedBy(flags);
    if (a == b) {
      return ((left & FloatClass.NAN) != 0 ? Predicate.UNORDERED : 0)
          | ((left & ~FloatClass.NAN) != 0 ? Predicate.EQUAL : 0);
    }
    Denormals inputs = facts.denormalInputs(a.type());
    FloatConstant bound = Constants.floatValue(b);
    return bound != null
        ? FloatCompares.outcomes(left, SoftFloat.ofBits(bound.format(), bound.bits()), inputs)
        : FloatCompares.outcomes(left, of(b, context, 0) & ~excludedBy(flags), inputs);
  }

  private static FloatFormat format(Value value) {
    return value.type().floatFormat();
  }
}
