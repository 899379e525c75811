package dev.bitloom.convert.internal.down;

import dev.bitloom.convert.internal.backend.BackEnd;
import dev.bitloom.ir.Argument;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.FloatFormat;
import dev.bitloom.ir.FunctionType;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.Type;
import java.util.stream.IntStream;

/**
 * Finds the functions whose arguments an older back end puts elsewhere, though others call them or
 * define them.
 */
final class Conventions {
  private static final int INTEGER_REGISTERS = 6;
  private static final int FLOAT_REGISTERS = 8;
  private static final int WIDE = 128;

  private Conventions() {}

  static void run(Lowering lowering) {
    String triple = lowering.module.targetTriple();
    boolean hasWideRegisters = triple.startsWith("x86_64") && !triple.contains("windows");
    lowering.forEachGlobal(
        global -> {
          if (!(global instanceof IrFunction function)
              || function.linkage().isLocal()
              || function.isIntrinsic()) {
            return;
          }
          if (hasWideRegisters
              && lowering.crosses(Downgrade.WIDE_ARGUMENT)
              && movesWideInteger(function)) {
            lowering.count(Downgrade.WIDE_ARGUMENT);
          }
          if (lowering.backEnd == BackEnd.X86
              && lowering.crosses(Downgrade.HALF_ARGUMENT)
              && movesHalf(function, triple.startsWith("x86_64"))) {
            lowering.count(Downgrade.HALF_ARGUMENT);
          }
        });
  }

  /**
   * A {@code half} went where an {@code i16} does. With 32 bits, arguments are on the stack anyway.
   */
  private static boolean movesHalf(IrFunction function, boolean hasArgumentsInRegisters) {
    FunctionType type = function.functionType();
    return IntStream.range(0, hasArgumentsInRegisters ? type.partCount() : 1)
        .anyMatch(
            i ->
                type.part(i).isFloatOrFloatVector()
                    && type.part(i).floatFormat() == FloatFormat.HALF);
  }

  /**
   * An {@code i128} could be split between the last register and the stack, and was aligned to 8
   * there.
   */
  private static boolean movesWideInteger(IrFunction function) {
    int integers = INTEGER_REGISTERS;
    int floats = FLOAT_REGISTERS;
    long stackWords = 0;
    for (Argument argument : function.arguments()) {
      Type type = argument.type();
      Type copied = argument.attributes().type(AttributeKind.BY_VAL);
      if (copied != null) {
        stackWords +=
            (function.module().dataLayout().allocSize(copied) + Long.BYTES - 1) / Long.BYTES;
      } else if (type.isInteger(WIDE)) {
        if (integers == 1 || (integers == 0 && stackWords % 2 != 0)) {
          return true;
        }
        integers = Math.max(0, integers - 2);
      } else if (type.isInteger() || type.isPointer()) {
        stackWords += integers == 0 ? 1 : 0;
        integers = Math.max(0, integers - 1);
      } else if (type.isFloat() && floats-- <= 0) {
        stackWords++;
      }
    }
    return false;
  }
}
