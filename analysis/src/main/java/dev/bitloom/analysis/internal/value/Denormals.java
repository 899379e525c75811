package dev.bitloom.analysis.internal.value;

import dev.bitloom.ir.Attribute;
import dev.bitloom.ir.AttributeSet;
import dev.bitloom.ir.FloatFormat;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.internal.number.FloatClass;
import dev.bitloom.ir.internal.number.SoftFloat;
import org.jspecify.annotations.Nullable;

/** What a function's float arithmetic does with subnormal numbers. */
public enum Denormals {
  IEEE,
  PRESERVE_SIGN,
  POSITIVE_ZERO,
  /** Any of the others, as the running program decides. */
  DYNAMIC;

  /** How subnormal operands are read. */
  public static Denormals ofInputs(IrFunction function, FloatFormat format) {
    String modes = modes(function, format);
    return parse(modes.substring(modes.indexOf(',') + 1));
  }

  /** How subnormal results may be written. */
  public static Denormals ofOutputs(IrFunction function, FloatFormat format) {
    String modes = modes(function, format);
    return parse(modes.indexOf(',') < 0 ? modes : modes.substring(0, modes.indexOf(',')));
  }

  private static String modes(IrFunction function, FloatFormat format) {
    AttributeSet attributes = function.attributes().function();
    Attribute own = format == FloatFormat.FLOAT ? attributes.find("denormal-fp-math-f32") : null;
    Attribute found = own != null ? own : attributes.find("denormal-fp-math");
    return found == null ? "" : found.value();
  }

  private static Denormals parse(String mode) {
    return switch (mode) {
      case "", "ieee" -> IEEE;
      case "preserve-sign" -> PRESERVE_SIGN;
      case "positive-zero" -> POSITIVE_ZERO;
      default -> DYNAMIC;
    };
  }

  /** The value that stands in for this one, or null if that is not known. */
  public @Nullable SoftFloat flush(SoftFloat value) {
    if (this == IEEE || !value.is(FloatClass.SUBNORMAL)) {
      return value;
    }
    return this == DYNAMIC
        ? null
        : SoftFloat.zero(value.format(), this == PRESERVE_SIGN && value.isNegative());
  }
}
