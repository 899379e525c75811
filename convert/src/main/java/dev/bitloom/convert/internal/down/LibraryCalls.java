package dev.bitloom.convert.internal.down;

import dev.bitloom.ir.Attribute;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.AttributeList;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.FloatFormat;
import dev.bitloom.ir.FloatType;
import dev.bitloom.ir.FunctionType;
import dev.bitloom.ir.GlobalValue;
import dev.bitloom.ir.Instructions;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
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
      Value half = code.insert(Instructions.insertValue(result.undef(), sine, 0));
      return code.insert(Instructions.insertValue(half, cosine, 1));
    }
    String triple = code.lowering.module.targetTriple();
    if (!IN_LIBRARY.contains(intrinsic) || WITHOUT_LIBRARY.stream().anyMatch(triple::startsWith)) {
      return null;
    }
    if (result.isVector()) {
      return Expansions.hasFewLanes(result)
          ? byLane(code, intrinsic, result, flags, arguments)
          : null;
    }
    return call(code, intrinsic, result, flags, arguments);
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
