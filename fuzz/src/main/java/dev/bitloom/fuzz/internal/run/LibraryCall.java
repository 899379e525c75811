package dev.bitloom.fuzz.internal.run;

import dev.bitloom.ir.Align;
import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Type;
import java.util.Arrays;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A call of the C library's plainest functions on memory, strings and integers. */
final class LibraryCall {
  static final Align HEAP_ALIGNMENT = Align.of(16);

  /** Widest copy that optimizers turn into a load and a store of one integer. */
  private static final int WIDEST_WORD = 8;

  /** Functions that optimizers rewrite by name; the maths also with the suffixes f and l. */
  private static final Set<String> WELL_KNOWN =
      Set.of(
          """
      abs labs llabs
      acos acosh aligned_alloc asin asinh atan atan2 atanh atof atoi atol atoll bcmp bcopy bzero cabs
      calloc cbrt ceil copysign cos cosh cospi erf exit exp exp10 exp2 expm1 fabs fdim ffs ffsll floor
      fls flsll fma fmax fmin fmod fprintf fputc fputs free frexp fwrite hypot ilogb iprintf isascii
      isdigit ldexp llrint llround log log10 log1p log2 logb lrint lround malloc memalign memccpy
      memchr memcmp memcpy memmove mempcpy memrchr memset modf nan nearbyint nextafter pow printf putc
      putchar puts realloc remainder remquo rint round roundeven scalbn sin sinh sinpi snprintf
      sprintf sqrt stpcpy stpncpy strcat strchr strcmp strcpy strcspn strdup strlcat strlcpy strlen
      strncat strncmp strncpy strndup strnlen strpbrk strrchr strspn strstr strtod strtol strtoll
      strtoul strtoull tan tanh toascii trunc valloc wcslen wcsnlen
      """
              .strip()
              .split("\\s+"));

  private final Run run;
  private final Call call;
  private final Lane[][] arguments;

  LibraryCall(Run run, Call call, Lane[][] arguments) {
    this.run = run;
    this.call = call;
    this.arguments = arguments;
  }

  static boolean isWellKnown(String name) {
    return WELL_KNOWN.contains(name)
        || ((name.endsWith("f") || name.endsWith("l"))
            && WELL_KNOWN.contains(name.substring(0, name.length() - 1)))
        || name.startsWith("__")
        || name.startsWith("_Zn")
        || name.startsWith("_Zd")
        || name.endsWith("_unlocked");
  }

  /**
   * Whether a function is a plain one that also checks the size of its target, which we do anyway.
   */
  static boolean isCheckedTransfer(String name) {
    return name.equals("__memcpy_chk")
        || name.equals("__memmove_chk")
        || name.equals("__memset_chk")
        || name.equals("__strcpy_chk");
  }

  /** The result; null unless the name and the signature are those of a function that is known. */
  Lane @Nullable [] apply(String name) {
    if (!WELL_KNOWN.contains(name) && !isCheckedTransfer(name)) {
      return null;
    }
    StringBuilder signature = new StringBuilder(name).append(' ');
    for (int i = 0; i < call.functionType().partCount(); i++) {
      Type part = call.functionType().part(i);
      signature.append(
          part.isPointer()
              ? 'p'
              : part.isInteger() && part.scalarBits() > 8 ? 'i' : part.isVoid() ? 'v' : '?');
    }
    Lane result =
        switch (signature.toString()) {
          case "malloc pi" -> allocate(size(0), Memory.UNINITIALIZED);
          case "calloc pii" -> allocate(size(0) * size(1), Lane.of(Byte.SIZE, 0));
          case "free vp" -> free();
          case "memcpy pppi", "__memcpy_chk pppii" -> copy(size(2), false);
          case "memmove pppi", "__memmove_chk pppii" -> copy(size(2), true);
          case "memset ppii", "__memset_chk ppiii" -> fill();
          case "strlen ip" -> Lane.of(call.type().scalarBits(), length(0));
          case "strcpy ppp", "__strcpy_chk pppi" -> copy(length(1) + 1, false);
          case "memcmp ippi", "bcmp ippi" -> compare(size(2), false, name.equals("bcmp"));
          case "strcmp ipp" -> compare(Integer.MAX_VALUE, true, false);
          case "strncmp ippi" -> compare(size(2), true, false);
          case "abs ii", "labs ii", "llabs ii" ->
              call.type() != call.argument(0).type()
                  ? null
                  : run.choices.lift(
                      call.type().scalarBits(),
                      true,
                      v -> Lane.unless(v[0].isSignedMin(), v[0].abs()),
                      arguments[0][0]);
          default -> null;
        };
    return result == null ? null : call.type().isVoid() ? new Lane[0] : new Lane[] {result};
  }

