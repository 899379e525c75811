package dev.bitloom.convert.internal.down;

import dev.bitloom.ir.FloatFormat;
import dev.bitloom.ir.IrContext;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.PointerType;
import dev.bitloom.ir.StructType;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.VectorType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads what a function's pointers point to from its Itanium name, as OpenCL's built-ins have. */
final class MangledParameters {
  private static final Pattern NAME = Pattern.compile("(\\d{1,4})");
  private static final Pattern VECTOR = Pattern.compile("Dv(\\d{1,2})_");
  private static final Pattern SUBSTITUTION = Pattern.compile("S(\\d?)_");
  private static final int LONGEST = 256;

  /** A type of the source: what it is in memory, if that is known, and what it points to. */
  private record Source(@Nullable Type type, @Nullable Pointee pointee) {}

  private final IrContext context;
  private final Map<String, StructType> handles;
  private final String text;
  private final List<Source> seen = new ArrayList<>();
  private int at = 2;
  private boolean isLost;

  private MangledParameters(IrFunction function, Map<String, StructType> handles) {
    this.context = function.context();
    this.handles = handles;
    this.text = function.name();
  }

  /**
   * A pointee or null for each parameter; none if the name does not tell.
   *
   * @param handles the module's types for images, samplers and the like, which this adds to
   */
  static List<@Nullable Pointee> of(IrFunction function, Map<String, StructType> handles) {
    if (!function.name().startsWith("_Z") || function.name().length() > LONGEST) {
      return List.of();
    }
    MangledParameters reader = new MangledParameters(function, handles);
    List<@Nullable Pointee> pointees = new ArrayList<>();
    reader.name();
    while (!reader.isLost && reader.at < reader.text.length()) {
      pointees.add(reader.type().pointee);
    }
    return reader.isLost || pointees.size() != function.functionType().parameterCount()
        ? List.of()
        : pointees;
  }

  private @Nullable String take(Pattern pattern) {
    Matcher matcher = pattern.matcher(text).region(at, text.length());
    if (!matcher.lookingAt()) {
      return null;
    }
    at = matcher.end();
    return matcher.group(1);
  }

  private boolean take(String prefix) {
    boolean isNext = text.startsWith(prefix, at);
    at += isNext ? prefix.length() : 0;
    return isNext;
  }

  private String name() {
    String length = take(NAME);
    int end = length == null ? Integer.MAX_VALUE : at + Integer.parseInt(length);
    isLost |= end > text.length();
    String name = isLost ? "" : text.substring(at, end);
    at += name.length();
    return name;
  }

  private Source type() {
    String number;
    if (isLost || at == text.length()) {
      return lost();
    } else if (take("P") || take("R")) {
      Source target = type();
      return remember(
          new Source(
              PointerType.opaque(context, 0),
              target.type == null ? null : Pointee.of(target.type, target.pointee)));
    } else if (take("U7_Atomic") || takeQualifiers()) {
      return remember(type());
    } else if ((number = take(VECTOR)) != null) {
      Type lane = type().type;
      int lanes = Integer.parseInt(number);
      return remember(
          new Source(
              lane == null || lanes == 0 || lane.scalarBits() == 0 || lane.isVector()
                  ? null
                  : VectorType.fixed(lane, lanes),
              null));
    } else if ((number = take(SUBSTITUTION)) != null) {
      int index = number.isEmpty() ? 0 : Integer.parseInt(number) + 1;
      return index < seen.size() ? seen.get(index) : lost();
    }
    return Character.isDigit(text.charAt(at))
        ? remember(named(name()))
        : new Source(builtIn(), null);
  }

  private boolean takeQualifiers() {
    int start = at;
    while (!isLost && !text.startsWith("U7_Atomic", at) && take("U")) {
      name();
    }
    take("r");
    take("V");
    take("K");
    return at > start;
  }

  private Source named(String name) {
    if (!name.startsWith("ocl_")) {
      return new Source(null, null);
    }
    String handle =
        switch (name) {
          case "ocl_clkevent" -> "clk_event";
          case "ocl_reserveid" -> "reserve_id";
          default -> name.substring("ocl_".length());
        };
    Type struct =
        handles.computeIfAbsent(
            "opencl." + handle + "_t", full -> StructType.identified(context, full));
    return new Source(PointerType.opaque(context, 0), Pointee.of(struct));
  }

  private @Nullable Type builtIn() {
    if (take("Dh") || take("DF16_")) {
      return context.floatType(FloatFormat.HALF);
    }
    return switch (text.charAt(at++)) {
      case 'v', 'b', 'a', 'c', 'h' -> context.intType(Byte.SIZE);
      case 's', 't' -> context.intType(Short.SIZE);
      case 'i', 'j' -> context.intType(Integer.SIZE);
      case 'l', 'm', 'x', 'y' -> context.intType(Long.SIZE);
      case 'f' -> context.floatType(FloatFormat.FLOAT);
      case 'd' -> context.floatType(FloatFormat.DOUBLE);
      default -> lost().type;
    };
  }

  private Source remember(Source source) {
    seen.add(source);
    return source;
  }

  private Source lost() {
    isLost = true;
    return new Source(null, null);
  }
}
