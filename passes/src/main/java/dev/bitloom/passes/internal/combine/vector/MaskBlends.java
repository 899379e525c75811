package dev.bitloom.passes.internal.combine.vector;

import dev.bitloom.analysis.internal.value.Immediates;
import dev.bitloom.analysis.internal.value.Logic;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Predicate;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Value;
import dev.bitloom.passes.internal.combine.Combiner;
import dev.bitloom.passes.internal.fold.FoldingBuilder;
import org.jspecify.annotations.Nullable;

/** Two values joined under a mask of whole lanes and its complement are a select. */
public final class MaskBlends {
  private MaskBlends() {}

  public static @Nullable Value toSelect(Combiner combiner, Instruction join) {
    for (int i = 0; i < 8; i++) {
      Value taken = join.operand(i & 1);
      Value other = join.operand(1 - (i & 1));
      if (taken.opcode() != Opcode.AND
          || other.opcode() != Opcode.AND
          || !taken.hasOneUse()
          || !other.hasOneUse()) {
        return null;
      }
      int maskSide = i >> 1 & 1;
      int complementSide = i >> 2;
      Value mask = uncast(taken.operand(maskSide));
      Type type = mask.type();
      // Regrouping the values into wider lanes would spread their poison.
      if (type.isVector()
          && type.isIntOrIntVector()
          && join.type().scalarBits() % type.scalarBits() == 0
          && isComplement(combiner, taken.operand(maskSide), other.operand(complementSide))
          && combiner.facts().signBits(mask, join) == type.scalarBits()) {
        FoldingBuilder build = combiner.build();
        return build.cast(
            Opcode.BITCAST,
            build.select(
                build.compare(Predicate.SLT, mask, type.zero()),
                build.cast(Opcode.BITCAST, taken.operand(1 - maskSide), type),
                build.cast(Opcode.BITCAST, other.operand(1 - complementSide), type)),
            join.type());
      }
    }
    return null;
  }

  private static Value uncast(Value value) {
    return value.opcode() == Opcode.BITCAST ? value.operand(0) : value;
  }

  private static boolean isComplement(Combiner combiner, Value mask, Value other) {
    if (mask.type() != other.type()) {
      return false;
    }
    if (mask instanceof Constant constant) {
      return Immediates.hasNoHoles(constant, false)
          && combiner.folder().binary(Opcode.XOR, constant, Constants.integer(mask.type(), -1))
              == other;
    }
    if (Logic.notOperand(other) == mask) {
      return true;
    }
    return mask.opcode() == other.opcode()
        && switch (mask.opcode()) {
          case BITCAST, SEXT -> isComplement(combiner, mask.operand(0), other.operand(0));
          case XOR ->
              mask.operand(0) == other.operand(0)
                  && mask.operand(1) instanceof Constant
                  && isComplement(combiner, mask.operand(1), other.operand(1));
          default -> false;
        };
  }
}