  long size(int argument) {
    return Choices.decisive(arguments[argument][0], "a size").limitedValue(Integer.MAX_VALUE);
  }

  private Lane allocate(long size, Lane fill) {
    return run.memory.allocate(run.shapes.width(call.type()), size, HEAP_ALIGNMENT, fill);
  }

  private Lane free() {
    Lane pointer = arguments[0][0];
    if (!Choices.decisive(pointer, "what is freed").isZero()) {
      Allocation object = run.memory.check(pointer, call.argument(0).type(), 0, Align.ONE);
      if (object.reach() != Allocation.Reach.LOCAL) {
        throw Stop.unknown("memory from outside is freed");
      }
      object.setLive(false);
    }
    return pointer;
  }

  /** Copies from the second argument to the first, and returns the first. */
  Lane copy(long size, boolean mayOverlap) {
    if (size == 0) {
      return arguments[0][0];
    }
    Lane[] bytes = run.memory.read(arguments[1][0], call.argument(1).type(), size, Align.ONE);
    long distance =
        Math.abs(arguments[0][0].bits().longValue() - arguments[1][0].bits().longValue());
    if (!mayOverlap && distance > 0 && distance < size) {
      throw Stop.undefined("a copy overlaps its source");
    }
    if (size <= WIDEST_WORD && Arrays.stream(bytes).anyMatch(Lane::isPoison)) {
      run.choices.doubt("a short copy of poison bytes may become one load and store");
    }
    return write(bytes);
  }

  /** Sets the bytes at the first argument to the second, and returns the first. */
  Lane fill() {
    Lane[] bytes = new Lane[Memory.length(size(2))];
    Arrays.fill(bytes, arguments[1][0].rearranged(bits -> bits.trunc(Byte.SIZE)));
    return bytes.length == 0 ? arguments[0][0] : write(bytes);
  }

  private Lane write(Lane[] bytes) {
    run.spend(bytes.length / 64);
    run.memory.write(arguments[0][0], call.argument(0).type(), bytes, Align.ONE);
    return arguments[0][0];
  }

  private long byteAt(int argument, int offset) {
    Lane pointer = arguments[argument][0];
    Allocation object =
        run.memory.check(pointer, call.argument(argument).type(), offset + 1L, Align.ONE);
    Lane value = object.read(object.offsetOf(pointer) + offset);
    if (!value.isExact() || value.hasOpenAddress()) {
      throw Stop.unknown("a library function reads bytes that are not known");
    }
    run.spend(1);
    return value.bits().longValue();
  }

  private int length(int argument) {
    int length = 0;
    while (byteAt(argument, length) != 0) {
      length++;
    }
    return length;
  }

  /** Only the sign of the result is promised, and for bcmp only whether it is zero. */
  private Lane compare(long limit, boolean strings, boolean unordered) {
    int width = call.type().scalarBits();
    for (int i = 0; i < 2 && !strings && limit > 0; i++) {
      run.memory.check(arguments[i][0], call.argument(i).type(), limit, Align.ONE);
    }
    for (int at = 0; at < limit; at++) {
      long left = byteAt(0, at);
      long difference = left - byteAt(1, at);
      if (difference != 0) {
        ApInt open = unordered ? ApInt.allOnes(width) : ApInt.signedMax(width);
        return run.choices.likeliest(
            Lane.partly(ApInt.of(width, difference), open, Lane.State.FIXED));
      }
      if (strings && left == 0) {
        break;
      }
    }
    return Lane.of(width, 0);
  }
}
