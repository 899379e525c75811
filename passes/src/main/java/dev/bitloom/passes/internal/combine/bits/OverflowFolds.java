package dev.bitloom.passes.internal.combine.bits;

import static dev.bitloom.passes.internal.combine.FoldTable.Stage.EARLY;

import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.passes.internal.analysis.IntrinsicBits;
import dev.bitloom.passes.internal.analysis.Overflow;
import dev.bitloom.passes.internal.combine.Combiner;
import dev.bitloom.passes.internal.combine.FoldTable;
import org.jspecify.annotations.Nullable;

/** Arithmetic that reports or clamps an overflow which is known to happen, or known not to. */
public final class OverflowFolds {
  private OverflowFolds() {}

  public static void register(FoldTable table) {
    table
        .in(OverflowFolds.class)
        .add(
            EARLY,
            "overflow-decided",
            OverflowFolds::decideReport,
            Intrinsic.UADD_WITH_OVERFLOW,
            Intrinsic.SADD_WITH_OVERFLOW,
            Intrinsic.USUB_WITH_OVERFLOW,
            Intrinsic.SSUB_WITH_OVERFLOW,
            Intrinsic.UMUL_WITH_OVERFLOW,
            Intrinsic.SMUL_WITH_OVERFLOW)
        .add(
            EARLY,
            "saturation-decided",
            OverflowFolds::decideClamp,
            Intrinsic.UADD_SAT,
            Intrinsic.SADD_SAT,
            Intrinsic.USUB_SAT,
            Intrinsic.SSUB_SAT);
  }

  private static @Nullable Value decideReport(Combiner combiner, Call call) {
    Opcode opcode = IntrinsicBits.overflowOpcode(call.intrinsic());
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

  private static @Nullable Value decideClamp(Combiner combiner, Call call) {
    boolean adds = call.intrinsic() == Intrinsic.UADD_SAT || call.intrinsic() == Intrinsic.SADD_SAT;
    Opcode opcode = adds ? Opcode.ADD : Opcode.SUB;
    Run all = Run.whole(call.type().scalarBits(), IntrinsicBits.isSigned(call.intrinsic()));
    return switch (ask(combiner, call, opcode)) {
      case NEVER -> combiner.build().binary(opcode, call.argument(0), call.argument(1), flag(call));
      case ALWAYS_LOW -> Constants.integer(call.type(), all.first());
      case ALWAYS_HIGH -> Constants.integer(call.type(), all.last());
      case MAYBE -> null;
    };
  }

  private static Overflow ask(Combiner combiner, Call call, Opcode opcode) {
    return combiner
        .facts()
        .overflow(
            opcode,
            IntrinsicBits.isSigned(call.intrinsic()),
            call.argument(0),
            call.argument(1),
            call);
  }

  private static int flag(Call call) {
    return IntrinsicBits.isSigned(call.intrinsic()) ? Flags.NSW : Flags.NUW;
  }
}
