package dev.bitloom.passes.internal.combine.call;

import dev.bitloom.analysis.internal.value.LibraryFunction;
import dev.bitloom.analysis.internal.value.TargetLibrary;
import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.ir.internal.number.FloatMath;
import dev.bitloom.ir.internal.number.SoftFloat;
import dev.bitloom.passes.internal.combine.Combiner;
import dev.bitloom.passes.internal.combine.Match;
import dev.bitloom.passes.internal.fold.Floats;
import dev.bitloom.passes.internal.fold.FoldingBuilder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Powers, exponentials and logarithms. A call that may set errno goes only if it cannot fail. */
public final class PowerFolds {
  private PowerFolds() {}

  public static @Nullable Value ofCall(Combiner combiner, Call call) {
    return MathCall.fold(combiner, call, PowerFolds::fold);
  }

  private static @Nullable Value fold(Combiner combiner, MathCall math) {
    if (!FloatMath.supports(math.call().type().floatFormat())) {
      return null;
    }
    Value result =
        switch (math.function()) {
          case POW -> power(combiner, math);
          case EXP2 -> twoToThe(combiner, math, math.argument(0));
          default -> null;
        };
    return result == null && math.has(Flags.REASSOC) && math.isPure()
        ? composition(combiner, math)
        : result;
  }

  private static boolean is(Value value, double number) {
    SoftFloat constant = Floats.of(value);
    return constant != null && constant.isExactly(number);
  }

  private static @Nullable Value power(Combiner combiner, MathCall pow) {
    Value base = pow.argument(0);
    Value exponent = pow.argument(1);
    if (is(base, 1) || is(exponent, 0) || is(exponent, -0.0)) {
      return pow.constant(1);
    }
    if (is(exponent, 1)) {
      return base;
    }
    Value scaled = is(base, 2) ? twoToThe(combiner, pow, exponent) : null;
    if (scaled != null || !pow.isPure()) {
      return scaled;
    }
    FoldingBuilder build = combiner.build();
    int flags = pow.call().flags();
    if (is(exponent, 2) || is(exponent, -1)) {
      return smallPower(combiner, pow.call(), is(exponent, 2));
    }
    // pow gives +0 for -0 and infinity for minus infinity, and sqrt does not.
    if (is(exponent, 0.5) && pow.has(Flags.NSZ | Flags.NINF)) {
      return build.intrinsic(Intrinsic.SQRT, flags, base);
    }
    TargetLibrary target = new TargetLibrary(pow.call().function().module());
    Type intType = target.intType();
    if (!pow.has(Flags.AFN)
        || !target.compiles(Intrinsic.POWI)
        || base.type().isVector()
        || !isFromInt(exponent, intType)
        || !intType.isInteger(Integer.SIZE)) {
      return null;
    }
    Type[] overloads =
        Arrays.copyOf(
            new Type[] {base.type(), intType}, Intrinsic.POWI.overloadCount(combiner.release()));
    return build.intrinsic(
        Intrinsic.POWI, overloads, flags, base, asInt(combiner, exponent, intType));
  }

  /** The square or the reciprocal of a call's first argument. */
  private static @Nullable Value smallPower(Combiner combiner, Call call, boolean squares) {
    Value base = call.argument(0);
    if (squares) {
      return combiner.facts().isNotUndef(base, call)
          ? combiner.build().binary(Opcode.FMUL, base, base, call.flags())
          : null;
    }
    return combiner.build().binary(Opcode.FDIV, one(call), base, call.flags());
  }

  private static Constant one(Call call) {
    return Floats.constant(call.type(), SoftFloat.of(call.type().floatFormat(), 1));
  }

  public static @Nullable Value integerPower(Combiner combiner, Call powi) {
    ApInt exponent = Constants.intValue(powi.argument(1));
    if (exponent == null
        || powi.hasFunctionAttribute(AttributeKind.STRICT_FP)
        || !FloatMath.supports(powi.type().floatFormat())) {
      return null;
    }
    if (exponent.isZero() || exponent.isAllOnes()) {
      return exponent.isZero() ? one(powi) : smallPower(combiner, powi, false);
    }
    if (exponent.isOne()) {
      return powi.argument(0);
    }
    if (!exponent.testBit(0)
        && MathFolds.changesOnlySign(powi.argument(0))
        && powi.attributes().parameter(0).isEmpty()) {
      return combiner.setOperand(powi, 0, powi.argument(0).operand(0));
    }
    return exponent.limitedValue(3) == 2 ? smallPower(combiner, powi, true) : null;
  }

