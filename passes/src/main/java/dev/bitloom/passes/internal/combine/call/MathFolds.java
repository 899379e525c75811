package dev.bitloom.passes.internal.combine.call;

import dev.bitloom.analysis.internal.value.LibraryFunction;
import dev.bitloom.analysis.internal.value.TargetLibrary;
import dev.bitloom.ir.AttributeList;
import dev.bitloom.ir.AttributeSet;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.FloatFormat;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Instructions;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.MemoryEffects;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Use;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.ir.internal.number.FloatClass;
import dev.bitloom.ir.internal.number.FloatMath;
import dev.bitloom.ir.internal.number.SoftFloat;
import dev.bitloom.passes.internal.combine.Combiner;
import dev.bitloom.passes.internal.fold.Floats;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The math library: its functions as intrinsics, in a narrower type, and by their symmetry. */
public final class MathFolds {
  private MathFolds() {}

  public static @Nullable Value asIntrinsic(Combiner combiner, Call call) {
    return LibraryCall.fold(combiner, call, MathFolds::lower);
  }

  public static @Nullable Value inFloat(Combiner combiner, Call call) {
    return LibraryCall.fold(combiner, call, MathFolds::narrow);
  }

  public static @Nullable Value ofSymmetric(Combiner combiner, Call call) {
    return MathCall.fold(combiner, call, MathFolds::bySymmetry);
  }

  private static @Nullable Value lower(LibraryCall call) {
    LibraryFunction function = call.function();
    if (!function.isMath()) {
      return null;
    }
    Value[] arguments = call.call().arguments();
    int flags = call.call().flags();
    boolean isPure = function.neverFails() || !call.call().memoryEffects().mayWrite();
    return switch (function) {
      case FDIM -> positiveDifference(call);
      case FMOD ->
          isPure ? call.build().binary(Opcode.FREM, arguments[0], arguments[1], flags) : null;
      // C leaves open which of two zeros these give.
      case FMIN, FMAX -> call.build().intrinsic(function.intrinsic(), flags | Flags.NSZ, arguments);
      case SQRT ->
          isPure
                  || call.combiner()
                      .facts()
                      .isNever(arguments[0], FloatClass.BELOW_ZERO, call.call())
              ? call.build().intrinsic(Intrinsic.SQRT, flags, arguments)
              : null;
      default ->
          function.neverFails() && function.intrinsic().existsIn(call.combiner().release())
              ? call.build().intrinsic(function.intrinsic(), flags, arguments)
              : null;
    };
  }

  private static @Nullable Value positiveDifference(LibraryCall call) {
    if (Constants.isPoison(call.argument(0)) || Constants.isPoison(call.argument(1))) {
      return call.type().poison();
    }
    Constant folded =
        call.argument(0) instanceof Constant x && call.argument(1) instanceof Constant y
            ? call.combiner().folder().binary(Opcode.FSUB, x, y)
            : null;
    SoftFloat difference = folded == null ? null : Floats.of(folded);
    // An infinity that was there already is no overflow.
    boolean isExact =
        Stream.of(call.argument(0), call.argument(1))
            .map(Floats::of)
            .anyMatch(number -> number != null && number.isInfinite());
    if (difference == null
        || !difference.is(FloatClass.NORMAL | FloatClass.ZERO | (isExact ? FloatClass.INF : 0))) {
      return null;
    }
    return difference.isNegative() ? call.type().zero() : folded;
  }

  /**
   * A float's square root, taken in double and rounded back, is that of sqrtf. Other functions may
   * differ in the last place, which fast math allows.
   */
  private static @Nullable Value narrow(LibraryCall call) {
    LibraryFunction function = call.function();
    if (!function.isMath()
        || function.parameterCount() != 1
        || call.argument(0).opcode() != Opcode.FPEXT
        || function.neverFails()
        || (function != LibraryFunction.SQRT && (call.call().flags() & Flags.FAST) != Flags.FAST)) {
      return null;
    }
    Value source = call.argument(0).operand(0);
    Type narrow = source.type();
    for (Use use = call.call().firstUse(); use != null; use = use.next()) {
      if (use.user().opcode() != Opcode.FPTRUNC || use.user().type() != narrow) {
        return null;
      }
    }
    IrFunction callee =
        narrow.floatFormat() == FloatFormat.FLOAT && call.target().hasFloatMath()
            ? call.declare(function, "f", narrow, narrow)
            : null;
    return callee == null
        ? null
        : call.build().cast(Opcode.FPEXT, call.callInstead(callee, source), call.type());
  }

