package dev.bitloom.analysis.internal.value;

import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.AttributeSet;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.FunctionType;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The functions of the C and C++ libraries whose meaning is known, and when a call is one.
 *
 * <p>A prototype has a letter for the result and then one for each parameter: {@code v} void,
 * {@code p} pointer, {@code i} int, {@code z} size_t, {@code n} any integer, and {@code f} the
 * float type that the name's suffix stands for. A last {@code .} is an ellipsis.
 */
public enum LibraryFunction {
  MALLOC("pn"),
  CALLOC("pnn"),
  FREE("vp"),
  NEW("pn", "_Znwm", "_Znam", "_Znwj", "_Znaj"),
  DELETE("vp", "_ZdlPv", "_ZdaPv"),
  SIZED_DELETE("vpn", "_ZdlPvm", "_ZdaPvm", "_ZdlPvj", "_ZdaPvj"),

  STRLEN("zp"),
  STRNLEN("zpz"),
  WCSLEN("zp"),
  STRLEN_CHK("zpz", "__strlen_chk"),
  STRCMP("ipp"),
  STRNCMP("ippz"),
  MEMCMP("ippz"),
  BCMP("ippz"),
  STRCHR("ppi"),
  STRRCHR("ppi"),
  MEMCHR("ppiz"),
  MEMRCHR("ppiz"),
  STRSTR("ppp"),
  STRPBRK("ppp"),
  STRSPN("zpp"),
  STRCSPN("zpp"),

  MEMCPY("pppz"),
  MEMMOVE("pppz"),
  MEMSET("ppiz"),
  MEMCCPY("pppiz"),
  STRCPY("ppp"),
  STPCPY("ppp"),
  STRNCPY("pppz"),
  STRLCPY("zppz"),
  STRCAT("ppp"),
  STRNCAT("pppz"),
  STRDUP("pp"),
  STRNDUP("ppz"),
  MEMCPY_CHK("pppzz", "__memcpy_chk"),
  MEMMOVE_CHK("pppzz", "__memmove_chk"),
  MEMSET_CHK("ppizz", "__memset_chk"),
  STRCPY_CHK("pppz", "__strcpy_chk"),
  STPCPY_CHK("pppz", "__stpcpy_chk"),

  PRINTF("ip."),
  FPRINTF("ipp."),
  SPRINTF("ipp."),
  SNPRINTF("ipzp."),
  PUTS("ip"),
  FPUTS("ipp"),
  FWRITE("zpzzp"),

  ATOI("np", "atoi", "atol", "atoll"),
  STRTOL("nppi", "strtol", "strtoll"),
  STRTOUL("nppi", "strtoul", "strtoull"),
  ABS("nn", "abs", "labs", "llabs"),
  FFS("in", "ffs", "ffsl", "ffsll"),
  FLS("in", "fls", "flsl", "flsll"),
  ISDIGIT("ii"),
  ISASCII("ii"),
  TOASCII("ii"),

  FABS("ff"),
  COPYSIGN("fff"),
  FMIN("fff"),
  FMAX("fff"),
  FDIM("fff"),
  FMOD("fff"),
  REMAINDER("fff"),
  FLOOR("ff"),
  CEIL("ff"),
  TRUNC("ff"),
  ROUND("ff"),
  ROUNDEVEN("ff"),
  RINT("ff"),
  NEARBYINT("ff"),
  SQRT("ff"),
  CBRT("ff"),
  POW("fff"),
  LDEXP("ffi"),
  EXP("ff"),
  EXP2("ff"),
  EXP10("ff"),
  EXPM1("ff"),
  LOG("ff"),
  LOG2("ff"),
  LOG10("ff"),
  LOG1P("ff"),
  SIN("ff"),
  COS("ff"),
  TAN("ff"),
  ASIN("ff"),
  ACOS("ff"),
  ATAN("ff"),
  ATAN2("fff"),
  SINH("ff"),
  COSH("ff"),
  TANH("ff"),
  ERF("ff"),
  NAN("fp");

  private static final Map<String, LibraryFunction> BY_NAME = new HashMap<>();
  private static final Map<Intrinsic, LibraryFunction> BY_INTRINSIC =
      new EnumMap<>(Intrinsic.class);

  static {
    for (LibraryFunction function : values()) {
      BY_INTRINSIC.put(function.intrinsic(), function);
      for (String name : function.names.split(" ", -1)) {
        BY_NAME.put(name, function);
        if (function.isMath()) {
          BY_NAME.put(name + "f", function);
          BY_NAME.put(name + "l", function);
        }
      }
    }
  }

  private final String prototype;
  private final String names;

  LibraryFunction(String prototype, String... names) {
    this.prototype = prototype;
    this.names = names.length == 0 ? name().toLowerCase(Locale.ROOT) : String.join(" ", names);
  }

  /** The function that a value calls, if it may be taken to be the library's; else null. */
  public static @Nullable LibraryFunction of(Value value) {
    return value instanceof Call call ? of(call, call.function()) : null;
  }

