package dev.bitloom.convert.internal.up;

import dev.bitloom.ir.Constant;
import dev.bitloom.ir.ConstantExpr;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Value;

/** The constant expressions that LLVM never keeps, because they are one of their own operands. */
public final class Identities {
  private Identities() {}

  /** The operand that the expression equals, or else the expression. */
  public static Constant simplify(ConstantExpr expression) {
    Constant first = expression.constantOperand(0);
    boolean isIdentity =
        expression.type() == first.type()
            && (expression.opcode() == Opcode.BITCAST
                || (expression.inRange() == null && addsNothing(expression)));
    return isIdentity ? first : expression;
  }

  /** Whether the value is a getelementptr whose indices are all zero. */
  static boolean addsNothing(Value value) {
    boolean zero = value.opcode() == Opcode.GETELEMENTPTR;
    for (int i = 1; zero && i < value.operandCount(); i++) {
      zero = Constants.isZero(value.operand(i));
    }
    return zero;
  }
}