  private static @Nullable Value bySymmetry(Combiner combiner, MathCall math) {
    Value x = math.argument(0);
    int flags = math.call().flags();
    return switch (math.function()) {
      case COS, COSH -> changesOnlySign(x) ? math.with(combiner, x.operand(0), flags) : null;
      case POW ->
          changesOnlySign(x) && isEven(Floats.of(math.argument(1)))
              ? math.with(combiner, x.operand(0), flags)
              : null;
      case SIN, TAN, ASIN, ATAN, SINH, TANH, ERF, CBRT ->
          x.opcode() == Opcode.FNEG && x.hasOneUse()
              ? combiner.build().fneg(math.with(combiner, x.operand(0), flags), flags)
              : null;
      default -> null;
    };
  }

  static boolean changesOnlySign(Value value) {
    return value.opcode() == Opcode.FNEG
        || Intrinsic.of(value) == Intrinsic.FABS
        || Intrinsic.of(value) == Intrinsic.COPYSIGN;
  }

  private static boolean isEven(@Nullable SoftFloat number) {
    return number != null
        && FloatMath.supports(number.format())
        && number.isInteger()
        && FloatMath.scale(number, -1).isInteger();
  }

  /** The quotient of sine and cosine, and the product of tangent and cosine. */
  public static @Nullable Value tangent(Combiner combiner, Instruction root) {
    boolean divides = root.opcode() == Opcode.FDIV;
    int flags = root.flags();
    if ((flags & (divides ? Flags.REASSOC : Flags.REASSOC | Flags.CONTRACT)) == 0) {
      return null;
    }
    int side = MathCall.pure(root.operand(0), LibraryFunction.COS) != null ? 0 : 1;
    MathCall cosine = MathCall.pure(root.operand(side), LibraryFunction.COS);
    MathCall other =
        MathCall.pure(root.operand(1 - side), divides ? LibraryFunction.SIN : LibraryFunction.TAN);
    Intrinsic intrinsic = divides ? Intrinsic.TAN : Intrinsic.SIN;
    if (cosine == null
        || other == null
        || cosine.argument(0) != other.argument(0)
        || !cosine.call().hasOneUse()
        || !other.call().hasOneUse()) {
      return null;
    }
    Value result;
    if (new TargetLibrary(root.function().module()).compiles(intrinsic)) {
      result = combiner.build().intrinsic(intrinsic, flags, cosine.argument(0));
    } else {
      LibraryCall model = new LibraryCall(combiner, cosine.call(), LibraryFunction.COS);
      Type type = root.type();
      String suffix = type.isFloat() && type.floatFormat() == FloatFormat.FLOAT ? "f" : "";
      // In a funclet, a call that is no intrinsic would need a bundle.
      IrFunction tan =
          divides
                  && root.function().personality() == null
                  && type.isFloat()
                  && (type.floatFormat() == FloatFormat.DOUBLE || !suffix.isEmpty())
              ? model.declare(LibraryFunction.TAN, suffix, type, type)
              : null;
      if (tan == null) {
        return null;
      }
      Call call = Instructions.call(tan, cosine.argument(0));
      call.setAttributes(
          AttributeList.EMPTY.withFunction(
              MemoryEffects.NONE.applyTo(AttributeSet.EMPTY, combiner.release())));
      result = combiner.build().emit(call, flags);
    }
    return divides && side == 0
        ? combiner.build().binary(Opcode.FDIV, cosine.constant(1), result, flags)
        : result;
  }
}
