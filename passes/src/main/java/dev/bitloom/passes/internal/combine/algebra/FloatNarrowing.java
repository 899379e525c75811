package dev.bitloom.passes.internal.combine.algebra;

import dev.bitloom.analysis.internal.value.Immediates;
import dev.bitloom.ir.AttributeSet;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.FloatFormat;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.passes.internal.combine.Combiner;
import dev.bitloom.passes.internal.combine.Match;
import dev.bitloom.passes.internal.fold.FoldingBuilder;
import org.jspecify.annotations.Nullable;

/**
 * Does arithmetic that was widened in the narrow format again. Rounding twice gives the same as
 * rounding once when the wide format has a little over twice the precision (Figueroa, 1995).
 */
public final class FloatNarrowing {
  private FloatNarrowing() {}

  private static FloatFormat format(Value value) {
    return value.type().floatFormat();
  }

  public static @Nullable Value narrow(Combiner combiner, Instruction trunc) {
    if (!(trunc.operand(0) instanceof Instruction operation)
        || !operation.hasOneUse()
        || !Match.isPure(operation)
        || !roundsAlike(operation, format(operation), format(trunc))
        || hasOwnDenormalMode(trunc.function())) {
      return null;
    }
    Value[] operands = operation instanceof Call call ? call.arguments() : operation.operands();
    boolean anyWidened = false;
    for (int i = 0; i < operands.length; i++) {
      anyWidened |= operands[i] instanceof Instruction;
      Value source = exactSource(combiner, operands[i], trunc.type());
      if (source == null) {
        return null;
      }
      operands[i] = source;
    }
    if (!anyWidened) {
      return null;
    }
    FoldingBuilder build = combiner.build();
    for (int i = 0; i < operands.length; i++) {
      operands[i] = build.cast(Opcode.FPEXT, operands[i], trunc.type());
    }
    // A result that was finite while wide may overflow once narrow, or underflow to a signed zero.
    boolean mayUnderflow = operation.opcode() == Opcode.FMUL || operation.opcode() == Opcode.FDIV;
    int ofResult = Flags.NINF | (mayUnderflow ? Flags.NSZ : Flags.NONE);
    int flags = operation.flags() & (trunc.flags() | ~ofResult);
    return operation instanceof Call call
        ? build.intrinsic(Intrinsic.of(call), flags, operands)
        : operation.opcode() == Opcode.FNEG
            ? build.fneg(operands[0], flags)
            : build.binary(operation.opcode(), operands[0], operands[1], flags);
  }

  private static boolean hasOwnDenormalMode(IrFunction function) {
    AttributeSet attributes = function.attributes().function();
    return attributes.has("denormal-fp-math") || attributes.has("denormal-fp-math-f32");
  }

  private static boolean roundsAlike(Instruction operation, FloatFormat wide, FloatFormat narrow) {
    if (wide == FloatFormat.PPC_FP128) {
      return false;
    }
    boolean isAmple = wide.precision() >= 2 * narrow.precision() + 2;
    boolean neverUnderflows = wide.maxExponent() > narrow.maxExponent();
    return switch (operation.opcode()) {
      case FADD, FSUB -> isAmple;
      case FMUL, FDIV -> isAmple && neverUnderflows;
      case FREM, FNEG -> true;
      default ->
          switch (Intrinsic.of(operation)) {
            case SQRT -> isAmple;
            case SIN, COS -> (operation.flags() & Flags.AFN) != 0;
            case FABS,
                COPYSIGN,
                FLOOR,
                CEIL,
                TRUNC,
                RINT,
                NEARBYINT,
                ROUND,
                ROUNDEVEN,
                MINIMUM,
                MAXIMUM ->
                true;
            default -> false;
          };
    };
  }

  /** The same number in the narrow type or in one that extends to it exactly, else null. */
  private static @Nullable Value exactSource(Combiner combiner, Value wide, Type narrow) {
    if (wide.opcode() == Opcode.FPEXT) {
      Value source = wide.operand(0);
      FloatFormat target = narrow.floatFormat();
      return source.type() == narrow
              || (format(source).bits() < target.bits()
                  && format(source).precision() <= target.precision())
          ? source
          : null;
    }
    if (!(wide instanceof Constant constant) || !Immediates.isImmediate(constant)) {
      return null;
    }
    Constant narrowed = combiner.folder().cast(Opcode.FPTRUNC, constant, narrow);
    Constant restored =
        narrowed == null ? null : combiner.folder().cast(Opcode.FPEXT, narrowed, wide.type());
    return restored == constant
            || (restored != null
                && restored.splatValue() != null
                && restored.splatValue() == constant.splatValue())
        ? narrowed
        : null;
  }
}
