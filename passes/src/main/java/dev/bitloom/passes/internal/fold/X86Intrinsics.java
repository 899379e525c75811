package dev.bitloom.passes.internal.fold;

import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.internal.number.SoftFloat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The x86 conversions of a vector's first lane to an integer. */
final class X86Intrinsics {
  static final String PREFIX = "llvm.x86.";

  private static final Pattern CONVERSION =
      Pattern.compile("(?:sse2?|avx512)\\.v?cvt(?<truncates>t)?s[sd]2(?<unsigned>u)?si(?:32|64)?");

  private X86Intrinsics() {}

  static @Nullable Constant fold(String name, Type type, Constant[] arguments) {
    Matcher conversion = CONVERSION.matcher(name.substring(PREFIX.length()));
    if (!conversion.matches()
        || !type.isInteger()
        || arguments.length == 0
        || !arguments[0].type().isVector()) {
      return null;
    }
    Constant lane = arguments[0].element(0);
    SoftFloat value = lane == null || !lane.type().isFloat() ? null : Floats.of(lane);
    // The others round as a control register says, which only a whole number ignores.
    if (value == null || !(conversion.group("truncates") != null || value.isInteger())) {
      return null;
    }
    ApInt whole = value.toInteger(type.scalarBits(), conversion.group("unsigned") == null);
    return whole == null ? null : Constants.integer(type, whole);
  }
}
