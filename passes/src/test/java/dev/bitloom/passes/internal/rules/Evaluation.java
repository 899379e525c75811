package dev.bitloom.passes.internal.rules;

import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.Argument;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.FloatConstant;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.ir.internal.number.FloatClass;
import dev.bitloom.passes.internal.fold.ConstantFold;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Compares two expressions over a function's arguments by folding them on sample inputs. */
final class Evaluation {
  private static final int SAMPLES = 24;

  private Evaluation() {}

  static Value returned(IrFunction function) {
    return function.entryBlock().terminator().operand(0);
  }

  /** An input on which {@code after} does not refine {@code before}, or the empty string. */
  static String difference(IrFunction function, Value before, Value after, Random random) {
    ConstantFold folder = new ConstantFold(function);
    for (int sample = 0; sample < SAMPLES; sample++) {
      List<Constant> inputs = new ArrayList<>();
      for (int i = 0; i < function.argumentCount(); i++) {
        inputs.add(sample(function.argument(i).type(), random));
      }
      Constant expected = evaluate(before, inputs, folder);
      Constant actual = evaluate(after, inputs, folder);
      if (expected != null && actual != null && !refines(expected, actual)) {
        return "on " + inputs + " gave " + actual + " for " + expected;
      }
    }
    return "";
  }

  private static Constant sample(Type type, Random random) {
    int width = type.scalarBits();
    ApInt bits =
        switch (random.nextInt(3)) {
          case 0 -> ApInt.of(width, random.nextInt(9) - 1);
          case 1 -> ApInt.signedMin(width).add(random.nextInt(3) - 1);
          default -> ApInt.of(width, random.nextLong());
        };
    return Lanes.constant(type, bits);
  }

  private static Constant evaluate(Value value, List<Constant> inputs, ConstantFold folder) {
    if (!(value instanceof Instruction instruction)) {
      return value instanceof Argument argument ? inputs.get(argument.index()) : (Constant) value;
    }
    boolean showsNanBits =
        instruction.opcode() == Opcode.BITCAST
            || Matchers.intrinsic(instruction) == Intrinsic.COPYSIGN;
    Constant[] operands = new Constant[instruction.operandCount()];
    for (int i = 0; i < operands.length; i++) {
      operands[i] = evaluate(instruction.operand(i), inputs, folder);
      if (operands[i] == null || (showsNanBits && isNan(operands[i]))) {
        return null;
      }
    }
    Constant result = folder.fold(instruction, operands);
    if (result == null || instruction.flags() == Flags.NONE) {
      return result;
    }
    // The folder may ignore fast-math flags, since that refines them.
    int excluded = instruction.hasFlags(Flags.NNAN) ? FloatClass.NAN : 0;
    excluded |= instruction.hasFlags(Flags.NINF) ? FloatClass.INF : 0;
    boolean broken = is(result, excluded);
    boolean seesZero = is(result, FloatClass.ZERO);
    for (int i = 0; i < operands.length && instruction.opcode() != Opcode.SELECT; i++) {
      broken |= is(operands[i], excluded);
      seesZero |= is(operands[i], FloatClass.ZERO);
    }
    if (broken) {
      return result.type().poison();
    }
    return seesZero && instruction.hasFlags(Flags.NSZ) ? null : result;
  }

  private static boolean refines(Constant expected, Constant actual) {
    return expected == actual || expected.isPoison() || (isNan(expected) && isNan(actual));
  }

  private static boolean isNan(Constant constant) {
    return is(constant, FloatClass.NAN);
  }

  private static boolean is(Constant constant, int classes) {
    return constant instanceof FloatConstant && Lanes.floatLane(constant, 0).is(classes);
  }
}
