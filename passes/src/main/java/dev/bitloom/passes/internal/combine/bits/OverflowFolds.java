package dev.bitloom.passes.internal.combine.bits;

import dev.bitloom.analysis.internal.value.Immediates;
import dev.bitloom.analysis.internal.value.IntRange;
import dev.bitloom.analysis.internal.value.IntrinsicBits;
import dev.bitloom.analysis.internal.value.Overflow;
import dev.bitloom.analysis.internal.value.RangeArithmetic;
import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.UndefConstant;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.passes.internal.combine.Combiner;
import org.jspecify.annotations.Nullable;

/** Arithmetic that reports or clamps an overflow which is known to happen, or known not to. */
public final class OverflowFolds {

  private OverflowFolds() {}

  /** An undef can be the other operand's complement, the other operand itself, or zero. */
  public static @Nullable Value ofUndef(Combiner combiner, Call call) {
    Opcode opcode = IntrinsicBits.overflowOpcode(Intrinsic.of(call));
    Value a = call.argument(0);
    Value b = call.argument(1);
    if (Constants.isPoison(a) || Constants.isPoison(b)) {
      return null;
    }
    if (!(a instanceof UndefConstant
        || b instanceof UndefConstant
        || (opcode == Opcode.SUB && a == b))) {
      return null;
    }
    return Constants.aggregate(
        call.type(),
        Constants.integer(a.type(), opcode == Opcode.ADD ? -1 : 0),
        call.type().elementType(1).zero());
  }

  /** If {@code x + c} does not wrap, adding another constant wraps just when adding both does. */
  public static @Nullable Value gatherConstants(Combiner combiner, Call call) {
    Value sum = call.argument(0);
    boolean exact =
        sum.opcode() == Opcode.ADD
            ? sum.hasFlags(flag(call))
            : sum.opcode() == Opcode.OR && sum.hasFlags(Flags.DISJOINT);
    ApInt first = exact ? Constants.intValue(sum.operand(1)) : null;
    ApInt second = Constants.intValue(call.argument(1));
    if (first == null || second == null) {
      return null;
    }
    boolean subtracts = Intrinsic.of(call) == Intrinsic.SSUB_WITH_OVERFLOW;
    boolean signed = IntrinsicBits.isSigned(Intrinsic.of(call));
    if (subtracts
        ? first.ssubOverflows(second)
        : signed ? first.saddOverflows(second) : first.uaddOverflows(second)) {
      return null;
    }
    Constant both =
        Constants.integer(sum.type(), subtracts ? first.sub(second) : first.add(second));
    return combiner
        .build()
        .intrinsic(
            signed ? Intrinsic.SADD_WITH_OVERFLOW : Intrinsic.UADD_WITH_OVERFLOW,
            Flags.NONE,
            sum.operand(0),
            both);
  }

  public static @Nullable Value toRangeTest(Combiner combiner, Instruction field) {
    Value pair = field.operand(0);
    Opcode opcode = IntrinsicBits.overflowOpcode(Intrinsic.of(pair));
    ApInt constant =
        opcode != Opcode.NONE && pair.hasOneUse() ? Immediates.splatInt(pair.operand(1)) : null;
    if (constant == null || field.indices()[0] != 1) {
      return null;
    }
    IntRange fitting =
        RangeArithmetic.noWrapRegion(opcode, IntrinsicBits.isSigned(Intrinsic.of(pair)), constant);
    return new RangeTest(pair.operand(0), fitting.inverse()).build(combiner.build());
  }

  public static @Nullable Value fixedPointIdentity(Combiner combiner, Call call) {
    boolean signed =
        Intrinsic.of(call) == Intrinsic.SMUL_FIX || Intrinsic.of(call) == Intrinsic.SMUL_FIX_SAT;
    for (int i = 0; i < 2; i++) {
      ApInt factor = Constants.intValue(call.argument(i));
      if (call.argument(i) instanceof UndefConstant || (factor != null && factor.isZero())) {
        return call.type().zero();
      }
      if (factor != null
          && factor.isPowerOfTwo()
          && !(signed && factor.isNegative())
          && factor.log2() == Immediates.smallInt(call.argument(2))) {
        return call.argument(1 - i);
      }
    }
    return null;
  }

  public static @Nullable Value decideReport(Combiner combiner, Call call) {
    Opcode opcode = IntrinsicBits.overflowOpcode(Intrinsic.of(call));
    Overflow answer = ask(combiner, call, opcode);
    if (answer == Overflow.MAYBE) {
      return null;
    }
    Value result =
        combiner
            .build()
            .binary(
                opcode,
                call.argument(0),
                call.argument(1),
                answer == Overflow.NEVER ? flag(call) : Flags.NONE);
    Constant report = Constants.bool(call.type().elementType(1), answer != Overflow.NEVER);
    return combiner
        .build()
        .insertValue(Constants.aggregate(call.type(), result.type().poison(), report), result, 0);
  }

  private static Overflow ask(Combiner combiner, Call call, Opcode opcode) {
    return combiner
        .facts()
        .overflow(
            opcode,
            IntrinsicBits.isSigned(Intrinsic.of(call)),
            call.argument(0),
            call.argument(1),
            call);
  }

  private static int flag(Call call) {
    return IntrinsicBits.isSigned(Intrinsic.of(call)) ? Flags.NSW : Flags.NUW;
  }
}
