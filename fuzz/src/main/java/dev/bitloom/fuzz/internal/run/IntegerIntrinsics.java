package dev.bitloom.fuzz.internal.run;

import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import java.math.BigInteger;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The intrinsics on integers, lane by lane. */
final class IntegerIntrinsics {
  private IntegerIntrinsics() {}

  /** The operation that gives lanes of this width; null if the intrinsic is none of these. */
  static @Nullable Function<Lane[], Lane> of(Run run, Intrinsic intrinsic, int width) {
    Choices.Exact total = total(intrinsic, width);
    Choices.Exact exact = total != null ? total : partial(intrinsic, width);
    return exact == null ? null : in -> run.choices.lift(width, total == null, exact, in);
  }

  private static Choices.@Nullable Exact total(Intrinsic intrinsic, int width) {
    return switch (intrinsic) {
      case SMAX -> v -> Lane.of(v[0].smax(v[1]));
      case SMIN -> v -> Lane.of(v[0].smin(v[1]));
      case UMAX -> v -> Lane.of(v[0].umax(v[1]));
      case UMIN -> v -> Lane.of(v[0].umin(v[1]));
      case SADD_SAT -> v -> Lane.of(v[0].saddSat(v[1]));
      case UADD_SAT -> v -> Lane.of(v[0].uaddSat(v[1]));
      case SSUB_SAT -> v -> Lane.of(v[0].ssubSat(v[1]));
      case USUB_SAT -> v -> Lane.of(v[0].usubSat(v[1]));
      case BSWAP -> v -> Lane.of(v[0].byteSwap());
      case BITREVERSE -> v -> Lane.of(v[0].reverseBits());
      case CTPOP -> v -> Lane.of(width, v[0].popCount());
      case SCMP -> v -> Lane.of(width, Integer.signum(v[0].compareSigned(v[1])));
      case UCMP -> v -> Lane.of(width, Integer.signum(v[0].compareUnsigned(v[1])));
      case FSHL -> v -> Lane.of(funnel(v[0], v[1], modulo(v[2])));
      case FSHR -> v -> Lane.of(funnel(v[0], v[1], width - modulo(v[2])));
      default -> null;
    };
  }

  private static Choices.@Nullable Exact partial(Intrinsic intrinsic, int width) {
    return switch (intrinsic) {
      case ABS -> v -> Lane.unless(v[1].isOne() && v[0].isSignedMin(), v[0].abs());
      case CTLZ ->
          v ->
              Lane.unless(v[1].isOne() && v[0].isZero(), ApInt.of(width, v[0].countLeadingZeros()));
      case CTTZ ->
          v ->
              Lane.unless(
                  v[1].isOne() && v[0].isZero(), ApInt.of(width, v[0].countTrailingZeros()));
      case SSHL_SAT ->
          v ->
              Lane.unless(
                  v[1].limitedValue(width) == width, v[0].sshlSat(v[1].limitedValue(width)));
      case USHL_SAT ->
          v ->
              Lane.unless(
                  v[1].limitedValue(width) == width, v[0].ushlSat(v[1].limitedValue(width)));
      default -> null;
    };
  }

  private static int modulo(ApInt amount) {
    return amount.toUnsigned().mod(BigInteger.valueOf(amount.width())).intValue();
  }

  private static ApInt funnel(ApInt high, ApInt low, int leftShift) {
    return high.shl(leftShift).or(low.lshr(low.width() - leftShift));
  }

  /** The lanes of the result, and then those that say whether it overflowed. */
  static Lane[] withOverflow(Run run, Intrinsic intrinsic, Lane[][] arguments) {
    Opcode opcode =
        switch (intrinsic) {
          case SADD_WITH_OVERFLOW, UADD_WITH_OVERFLOW -> Opcode.ADD;
          case SSUB_WITH_OVERFLOW, USUB_WITH_OVERFLOW -> Opcode.SUB;
          default -> Opcode.MUL;
        };
    int flag = intrinsic.name().startsWith("S") ? Flags.NSW : Flags.NUW;
    int count = arguments[0].length;
    Lane[] lanes = new Lane[2 * count];
    for (int i = 0; i < count; i++) {
      Lane a = run.choices.use(arguments[0][i]);
      Lane b = run.choices.use(arguments[1][i]);
      lanes[i] = run.operations.integers.binary(opcode, Flags.NONE, a, b);
      lanes[count + i] =
          run.choices.lift(
              1, false, v -> Lane.of(IntegerOps.exact(opcode, flag, v[0], v[1]).isPoison()), a, b);
    }
    return lanes;
  }
}
