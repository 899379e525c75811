package dev.bitloom.passes.internal.combine.call;

import dev.bitloom.analysis.internal.value.LibraryFunction;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Value;
import dev.bitloom.passes.internal.combine.Combiner;
import org.jspecify.annotations.Nullable;

/** Output and formatting, where the text is known or needs no formatting. */
public final class PrintFolds {
  private PrintFolds() {}

  public static @Nullable Value ofCall(Combiner combiner, Call call) {
    return LibraryCall.fold(combiner, call, PrintFolds::fold);
  }

  private static @Nullable Value fold(LibraryCall call) {
    boolean isUnused = !call.call().hasUses();
    return switch (call.function()) {
      case PRINTF -> "".equals(formatted(call)) ? call.result(0) : isUnused ? line(call) : null;
      case FPRINTF -> isUnused && "".equals(formatted(call)) ? call.anything() : null;
      case FPUTS -> isUnused && "".equals(call.string(0)) ? call.anything() : null;
      case FWRITE -> call.size(1) == 0 || call.size(2) == 0 ? call.result(0) : null;
      case SPRINTF -> toBuffer(call, Integer.MAX_VALUE);
      case SNPRINTF -> toBuffer(call, call.size(1));
      default -> null;
    };
  }

  /** What a format gives, if it has only %%, and %s and %c of constants; else null. */
  private static @Nullable String formatted(LibraryCall call) {
    int next = call.function().parameterCount();
    String format = call.string(next - 1);
    if (format == null) {
      return null;
    }
    StringBuilder text = new StringBuilder();
    int at = 0;
    for (int percent = format.indexOf('%'); percent >= 0; percent = format.indexOf('%', at)) {
      char conversion = percent + 1 < format.length() ? format.charAt(percent + 1) : 0;
      String piece = conversion == '%' ? "%" : converted(call, conversion, next++);
      if (piece == null) {
        return null;
      }
      text.append(format, at, percent).append(piece);
      at = percent + 2;
    }
    return text.append(format, at, format.length()).toString();
  }

  private static @Nullable String converted(LibraryCall call, char conversion, int index) {
    if (index >= call.call().argumentCount()) {
      return null;
    }
    return switch (conversion) {
      case 's' -> call.string(index);
      case 'c' -> call.character(index) > 0 ? String.valueOf((char) call.character(index)) : null;
      default -> null;
    };
  }

  /** A printf of one whole line is a puts. */
  private static @Nullable Value line(LibraryCall call) {
    Type string = call.call().context().pointerTo(call.byteType(), 0);
    String text = formatted(call);
    boolean isKnown =
        text != null && text.endsWith("\n") && call.combiner().layout().globalsAddressSpace() == 0;
    boolean isArgument =
        "%s\n".equals(call.string(0))
            && call.call().argumentCount() == 2
            && call.argument(1).type() == string;
    IrFunction puts =
        isKnown || isArgument ? call.declare(LibraryFunction.PUTS, "", call.type(), string) : null;
    if (puts == null) {
      return null;
    }
    Value line =
        text == null || isArgument
            ? call.argument(1)
            : call.combiner().context().cString(text.substring(0, text.length() - 1));
    return call.callInstead(puts, call.build().pointerTo(call.byteType(), line));
  }

  private static @Nullable Value toBuffer(LibraryCall call, long room) {
    String text = formatted(call);
    if (text == null || room < 0 || room > Integer.MAX_VALUE || text.length() > Short.MAX_VALUE) {
      return null;
    }
    if (room > 0) {
      String kept = text.substring(0, (int) Math.min(text.length(), room - 1));
      call.copy(call.argument(0), constantWith(call, kept), kept.length() + 1L);
    }
    return call.result(text.length());
  }

  /** A pointer to this string, which is an argument if one has it. */
  private static Value constantWith(LibraryCall call, String string) {
    for (int i = 1; i < call.call().argumentCount(); i++) {
      if (string.equals(call.string(i))) {
        return call.argument(i);
      }
    }
    return call.combiner().context().cString(string);
  }
}
