package dev.bitloom.convert.internal.down;

import dev.bitloom.ir.Attribute;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.AttributeList;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.FloatFormat;
import dev.bitloom.ir.FloatType;
import dev.bitloom.ir.FunctionType;
import dev.bitloom.ir.GlobalValue;
import dev.bitloom.ir.Instructions;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.MemoryAccess;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Math intrinsics as the calls of the C library that a backend would make of them. */
final class LibraryCalls {
  private static final Set<Intrinsic> IN_LIBRARY =
      EnumSet.of(
          Intrinsic.ACOS,
          Intrinsic.ASIN,
          Intrinsic.ATAN,
          Intrinsic.ATAN2,
          Intrinsic.COSH,
          Intrinsic.EXP10,
          Intrinsic.LDEXP,
          Intrinsic.LLRINT,
          Intrinsic.LLROUND,
          Intrinsic.LRINT,
          Intrinsic.LROUND,
          Intrinsic.SINH,
          Intrinsic.TAN,
          Intrinsic.TANH);

  private static final List<String> WITHOUT_LIBRARY =
      List.of("amdgcn", "r600", "nvptx", "spir", "dxil");

  private LibraryCalls() {}

  static @Nullable Value expand(
      Emitter code, Intrinsic intrinsic, Type result, int flags, Value[] arguments) {
    if (intrinsic == Intrinsic.SINCOS) {
      Value sine = code.intrinsic(Intrinsic.SIN, result.part(0), flags, arguments);
      Value cosine = code.intrinsic(Intrinsic.COS, result.part(1), flags, arguments);
      return code.pair(result, sine, cosine);
    }
    String triple = code.lowering.module.targetTriple();
    if (WITHOUT_LIBRARY.stream().anyMatch(triple::startsWith)) {
      return null;
    } else if (intrinsic == Intrinsic.MODF || intrinsic == Intrinsic.FREXP) {
      return withSecondResult(code, intrinsic, result, arguments[0]);
    } else if (!IN_LIBRARY.contains(intrinsic)) {
      return null;
    }
    if (result.isVector()) {
      return Expansions.hasFewLanes(result)
          ? byLane(code, intrinsic, result, flags, arguments)
          : null;
    }
    return call(code, intrinsic, result, flags, arguments);
  }

  static boolean isApple(Lowering lowering) {
    return lowering.module.targetTriple().contains("-apple-");
  }

  /** The library gives the second of the two results through a pointer. */
  private static @Nullable Value withSecondResult(
      Emitter code, Intrinsic intrinsic, Type result, Value value) {
    Type second = result.part(1);
    String suffix =
        !(value.type() instanceof FloatType real) || (second.isInteger() && !second.isInteger(32))
            ? null
            : switch (real.format()) {
              case FLOAT -> "f";
              case DOUBLE -> "";
              case X86_FP80 -> "l";
              default -> null;
            };
    if (suffix == null) {
      return null;
    }
    MemoryAccess slot = code.slot(second);
    String name = intrinsic.baseName().substring(Intrinsic.PREFIX.length()) + suffix;
    IrFunction callee =
        declare(
            code.lowering.module, name, FunctionType.of(value.type(), value.type(), slot.type()));
    if (callee == null) {
      return null;
    }
    code.lowering.count(Downgrade.MATH_INTRINSIC, intrinsic.baseName());
    Value first = code.call(callee, Flags.NONE, value, slot);
    return code.pair(result, first, code.insert(Instructions.load(second, slot, slot.alignment())));
  }

  private static Value byLane(
      Emitter code, Intrinsic intrinsic, Type result, int flags, Value[] arguments) {
    Value vector = result.undef();
    for (int lane = 0; lane < result.elementCount(); lane++) {
      Value[] scalars = arguments.clone();
      for (int i = 0; i < scalars.length; i++) {
        scalars[i] = scalars[i].type().isVector() ? code.lane(scalars[i], lane) : scalars[i];
      }
      Value value = code.intrinsic(intrinsic, result.scalarType(), flags, scalars);
      Constant index = IntConstant.of(code.context.intType(32), lane);
      vector = code.insert(Instructions.insertElement(vector, value, index));
    }
    return vector;
  }

  private static @Nullable Value call(
      Emitter code, Intrinsic intrinsic, Type result, int flags, Value[] arguments) {
    FloatFormat format = ((FloatType) arguments[0].type()).format();
    // Whether fp128 is long double depends on the target.
    if (format == FloatFormat.FP128
        || (intrinsic == Intrinsic.LDEXP && !arguments[1].type().isInteger(32))) {
      return null;
    }
    boolean promotes = format.bits() < Float.SIZE;
    Type real = promotes ? code.context.floatType(FloatFormat.FLOAT) : arguments[0].type();
    String name = intrinsic.baseName().substring(Intrinsic.PREFIX.length());
    // The long long forms suit an integer of any width, whatever a long is on the target.
    name = result.isInteger() && !name.startsWith("ll") ? "l" + name : name;
    name += format.bits() <= Float.SIZE ? "f" : format == FloatFormat.DOUBLE ? "" : "l";
    name = intrinsic == Intrinsic.EXP10 && isApple(code.lowering) ? "__" + name : name;
    Value[] passed = new Value[arguments.length];
    Arrays.setAll(
        passed,
        i ->
            arguments[i].type().isFloat()
                ? code.cast(Opcode.FPEXT, arguments[i], real)
                : arguments[i]);
    Type[] parameters = new Type[passed.length];
    Arrays.setAll(parameters, i -> passed[i].type());
    Type returned = result.isInteger() ? code.context.intType(Long.SIZE) : real;
    IrFunction callee = declare(code.lowering.module, name, FunctionType.of(returned, parameters));
    if (callee == null) {
      return null;
    }
    code.lowering.count(Downgrade.MATH_INTRINSIC, intrinsic.baseName());
    Value value = code.call(callee, flags, passed);
    return result.isInteger()
        ? code.resize(value, result, true)
        : code.cast(Opcode.FPTRUNC, value, result);
  }

  /** The library's function; null if the module uses its name for something else. */
  private static @Nullable IrFunction declare(IrModule module, String name, FunctionType type) {
    GlobalValue existing = module.global(name);
    if (existing != null) {
      return existing instanceof IrFunction function
              && function.isDeclaration()
              && function.functionType() == type
          ? function
          : null;
    }
    IrFunction function =
        new IrFunction(module, name, type, module.dataLayout().programAddressSpace());
    function.setAttributes(AttributeList.EMPTY.withFunction(Attribute.of(AttributeKind.NO_UNWIND)));
    return module.add(function);
  }
}
