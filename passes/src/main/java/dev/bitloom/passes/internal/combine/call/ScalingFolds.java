package dev.bitloom.passes.internal.combine.call;

import dev.bitloom.analysis.internal.value.Denormals;
import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.FloatFormat;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.UndefConstant;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.ir.internal.number.FloatClass;
import dev.bitloom.ir.internal.number.FloatMath;
import dev.bitloom.ir.internal.number.SoftFloat;
import dev.bitloom.passes.internal.combine.Combiner;
import dev.bitloom.passes.internal.combine.Match;
import dev.bitloom.passes.internal.fold.Floats;
import org.jspecify.annotations.Nullable;

/** The intrinsics that work on a float's encoding: ldexp, frexp and canonicalize. */
public final class ScalingFolds {
  private ScalingFolds() {}

  public static @Nullable Value unscaled(Combiner combiner, Call ldexp) {
    Value x = ldexp.argument(0);
    Value power = ldexp.argument(1);
    if (!Match.isPure(ldexp)) {
      return null;
    }
    if (Constants.isPoison(x) || Constants.isPoison(power)) {
      return ldexp.type().poison();
    }
    SoftFloat constant = Floats.of(x);
    if (x instanceof UndefConstant) {
      return Floats.constant(x.type(), SoftFloat.nan(x.type().floatFormat()));
    }
    if (constant != null && constant.isNaN()) {
      return Floats.constant(x.type(), constant.quiet());
    }
    ApInt amount = Constants.intValue(power);
    boolean isFixed = constant != null && constant.is(FloatClass.ZERO | FloatClass.INF);
    return isFixed || power instanceof UndefConstant || (amount != null && amount.isZero())
        ? x
        : null;
  }

  public static @Nullable Value merge(Combiner combiner, Call ldexp) {
    Value x = ldexp.argument(0);
    Value power = ldexp.argument(1);
    FloatFormat format = x.type().floatFormat();
    if (!Match.isPure(ldexp) || !FloatMath.supports(format)) {
      return null;
    }
    ApInt amount = Constants.intValue(power);
    if (amount != null && amount.significantBits() <= Integer.SIZE) {
      SoftFloat factor = FloatMath.scale(SoftFloat.of(format, 1), amount.signedLongValue());
      if (factor.is(FloatClass.NORMAL)) {
        return combiner
            .build()
            .binary(Opcode.FMUL, x, Floats.constant(x.type(), factor), ldexp.flags());
      }
    }
    int flags = ldexp.flags() & x.flags();
    if (Intrinsic.of(x) != Intrinsic.LDEXP
        || (flags & Flags.REASSOC) == 0
        || x.operand(1).type() != power.type()) {
      return null;
    }
    Value sum = combiner.simplified(Opcode.ADD, x.operand(1), power, ldexp);
    boolean cancels = sum != null && Constants.isZero(sum);
    if (sum == null
        || !(cancels
            || combiner.facts().neverOverflows(Opcode.ADD, true, x.operand(1), power, ldexp))) {
      return null;
    }
    return combiner
        .build()
        .intrinsic(Intrinsic.LDEXP, new Type[] {x.type(), sum.type()}, flags, x.operand(0), sum);
  }

  /** A fraction is its own fraction, with exponent 0. */
  public static @Nullable Value splitTwice(Combiner combiner, Call frexp) {
    Value x = frexp.argument(0);
    Value earlier = x.opcode() == Opcode.EXTRACTVALUE ? x.operand(0) : x;
    return Intrinsic.of(earlier) == Intrinsic.FREXP && earlier.type() == frexp.type()
        ? combiner.build().insertValue(earlier, frexp.type().elementType(1).zero(), 1)
        : null;
  }

  /** A compare cannot tell encodings apart, unless only results are flushed to zero. */
  public static @Nullable Value compareCanonical(Combiner combiner, Instruction compare) {
    for (int i = 0; i < 2; i++) {
      Value operand = compare.operand(i);
      if (Intrinsic.of(operand) == Intrinsic.CANONICALIZE) {
        FloatFormat format = operand.type().floatFormat();
        Denormals inputs = Denormals.ofInputs(compare.function(), format);
        if (inputs == Denormals.PRESERVE_SIGN
            || inputs == Denormals.POSITIVE_ZERO
            || Denormals.ofOutputs(compare.function(), format) == Denormals.IEEE) {
          return combiner.setOperand(compare, i, operand.operand(0));
        }
      }
    }
    return null;
  }
}
