package dev.bitloom.analysis.internal.value;

import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Value;
import org.jspecify.annotations.Nullable;

/** Sees the bitwise and the short-circuit spellings of boolean operations alike. */
public final class Logic {
  private Logic() {}

  /** Whether this is {@code and a, b} or {@code select a, b, false} on booleans. */
  public static boolean isAnd(Value value) {
    return value.opcode() == Opcode.AND
        ? value.type().isBoolOrBoolVector()
        : isBooleanSelect(value) && Constants.isZero(value.operand(2));
  }

  /** Whether this is {@code or a, b} or {@code select a, true, b} on booleans, and no and. */
  public static boolean isOr(Value value) {
    return value.opcode() == Opcode.OR
        ? value.type().isBoolOrBoolVector()
        : isBooleanSelect(value) && Immediates.isAllOnes(value.operand(1)) && !isAnd(value);
  }

  public static boolean isAndOrOr(Value value) {
    return isAnd(value) || isOr(value);
  }

  /** The {@code b} of an and or an or; its {@code a} is operand 0. */
  public static Value second(Value andOrOr) {
    return andOrOr.operand(andOrOr.opcode() == Opcode.SELECT && !isAnd(andOrOr) ? 2 : 1);
  }

  /** The {@code x} of {@code xor x, -1} at any width, else null. */
  public static @Nullable Value notOperand(Value value) {
    return value.opcode() == Opcode.XOR && Immediates.isAllOnes(value.operand(1))
        ? value.operand(0)
        : null;
  }

  private static boolean isBooleanSelect(Value value) {
    return value.opcode() == Opcode.SELECT && value.operand(0).type() == value.type();
  }
}
