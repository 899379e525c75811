package dev.bitloom.convert.internal.backend;

import dev.bitloom.ir.AttributeList;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.FunctionType;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Instructions;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.OperandBundle;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.intrinsic.TargetIntrinsic;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Calls a target's intrinsic as the module's release declares it. */
public record TargetCalls(IrModule module, Instruction place) {
  /**
   * The operands and the result are cast where only the types of their bits differ.
   *
   * @return null if the release has no such intrinsic, or has it with other operands
   */
  public @Nullable Value call(String baseName, Type result, Value... arguments) {
    TargetIntrinsic intrinsic = TargetIntrinsic.named(baseName, module.release());
    FunctionType type = intrinsic == null ? null : intrinsic.nearest(typeOf(result, arguments));
    String name =
        intrinsic == null || type == null ? null : intrinsic.nameFor(type, module.release());
    if (type == null
        || name == null
        || !hasSameBits(type.returnType(), result)
        || !IntStream.range(0, arguments.length)
            .allMatch(i -> fits(arguments[i], type.parameter(i)))) {
      return null;
    }
    Value[] passed = new Value[arguments.length];
    Arrays.setAll(passed, i -> cast(arguments[i], type.parameter(i)));
    Call call = callAs(name, type.returnType(), passed);
    if (place instanceof Call old && old.argumentCount() == passed.length) {
      keepProperties(old, call);
    }
    return cast(call, result);
  }

  /** For a name and a signature that the caller knows. */
  public Call callAs(String name, Type result, Value... arguments) {
    FunctionType type = typeOf(result, arguments);
    List<OperandBundle> bundles = place instanceof Call old ? old.bundles() : List.of();
    return insert(
        Instructions.call(
            Opcode.CALL, type, module.declareFunction(name, type), arguments, bundles));
  }

  private static void keepProperties(Call old, Call call) {
    AttributeList attributes = AttributeList.EMPTY.withFunction(old.attributes().function());
    for (int i = 0; i < call.argumentCount(); i++) {
      if (call.argument(i).type() == old.argument(i).type()) {
        attributes = attributes.withParameter(i, old.attributes().parameter(i));
      }
    }
    call.setAttributes(attributes);
  }

  private static FunctionType typeOf(Type result, Value[] arguments) {
    return FunctionType.of(result, Arrays.stream(arguments).map(Value::type).toArray(Type[]::new));
  }

  private static boolean fits(Value value, Type type) {
    return hasSameBits(value.type(), type)
        || (value instanceof IntConstant immediate
            && type.isInteger()
            && !immediate.value().isNegative()
            && immediate.value().activeBits() <= type.scalarBits());
  }

  private static boolean hasSameBits(Type from, Type to) {
    return from == to || Opcode.BITCAST.canCast(from, to);
  }

  private Value cast(Value value, Type type) {
    if (value.type() == type) {
      return value;
    }
    return value instanceof IntConstant immediate && type.isInteger()
        ? Constants.integer(type, immediate.longValue())
        : insert(Instructions.cast(Opcode.BITCAST, value, type));
  }

  private <I extends Instruction> I insert(I instruction) {
    instruction.setDebugLocation(place.debugLocation());
    instruction.insertBefore(place);
    return instruction;
  }
}
