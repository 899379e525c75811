package dev.bitloom.passes.internal.combine.bits;

import dev.bitloom.analysis.internal.value.Immediates;
import dev.bitloom.analysis.internal.value.KnownBits;
import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import org.jspecify.annotations.Nullable;

/** Which bits of its operands an operation needs to give some bits of its result. */
final class Demands {
  private Demands() {}

  static boolean covers(Instruction step) {
    return switch (step.opcode()) {
      case TRUNC, ZEXT, SEXT, SELECT -> true;
      case CALL ->
          switch (Intrinsic.of(step)) {
            case ABS, BSWAP, BITREVERSE, FSHL, FSHR, UMIN, UMAX -> !((Call) step).hasBundles();
            default -> false;
          };
      default -> step.opcode().isIntegerBinary();
    };
  }

  /** The number of leading operands that are values to compute with. */
  static int operandCount(Instruction step) {
    if (step instanceof Call call) {
      return Intrinsic.of(call) == Intrinsic.ABS ? 1 : call.argumentCount();
    }
    return step.operandCount();
  }

  /**
   * The bits needed of one operand.
   *
   * @param last the known bits of the last operand, unless that is the one asked about
   */
  static ApInt ofOperand(Instruction step, int index, ApInt demanded, @Nullable KnownBits last) {
    int width = step.operand(index).type().scalarBits();
    ApInt all = ApInt.allOnes(width);
    return switch (step.opcode()) {
      case AND -> last == null ? demanded : demanded.andNot(last.zeros());
      case OR -> last == null ? demanded : demanded.andNot(last.ones());
      case XOR, SELECT -> demanded;
      case ADD, SUB -> last == null ? upToHighest(demanded) : withCarries(demanded, last);
      case MUL -> upToHighest(demanded).lshr(last == null ? 0 : last.minTrailingZeros());
      case SHL, LSHR, ASHR -> index == 1 ? all : ofShifted(step, demanded);
      case UDIV -> last == null ? all : all.shl(last.minTrailingZeros());
      case TRUNC, ZEXT -> demanded.zext(width);
      case SEXT ->
          demanded.activeBits() > width
              ? demanded.trunc(width).or(ApInt.signedMin(width))
              : demanded.trunc(width);
      case CALL -> ofArgument((Call) step, index, demanded);
      default -> all;
    };
  }

  /** No carry comes from the low bits in which the other operand is zero. */
  private static ApInt withCarries(ApInt demanded, KnownBits other) {
    return upToHighest(demanded)
        .andNot(ApInt.lowBits(other.width(), other.minTrailingZeros()))
        .or(demanded);
  }

  /** Whether the bits that the flags speak of are always demanded. */
  static boolean keepsFlags(Instruction step) {
    return step.opcode().isShift() && amount(step) >= 0;
  }

  private static ApInt ofShifted(Instruction shift, ApInt demanded) {
    int width = demanded.width();
    int amount = amount(shift);
    if (shift.opcode() == Opcode.SHL) {
      int guarded = shift.hasFlags(Flags.NSW) ? amount + 1 : shift.hasFlags(Flags.NUW) ? amount : 0;
      return amount < 0
          ? upToHighest(demanded)
          : demanded.lshr(amount).or(ApInt.highBits(width, guarded));
    }
    if (amount < 0) {
      return ApInt.highBits(width, width - demanded.countTrailingZeros());
    }
    ApInt needed =
        demanded.shl(amount).or(ApInt.lowBits(width, shift.hasFlags(Flags.EXACT) ? amount : 0));
    boolean seesSign = shift.opcode() == Opcode.ASHR && demanded.countLeadingZeros() < amount;
    return seesSign ? needed.or(ApInt.signedMin(width)) : needed;
  }

  private static ApInt ofArgument(Call call, int index, ApInt demanded) {
    int width = demanded.width();
    return switch (Intrinsic.of(call)) {
      case BSWAP -> demanded.byteSwap();
      case BITREVERSE -> demanded.reverseBits();
      case FSHL, FSHR -> {
        int up = funnelAmount(call);
        if (index == 2 || up < 0) {
          yield index == 2 && Integer.bitCount(width) == 1
              ? ApInt.of(width, width - 1)
              : ApInt.allOnes(width);
        }
        yield index == 0 ? demanded.lshr(up) : demanded.shl(width - up);
      }
      default -> ApInt.allOnes(width);
    };
  }

  /** The constant amount of a shift, or -1 if it has none or that gives poison. */
  static int amount(Value shift) {
    ApInt amount = Immediates.splatInt(shift.operand(1));
    int width = shift.type().scalarBits();
    return amount == null || amount.limitedValue(width) == width ? -1 : (int) amount.longValue();
  }

  /** How far a funnel shift moves its first operand to the left, or -1 if that varies. */
  static int funnelAmount(Call funnel) {
    ApInt amount = Immediates.splatInt(funnel.argument(2));
    if (amount == null) {
      return -1;
    }
    int width = amount.width();
    int by = (int) amount.urem(ApInt.of(width, width)).longValue();
    return Intrinsic.of(funnel) == Intrinsic.FSHL ? by : width - by;
  }

  static ApInt upToHighest(ApInt bits) {
    return ApInt.lowBits(bits.width(), bits.activeBits());
  }
}
