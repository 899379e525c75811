package dev.bitloom.convert.internal.down;

import dev.bitloom.convert.internal.backend.BackEnd;
import dev.bitloom.ir.FloatFormat;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Predicate;
import dev.bitloom.ir.Release;
import dev.bitloom.ir.ReleaseRange;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Value;
import org.jspecify.annotations.Nullable;

/**
 * Computes in {@code float} where a back end cannot select {@code bfloat}. That has more than twice
 * the precision, so rounding twice gives what rounding once would.
 */
final class BfloatLowering {
  private static final int SHIFT = 16;
  private static final int QUIET = 0x40;

  private final Emitter code;

  private BfloatLowering(Emitter code) {
    this.code = code;
  }

  static void run(Lowering lowering) {
    BackEnd backEnd = lowering.backEnd;
    int first =
        backEnd == null
            ? Release.OLDEST.number()
            : switch (backEnd) {
              case X86 -> 15;
              case RISCV, NVPTX -> 17;
              case AARCH64, AMDGCN -> 19;
              case ARM -> 20;
              case WASM, BPF -> Release.OLDEST.number();
            };
    if (lowering.crosses(ReleaseRange.since(first))) {
      lowering.forEachInstruction(
          instruction -> {
            Value result =
                involvesBfloat(instruction)
                    ? new BfloatLowering(new Emitter(lowering, instruction)).lower(instruction)
                    : null;
            if (result != null) {
              lowering.count(Downgrade.BFLOAT_ARITHMETIC);
              Emitter.replace(instruction, result);
            }
          });
    }
  }

  private static boolean involvesBfloat(Instruction instruction) {
    return isBfloat(instruction.type())
        || (instruction.operandCount() > 0 && isBfloat(instruction.operand(0).type()));
  }

  private static boolean isBfloat(Type type) {
    return type.isFloatOrFloatVector() && type.floatFormat() == FloatFormat.BFLOAT;
  }

  private @Nullable Value lower(Instruction old) {
    Type type = old.type();
    Value first = old.operand(0);
    return switch (old.opcode()) {
      case FADD, FSUB, FMUL, FDIV, FREM ->
          rounded(code.binary(old.opcode(), widened(first), widened(old.operand(1))), type);
      case FNEG ->
          code.cast(
              Opcode.BITCAST, code.binary(Opcode.XOR, code.laneBits(first), Short.MIN_VALUE), type);
      case FCMP -> code.compare(old.predicate(), widened(first), widened(old.operand(1)));
      case FPEXT, FPTOSI, FPTOUI -> code.cast(old.opcode(), widened(first), type);
      case FPTRUNC -> rounded(roundedToOdd(first), type);
      case SITOFP, UITOFP -> {
        // The conversion to the wider format must be exact.
        FloatFormat exact =
            first.type().scalarBits() <= FloatFormat.DOUBLE.precision()
                ? FloatFormat.DOUBLE
                : FloatFormat.FP128;
        yield first.type().scalarBits() > exact.precision()
            ? null
            : rounded(roundedToOdd(code.cast(old.opcode(), first, shaped(type, exact))), type);
      }
      case SELECT ->
          code.cast(
              Opcode.BITCAST,
              code.select(first, code.laneBits(old.operand(1)), code.laneBits(old.operand(2))),
              type);
      default -> null;
    };
  }

  private Type shaped(Type shape, FloatFormat format) {
    return shape.withScalarType(code.context.floatType(format));
  }

  private Value widened(Value value) {
    Type words = value.type().withScalarType(code.context.intType(Float.SIZE));
    Value bits =
        code.binary(Opcode.SHL, code.cast(Opcode.ZEXT, code.laneBits(value), words), SHIFT);
    return code.cast(Opcode.BITCAST, bits, shaped(words, FloatFormat.FLOAT));
  }

  /** To nearest, with ties to even. */
  private Value rounded(Value single, Type type) {
    Value bits = code.laneBits(single);
    Value high = code.binary(Opcode.LSHR, bits, SHIFT);
    Value bias = code.binary(Opcode.ADD, code.binary(Opcode.AND, high, 1), Short.MAX_VALUE);
    Value number = code.binary(Opcode.LSHR, code.binary(Opcode.ADD, bits, bias), SHIFT);
    Value result =
        code.select(
            code.compare(Predicate.F_UNO, single, single),
            code.binary(Opcode.OR, high, QUIET),
            number);
    return code.cast(
        Opcode.BITCAST,
        code.cast(Opcode.TRUNC, result, type.withScalarType(code.context.intType(SHIFT))),
        type);
  }

  /** Of the two floats around a wider number, the odd one, which remembers that it was inexact. */
  private Value roundedToOdd(Value wide) {
    Value near = code.cast(Opcode.FPTRUNC, wide, shaped(wide.type(), FloatFormat.FLOAT));
    if (near == wide) {
      return wide;
    }
    Value back = code.cast(Opcode.FPEXT, near, wide.type());
    Value bits = code.laneBits(near);
    Value isFarther =
        code.binary(Opcode.XOR, code.compare(Predicate.F_OGT, back, wide), code.isNegative(bits));
    Value nearer = code.binary(Opcode.SUB, bits, code.cast(Opcode.ZEXT, isFarther, bits.type()));
    Value odd = code.cast(Opcode.BITCAST, code.binary(Opcode.OR, nearer, 1), near.type());
    return code.select(code.compare(Predicate.F_ONE, back, wide), odd, near);
  }
}
