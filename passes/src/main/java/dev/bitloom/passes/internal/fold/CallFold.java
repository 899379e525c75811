package dev.bitloom.passes.internal.fold;

import dev.bitloom.analysis.internal.value.LibraryFunction;
import dev.bitloom.ir.AggregateConstant;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.GlobalValue;
import dev.bitloom.ir.InlineAsm;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.StructType;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.UndefConstant;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Calls of intrinsics and of the C math library, on scalars and lane by lane. */
final class CallFold {
  private final FloatFold floats;

  CallFold(FloatFold floats) {
    this.floats = floats;
  }

  @Nullable Constant call(Call call, Constant[] operands) {
    if (!(operands[call.calleeIndex()] instanceof IrFunction callee)
        || callee.functionType() != call.functionType()
        || call.type().isVoid()
        || call.hasBundles()
        || call.tailKind() == Call.TailKind.MUSTTAIL) {
      return null;
    }
    Constant[] arguments = Arrays.copyOf(operands, call.argumentCount());
    Intrinsic intrinsic = Intrinsic.declaredBy(callee);
    if (call.hasFunctionAttribute(AttributeKind.STRICT_FP) && FloatIntrinsics.covers(intrinsic)) {
      return null;
    }
    if (intrinsic != Intrinsic.NONE) {
      return intrinsic.existsIn(call.context().release())
          ? intrinsic(intrinsic, call.type(), arguments)
          : null;
    }
    if (callee.name().startsWith(PtxIntrinsics.PREFIX)) {
      return PtxIntrinsics.fold(callee.name(), call.type(), arguments);
    }
    if (callee.name().startsWith(X86Intrinsics.PREFIX)) {
      return call.hasFunctionAttribute(AttributeKind.STRICT_FP)
          ? null
          : X86Intrinsics.fold(callee.name(), call.type(), arguments);
    }
    IrFunction caller = floats.function();
    LibraryFunction function =
        caller == null || callee != call.callee() ? null : LibraryFunction.of(call, caller);
    return function == null ? null : MathLibrary.call(function, call.type(), arguments, floats);
  }

  @Nullable Constant intrinsic(Intrinsic intrinsic, Type type, Constant[] arguments) {
    if (!IntegerIntrinsics.covers(intrinsic) && !FloatIntrinsics.covers(intrinsic)) {
      return switch (intrinsic) {
        case EXPECT, EXPECT_WITH_PROBABILITY, ARITHMETIC_FENCE -> arguments[0];
        case IS_CONSTANT -> isLiteral(arguments[0]) ? Constants.bool(type, true) : null;
        default -> new VectorIntrinsics(this, floats).fold(intrinsic, type, arguments);
      };
    }
    if (type instanceof StructType pair) {
      Constant first = lanes(intrinsic, 0, pair.field(0), arguments);
      Constant second = lanes(intrinsic, 1, pair.field(1), arguments);
      return first == null || second == null ? null : Constants.aggregate(type, first, second);
    }
    return lanes(intrinsic, 0, type, arguments);
  }

  /** Folds one field of a lane-wise intrinsic's result; most have only field 0. */
  private @Nullable Constant lanes(
      Intrinsic intrinsic, int field, Type type, Constant[] arguments) {
    if (type.isVector()) {
      return Lanes.map(type, lane -> lanes(intrinsic, field, type.scalarType(), lane), arguments);
    }
    Constant[] numbers = arguments.clone();
    for (int i = 0; i < numbers.length; i++) {
      if (numbers[i].isPoison()) {
        return type.poison();
      }
      numbers[i] = numbers[i] instanceof UndefConstant ? numbers[i].type().zero() : numbers[i];
    }
    for (Constant number : numbers) {
      if (BitCasts.bitsOf(number) == null) {
        return null;
      }
    }
    return IntegerIntrinsics.covers(intrinsic)
        ? IntegerIntrinsics.fold(intrinsic, field, type, numbers)
        : FloatIntrinsics.fold(intrinsic, field, type, numbers, floats);
  }

  /** Whether the constant is known without the linker's help. */
  private static boolean isLiteral(Constant constant) {
    if (!(constant instanceof AggregateConstant)) {
      return constant.operandCount() == 0
          && !(constant instanceof GlobalValue || constant instanceof InlineAsm);
    }
    boolean literal = Expressions.isSmall(constant);
    for (int i = 0; literal && i < constant.operandCount(); i++) {
      literal = isLiteral(constant.constantOperand(i));
    }
    return literal;
  }
}
