package dev.bitloom.passes.internal.combine.bits;

import dev.bitloom.analysis.internal.value.ValueFacts;
import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Value;
import dev.bitloom.passes.internal.combine.Combiner;
import org.jspecify.annotations.Nullable;

/** Adds the flags whose promise is known to hold, so that later folds need not find it again. */
public final class FlagInference {
  private FlagInference() {}

  public static @Nullable Value infer(Combiner combiner, Instruction operation) {
    int missing =
        Flags.restrict(operation.opcode(), operation.type(), ~operation.flags() & ~Flags.FAST);
    int proven = 0;
    for (int rest = missing; rest != 0; rest &= rest - 1) {
      int flag = Integer.lowestOneBit(rest);
      proven |= holds(combiner.facts(), operation, flag) ? flag : 0;
    }
    if (proven == 0) {
      return null;
    }
    operation.setFlags(operation.flags() | proven);
    return operation;
  }

  private static boolean holds(ValueFacts facts, Instruction operation, int flag) {
    Value a = operation.operand(0);
    Value b = operation.operand(operation.operandCount() - 1);
    int width = a.type().scalarBits();
    return switch (operation.opcode()) {
      case ZEXT, UITOFP -> facts.isNonNegative(a, operation);
      case OR -> width > 1 && facts.haveNoCommonBits(a, b, operation);
      case TRUNC -> {
        int dropped = width - operation.type().scalarBits();
        yield flag == Flags.NSW
            ? facts.signBits(a, operation) > dropped
            : facts.knownBits(a, operation).minLeadingZeros() >= dropped;
      }
      case LSHR, ASHR -> {
        int zeros = facts.knownBits(a, operation).minTrailingZeros();
        yield zeros > 0
            && facts.knownBits(b, operation).unsignedMax().limitedValue(width - 1) <= zeros;
      }
      case UDIV, SDIV -> {
        ApInt divisor = Constants.intValue(b);
        yield divisor != null
            && divisor.isPowerOfTwo()
            && facts.knownBits(a, operation).minTrailingZeros() >= divisor.log2();
      }
      default -> facts.neverOverflows(operation.opcode(), flag == Flags.NSW, a, b, operation);
    };
  }
}
