package dev.bitloom.analysis.internal.value;

import dev.bitloom.ir.ArrayType;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Value;

/** The types that the indices of a getelementptr, instruction or constant, step through. */
public final class GepSteps {
  private GepSteps() {}

  /** The aggregate or vector that the operand at a position, from 2 on, indexes into. */
  public static Type outerType(Value gep, int position) {
    Type type = gep.sourceElementType();
    for (int i = 2; i < position; i++) {
      type = type.indexed(gep.operand(i));
    }
    return type;
  }

  /** The type that the whole getelementptr arrives at. */
  public static Type resultType(Value gep) {
    return outerType(gep, gep.operandCount());
  }

  /** Whether the last index counts elements of {@link #resultType} that lie as in an array. */
  public static boolean endsInArrayStep(Value gep) {
    int last = gep.operandCount() - 1;
    return last == 1 || (last > 1 && outerType(gep, last) instanceof ArrayType);
  }

  /** Whether every index is zero. */
  public static boolean isZero(Value gep) {
    for (int i = 1; i < gep.operandCount(); i++) {
      if (!Constants.isZero(gep.operand(i))) {
        return false;
      }
    }
    return true;
  }

  public static boolean hasConstantIndices(Value gep) {
    for (int i = 1; i < gep.operandCount(); i++) {
      if (!(gep.operand(i) instanceof Constant)) {
        return false;
      }
    }
    return true;
  }
}
