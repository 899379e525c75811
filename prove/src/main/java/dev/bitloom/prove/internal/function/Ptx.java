package dev.bitloom.prove.internal.function;

import static dev.bitloom.prove.internal.smt.Smt.*;

import dev.bitloom.ir.Call;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.Type;
import dev.bitloom.prove.internal.meaning.Floats;
import dev.bitloom.prove.internal.meaning.Scalar;
import dev.bitloom.rules.language.Operation;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** NVIDIA's intrinsics for the PTX instructions cvt (to an integer), min and max. */
final class Ptx {
  private static final Pattern CONVERSION =
      Pattern.compile(
          "llvm\\.nvvm\\.[fd]2(?<unsigned>u)?(?:i|ll)\\.r(?<mode>[nzmp])(?<ftz>\\.ftz)?");
  private static final Pattern EXTREME =
      Pattern.compile(
          "llvm\\.nvvm\\.f(?:(?<min>min)|max)(?<ftz>\\.ftz)?(?<nan>\\.nan)?(?<xor>\\.xorsign\\.abs)?\\.[fd]");

  private final Execution run;
  private final Call call;
  private final Type type;
  private final Scalar format;

  private Ptx(Execution run, Call call, Type type, Scalar format) {
    this.run = run;
    this.call = call;
    this.type = type;
    this.format = format;
  }

  /** Null for any other call. */
  static @Nullable List<Lane> apply(Execution run, Call call, List<List<Lane>> arguments) {
    IrFunction callee = call.calledFunction();
    if (callee == null || arguments.isEmpty() || !call.argument(0).type().isFloat()) {
      return null;
    }
    Type type = call.argument(0).type();
    Scalar format = run.universe.shapes.scalar(type);
    if (format == null || Arrays.stream(call.arguments()).anyMatch(one -> one.type() != type)) {
      return null;
    }
    Ptx ptx = new Ptx(run, call, type, format);
    Matcher conversion = CONVERSION.matcher(callee.name());
    Matcher extreme = EXTREME.matcher(callee.name());
    Lane[] x = Operations.across(arguments, 0);
    if (conversion.matches() && x.length == 1 && call.type().isInteger()) {
      return List.of(ptx.converted(conversion, x[0]));
    }
    return extreme.matches() && x.length == 2 && call.type() == type
        ? List.of(ptx.extreme(extreme, x[0], x[1]))
        : null;
  }

  private Lane converted(Matcher name, Lane operand) {
    Operation rounding =
        switch (name.group("mode")) {
          case "n" -> Operation.ROUNDEVEN;
          case "z" -> Operation.FTRUNC;
          case "m" -> Operation.FLOOR;
          default -> Operation.CEIL;
        };
    Lane whole = plain(rounding, seen(name, operand));
    Lane clamped =
        run.intrinsics.saturated(whole, type, call.type(), name.group("unsigned") == null);
    int width = call.type().scalarBits();
    // A NaN gives zero only where neither type has 64 bits.
    String isOdd = Math.max(width, format.bits()) == Long.SIZE ? isNan(operand) : FALSE;
    return new Lane(ite(isOdd, signedMin(width), clamped.bits()), operand.poison());
  }

  private Lane extreme(Matcher name, Lane a, Lane b) {
    boolean isLeast = name.group("min") != null;
    Operation operation =
        name.group("nan") != null
            ? isLeast ? Operation.MINIMUM : Operation.MAXIMUM
            : isLeast ? Operation.MINIMUMNUM : Operation.MAXIMUMNUM;
    Lane result;
    if (name.group("xor") == null) {
      result = plain(operation, seen(name, a), seen(name, b));
    } else {
      Lane size =
          plain(
              operation,
              plain(Operation.FABS, seen(name, a)),
              plain(Operation.FABS, seen(name, b)));
      String negative = ne(Floats.sign(a.bits(), format), Floats.sign(b.bits(), format));
      result = new Lane(Floats.withSign(size.bits(), negative, format), size.poison());
    }
    // Single precision has one NaN for results.
    return format.equals(Scalar.FLOAT)
        ? new Lane(ite(isNan(result), signedMax(format.bits()), result.bits()), result.poison())
        : result;
  }

  private Lane seen(Matcher name, Lane operand) {
    return name.group("ftz") == null ? operand : run.universe.flushed(operand, format, TRUE, TRUE);
  }

  private Lane plain(Operation operation, Lane... operands) {
    return run.operations.arithmetic.apply(new Arithmetic.Site(operation, type), operands);
  }

  private String isNan(Lane lane) {
    return run.terms.floats.test("isNaN", lane.bits(), format);
  }
}