  /** The same for a call that is to run in this function. */
  public static @Nullable LibraryFunction of(Call call, IrFunction caller) {
    IrFunction callee = call.calledFunction();
    LibraryFunction function = callee == null ? null : BY_NAME.get(callee.name());
    return callee != null
            && function != null
            && isOrdinary(call, callee)
            && function.isKnownIn(caller, callee.name())
            && function.fits(callee, new TargetLibrary(caller.module()))
            && !(function.isMath() && call.hasFunctionAttribute(AttributeKind.STRICT_FP))
        ? function
        : null;
  }

  /** The function that has this name in the library, or null. */
  public static @Nullable LibraryFunction named(String name) {
    return BY_NAME.get(name);
  }

  /**
   * Whether a declaration's target has this function, and its attributes leave its name its
   * meaning.
   */
  public boolean isKnownTo(IrFunction declaration) {
    AttributeSet attributes = declaration.attributes().function();
    return !attributes.has("no-builtins")
        && !attributes.has("no-builtin-" + declaration.name())
        && new TargetLibrary(declaration.module()).has(this);
  }

  public String prototype() {
    return prototype;
  }

  /** The function that an intrinsic computes, or null. */
  public static @Nullable LibraryFunction behind(Intrinsic intrinsic) {
    return intrinsic == Intrinsic.NONE ? null : BY_INTRINSIC.get(intrinsic);
  }

  private static boolean isOrdinary(Call call, IrFunction callee) {
    return call.opcode() == Opcode.CALL
        && call.functionType() == callee.functionType()
        && !callee.linkage().isLocal()
        && !call.hasBundles()
        && call.tailKind() != Call.TailKind.MUSTTAIL
        && TargetLibrary.isCConvention(call.callingConvention())
        && (!call.hasFunctionAttribute(AttributeKind.NO_BUILTIN)
            || call.hasFunctionAttribute(AttributeKind.BUILTIN));
  }

  /**
   * Whether this name has its library meaning in a function. Inside the library it has not, or a
   * function could be turned into a call of itself.
   */
  public boolean isKnownIn(IrFunction caller, String name) {
    AttributeSet attributes = caller.attributes().function();
    return !attributes.has("no-builtins")
        && !attributes.has("no-builtin-" + name)
        && !BY_NAME.containsKey(caller.name())
        && new TargetLibrary(caller.module()).has(this);
  }

  private boolean fits(IrFunction callee, TargetLibrary target) {
    FunctionType type = callee.functionType();
    boolean fits =
        type.isVarArg() == prototype.endsWith(".")
            && type.parameterCount() == parameterCount()
            && (!isMath() || hasSuffixFor(callee.name(), type.returnType()));
    for (int i = 0; fits && i <= type.parameterCount(); i++) {
      Type part = i == 0 ? type.returnType() : type.parameter(i - 1);
      fits =
          switch (prototype.charAt(i)) {
            case 'v' -> part.isVoid();
            case 'p' -> part.isPointer();
            case 'i' -> part == target.intType();
            case 'z' -> part == target.sizeType();
            case 'n' -> part.isInteger() && part.scalarBits() >= Short.SIZE;
            default -> part == type.returnType();
          };
    }
    return fits;
  }

  private boolean hasSuffixFor(String name, Type type) {
    return type.isFloat()
        && switch (name.substring(names.length())) {
          case "f" -> type.scalarBits() == Float.SIZE;
          case "l" -> type.scalarBits() >= Double.SIZE;
          default -> type.scalarBits() == Double.SIZE;
        };
  }

  public int parameterCount() {
    return prototype.length() - (prototype.endsWith(".") ? 2 : 1);
  }

  /** Whether it is from math.h, and so has versions for float, double and long double. */
  public boolean isMath() {
    return prototype.charAt(0) == 'f';
  }

  /** Whether it allocates or frees. */
  boolean isHeap() {
    return compareTo(STRLEN) < 0;
  }

  /** Whether it does nothing but read its arguments' memory and return. */
  public boolean onlyReads() {
    return compareTo(STRLEN) >= 0 && compareTo(STRCSPN) <= 0 && this != STRLEN_CHK;
  }

  /** Its name, if it has only one; in math.h, that of the version for double. */
  public String stem() {
    return names;
  }

  /** The intrinsic that computes the same as a math function, but never sets {@code errno}. */
  public Intrinsic intrinsic() {
    return switch (this) {
      case FMIN -> Intrinsic.MINNUM;
      case FMAX -> Intrinsic.MAXNUM;
      default -> isMath() ? Intrinsic.byName(Intrinsic.PREFIX + names) : Intrinsic.NONE;
    };
  }

  /** Whether a math function leaves {@code errno} alone, whatever its arguments. */
  public boolean neverFails() {
    return switch (this) {
      case FLOOR, CEIL, TRUNC, ROUND, ROUNDEVEN, RINT, NEARBYINT -> true;
      case FABS, COPYSIGN, FMIN, FMAX -> true;
      default -> false;
    };
  }
}
