package dev.bitloom.passes.internal.combine.normal;

import dev.bitloom.analysis.internal.value.Immediates;
import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.passes.internal.combine.Combiner;
import dev.bitloom.passes.internal.fold.FoldingBuilder;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Turns a product with, or a quotient by, a computed power of two into a shift by its exponent. */
public final class Logarithm {
  private static final int MAX_DEPTH = 4;

  private Logarithm() {}

  public static @Nullable Value toShift(Combiner combiner, Instruction root) {
    boolean divides = root.opcode() == Opcode.UDIV;
    for (int side = 1; side >= (divides ? 1 : 0); side--) {
      Value power = root.operand(side);
      if (power instanceof Instruction && isPower(power, divides, MAX_DEPTH)) {
        Value exponent = exponent(power, combiner.build());
        int flags = root.flags() & (Flags.EXACT | Flags.NUW);
        return combiner
            .build()
            .binary(divides ? Opcode.LSHR : Opcode.SHL, root.operand(1 - side), exponent, flags);
      }
    }
    return null;
  }

  /**
   * Whether the value is a power of two whose exponent costs no more instructions than it does.
   *
   * @param nonZero whether the value may be assumed not to be zero, as a divisor may
   */
  private static boolean isPower(Value value, boolean nonZero, int depth) {
    ApInt constant = Constants.intValue(value);
    if (constant != null) {
      return constant.isPowerOfTwo();
    }
    if (value.opcode() == Opcode.SHL && Immediates.isOne(value.operand(0))) {
      return true;
    }
    if (depth == 0 || !value.hasOneUse()) {
      return false;
    }
    return switch (value.opcode()) {
      case ZEXT -> isPower(value.operand(0), nonZero, depth - 1);
      case TRUNC ->
          (nonZero || value.hasFlags(Flags.NUW)) && isPower(value.operand(0), nonZero, depth - 1);
      case AND -> nonZero && maskedPower(value, depth) != null;
      case SHL ->
          (nonZero || value.flags() != Flags.NONE) && isPower(value.operand(0), nonZero, depth - 1);
      case LSHR ->
          (nonZero || value.hasFlags(Flags.EXACT)) && isPower(value.operand(0), nonZero, depth - 1);
      case SELECT ->
          isPower(value.operand(1), nonZero, depth - 1)
              && isPower(value.operand(2), nonZero, depth - 1);
      // The greater of two values is not zero even if the other is.
      case CALL ->
          (Intrinsic.of(value) == Intrinsic.UMIN || Intrinsic.of(value) == Intrinsic.UMAX)
              && isPower(value.operand(0), false, depth - 1)
              && isPower(value.operand(1), false, depth - 1);
      default -> false;
    };
  }

  /** The operand of an {@code and} that it must equal unless it is zero, or null. */
  private static @Nullable Value maskedPower(Value and, int depth) {
    for (int i = 0; i < 2; i++) {
      if (isPower(and.operand(i), true, depth - 1)) {
        return and.operand(i);
      }
    }
    return null;
  }

  private static Value exponent(Value power, FoldingBuilder builder) {
    ApInt constant = Constants.intValue(power);
    if (constant != null) {
      return Constants.integer(power.type(), constant.log2());
    }
    Value first = power.operand(0);
    return switch (power.opcode()) {
      case ZEXT, TRUNC -> builder.cast(power.opcode(), exponent(first, builder), power.type());
      case AND -> exponent(Objects.requireNonNull(maskedPower(power, MAX_DEPTH)), builder);
      case SHL ->
          Immediates.isOne(first)
              ? power.operand(1)
              : builder.binary(Opcode.ADD, power.operand(1), exponent(first, builder));
      case LSHR -> builder.binary(Opcode.SUB, exponent(first, builder), power.operand(1));
      case SELECT ->
          builder.select(
              first, exponent(power.operand(1), builder), exponent(power.operand(2), builder));
      default ->
          builder.intrinsic(
              Intrinsic.of(power),
              Flags.NONE,
              exponent(first, builder),
              exponent(power.operand(1), builder));
    };
  }
}
