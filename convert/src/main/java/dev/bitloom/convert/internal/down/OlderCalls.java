package dev.bitloom.convert.internal.down;

import dev.bitloom.convert.internal.backend.Signatures;
import dev.bitloom.convert.internal.backend.TargetIntrinsic;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.FunctionType;
import dev.bitloom.ir.Instructions;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Value;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Calls a target's intrinsic as the older release declares it. */
record OlderCalls(Emitter code) {
  /**
   * The operands and the result are cast where only the types of their bits differ.
   *
   * @return null if the release has no such intrinsic, or has it with other operands
   */
  @Nullable Value call(String name, Type result, Value... arguments) {
    TargetIntrinsic intrinsic = TargetIntrinsic.named(name, code.lowering.target);
    String signature = intrinsic == null ? null : intrinsic.signatures().in(code.lowering.target);
    FunctionType type =
        signature == null || signature.equals(TargetIntrinsic.OVERLOADED)
            ? null
            : Signatures.parse(signature, code.context);
    if (type == null
        || type.parameterCount() != arguments.length
        || !hasSameBits(type.returnType(), result)
        || !IntStream.range(0, arguments.length)
            .allMatch(i -> hasSameBits(arguments[i].type(), type.parameter(i)))) {
      return null;
    }
    Value[] passed = new Value[arguments.length];
    Arrays.setAll(passed, i -> code.cast(Opcode.BITCAST, arguments[i], type.parameter(i)));
    return code.cast(Opcode.BITCAST, callAs(name, type.returnType(), passed), result);
  }

  /** For a signature that the caller knows. */
  Call callAs(String name, Type result, Value... arguments) {
    Type[] parameters = Arrays.stream(arguments).map(Value::type).toArray(Type[]::new);
    IrFunction callee =
        code.lowering.module.declareFunction(name, FunctionType.of(result, parameters));
    return code.insert(Instructions.call(callee, arguments));
  }

  private static boolean hasSameBits(Type from, Type to) {
    return from == to || Opcode.BITCAST.canCast(from, to);
  }
}