  /** Whether the value is converted from an integer that fits a C int. */
  private static boolean isFromInt(Value value, Type intType) {
    boolean signed = value.opcode() == Opcode.SITOFP;
    return (signed || value.opcode() == Opcode.UITOFP)
        && value.operand(0).type().scalarBits() + (signed ? 0 : 1) <= intType.scalarBits();
  }

  private static Value asInt(Combiner combiner, Value converted, Type intType) {
    return combiner
        .build()
        .resize(
            converted.operand(0),
            converted.type().withScalarType(intType),
            converted.opcode() == Opcode.SITOFP);
  }

  /** A whole power of two is an ldexp. An exponent that was rounded is out of range either way. */
  private static @Nullable Value twoToThe(Combiner combiner, MathCall math, Value exponent) {
    Call call = math.call();
    TargetLibrary target = new TargetLibrary(call.function().module());
    Type intType = target.intType();
    if (!isFromInt(exponent, intType)) {
      return null;
    }
    if (math.isPure() && new TargetLibrary(call.function().module()).compiles(Intrinsic.LDEXP)) {
      Value power = asInt(combiner, exponent, intType);
      Type[] overloads = {call.type(), power.type()};
      return combiner.build().intrinsic(Intrinsic.LDEXP, overloads, call.flags(), one(call), power);
    }
    if (math.isIntrinsic() || !target.passesIntPlainly() || !target.hasFloatMath()) {
      return null;
    }
    LibraryCall library = new LibraryCall(combiner, call, math.function());
    String suffix = call.callee().name().substring(math.function().stem().length());
    IrFunction ldexp =
        library.declare(LibraryFunction.LDEXP, suffix, call.type(), call.type(), intType);
    return ldexp == null
        ? null
        : library.callInstead(ldexp, one(call), asInt(combiner, exponent, intType));
  }

  /** The base of an exponential or a logarithm; 0 for any other function. */
  private static double base(LibraryFunction function) {
    return switch (function) {
      case EXP, LOG -> Math.E;
      case EXP2, LOG2 -> 2;
      case EXP10, LOG10 -> 10;
      default -> 0;
    };
  }

  private static boolean isExponential(LibraryFunction function) {
    return function == LibraryFunction.EXP
        || function == LibraryFunction.EXP2
        || function == LibraryFunction.EXP10;
  }

  /** A function of another's result, as real numbers have it. */
  private static @Nullable Value composition(Combiner combiner, MathCall outer) {
    MathCall inner = MathCall.of(outer.argument(0));
    if (inner == null) {
      return null;
    }
    double base = base(outer.function());
    boolean raises = isExponential(outer.function());
    if (base != 0 && base == base(inner.function()) && raises != isExponential(inner.function())) {
      return inner.argument(0);
    }
    if (base != 0
        && !raises
        && inner.function() == LibraryFunction.POW
        && is(inner.argument(0), base)) {
      return inner.argument(1);
    }
    if (outer.function() != LibraryFunction.SQRT
        || !isExponential(inner.function())
        || !inner.isPure()
        || !inner.has(Flags.REASSOC)
        || !inner.call().hasOneUse()) {
      return null;
    }
    int flags = outer.call().flags() & inner.call().flags();
    return inner.with(
        combiner,
        combiner.build().binary(Opcode.FMUL, inner.argument(0), outer.constant(0.5), flags),
        flags);
  }

  public static @Nullable Value product(Combiner combiner, Instruction root) {
    MathCall left = (root.flags() & Flags.REASSOC) == 0 ? null : MathCall.of(root.operand(0));
    MathCall right = left == null ? null : MathCall.pure(root.operand(1), left.function());
    if (left == null
        || right == null
        || !left.isPure()
        || !isExponential(left.function())
        || !Match.hasOneUser(left.call())
        || !Match.hasOneUser(right.call())) {
      return null;
    }
    Opcode opcode = root.opcode() == Opcode.FMUL ? Opcode.FADD : Opcode.FSUB;
    // An infinite exponent can give a finite power.
    int flags = root.flags() & ~Flags.NINF;
    return left.with(
        combiner,
        combiner.build().binary(opcode, left.argument(0), right.argument(0), flags),
        flags);
  }
}
