package dev.bitloom.passes.internal.fold;

import dev.bitloom.analysis.internal.value.Denormals;
import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.FloatFormat;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.UndefConstant;
import dev.bitloom.ir.internal.number.FloatMath;
import dev.bitloom.ir.internal.number.SoftFloat;
import java.math.RoundingMode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** NVIDIA's conversions to integers, minima and maxima, whose names spell their PTX modifiers. */
final class PtxIntrinsics {
  static final String PREFIX = "llvm.nvvm.";

  private PtxIntrinsics() {}

  static @Nullable Constant fold(String name, Type type, Constant[] arguments) {
    List<String> words = List.of(name.substring(PREFIX.length()).split("\\.", -1));
    String operation = words.get(0);
    return switch (operation) {
      case "f2i", "f2ui", "f2ll", "f2ull", "d2i", "d2ui", "d2ll", "d2ull" ->
          arguments.length == 1 && type.isInteger()
              ? convert(words, operand(arguments[0], words), type)
              : null;
      case "fmin", "fmax" ->
          arguments.length == 2 && type.isFloat() && (words.contains("f") || words.contains("d"))
              ? choose(words, arguments, type)
              : null;
      default -> null;
    };
  }

  private static @Nullable SoftFloat operand(Constant argument, List<String> words) {
    SoftFloat value = argument.type().isFloat() ? Floats.of(argument) : null;
    return value != null && words.contains("ftz") ? Denormals.PRESERVE_SIGN.flush(value) : value;
  }

  private static @Nullable Constant convert(
      List<String> words, @Nullable SoftFloat value, Type type) {
    RoundingMode mode =
        switch (words.size() > 1 ? words.get(1) : "") {
          case "rn" -> RoundingMode.HALF_EVEN;
          case "rz" -> RoundingMode.DOWN;
          case "rm" -> RoundingMode.FLOOR;
          case "rp" -> RoundingMode.CEILING;
          default -> null;
        };
    if (value == null || mode == null) {
      return null;
    }
    int width = type.scalarBits();
    if (value.isNaN() && (width == Long.SIZE || value.format() == FloatFormat.DOUBLE)) {
      return Constants.integer(type, ApInt.signedMin(width));
    }
    boolean signed = words.get(0).indexOf('u') < 0;
    return Constants.integer(
        type, FloatIntrinsics.saturate(value.roundToIntegral(mode), width, signed));
  }

  private static @Nullable Constant choose(List<String> words, Constant[] arguments, Type type) {
    // An undef may be the other operand.
    SoftFloat a = operand(arguments[arguments[0] instanceof UndefConstant ? 1 : 0], words);
    SoftFloat b = operand(arguments[arguments[1] instanceof UndefConstant ? 0 : 1], words);
    if (a == null || b == null || arguments[0].type() != type || arguments[1].type() != type) {
      return null;
    }
    boolean byMagnitude = words.contains("xorsign");
    SoftFloat x = byMagnitude ? a.abs() : a;
    SoftFloat y = byMagnitude ? b.abs() : b;
    SoftFloat result =
        words.get(0).equals("fmin") ? FloatMath.minimumNumber(x, y) : FloatMath.maximumNumber(x, y);
    if (result.isNaN() || (words.contains("nan") && (a.isNaN() || b.isNaN()))) {
      // Single precision has one canonical NaN; for a double the payload is not specified.
      return Constants.floating(
          type, words.contains("f") ? ApInt.signedMax(type.scalarBits()) : result.bits());
    }
    return Floats.constant(
        type, byMagnitude ? result.withSign(a.isNegative() != b.isNegative()) : result);
  }
}
