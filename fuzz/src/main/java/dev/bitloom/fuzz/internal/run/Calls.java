package dev.bitloom.fuzz.internal.run;

import dev.bitloom.ir.Align;
import dev.bitloom.ir.Attribute;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.AttributeList;
import dev.bitloom.ir.AttributeSet;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.InlineAsm;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import org.jspecify.annotations.Nullable;

/** Sends each call to what interprets it, and applies the attributes on the way in and out. */
final class Calls {
  private static final int DEEPEST = 48;

  private final Run run;
  private int depth;

  Calls(Run run) {
    this.run = run;
  }

  Lane[] call(Call call, Lane[][] operands) {
    IrFunction callee = callee(call, operands[call.calleeIndex()][0]);
    AttributeList declared = callee == null ? AttributeList.EMPTY : callee.attributes();
    Lane[][] arguments = new Lane[call.argumentCount()][];
    for (int i = 0; i < arguments.length; i++) {
      Type type = call.argument(i).type();
      arguments[i] = run.promises.apply(declared.parameter(i), type, passed(call, i, operands[i]));
    }
    if (call.hasBundles()) {
      run.choices.doubt("operand bundles are not modelled");
    }
    Lane[] result;
    try {
      result = callee == null ? null : known(call, callee, arguments);
      if (result == null) {
        result = new ExternalCall(run, call, callee, arguments).apply(operands[call.calleeIndex()]);
      }
    } catch (Unwinding exception) {
      if (call.attributes().function().has(AttributeKind.NO_UNWIND)) {
        throw Stop.undefined("a nounwind call unwinds");
      }
      throw exception;
    }
    if (call.attributes().function().has(AttributeKind.NO_RETURN)) {
      throw Stop.undefined("a noreturn call returns");
    }
    result = run.operations.flagged(call, result);
    return run.promises.apply(
        call.attributes().result(),
        call.type(),
        run.promises.apply(declared.result(), call.type(), result));
  }

  private Lane[] passed(Call call, int index, Lane[] value) {
    AttributeSet attributes = call.attributes().parameter(index);
    Type type = call.argument(index).type();
    try {
      return run.promises.apply(attributes, type, value);
    } catch (Stop stop) {
      if (!Intrinsic.of(call).isIn("mem")
          || !(run.choices.isAbstract() || run.world.overstatesExtents)) {
        throw stop;
      }
      Lane[] passed =
          run.promises.apply(attributes.without(AttributeKind.DEREFERENCEABLE), type, value);
      run.world.overstatesExtents = true;
      return passed;
    }
  }

  private @Nullable IrFunction callee(Call call, Lane pointer) {
    if (call.callee() instanceof InlineAsm) {
      return null;
    }
    if (Choices.decisive(pointer, "a callee").isZero()
        && !run.memory.mayUseNull(call.callee().type())) {
      throw Stop.undefined("a call of null");
    }
    Allocation object = pointer.object();
    if (object == null || !(object.global() instanceof IrFunction function)) {
      return null;
    }
    if (function.functionType() != call.functionType()
        || function.callingConvention() != call.callingConvention()
        || object.offsetOf(pointer) != 0) {
      throw Stop.unknown("a call does not match the function " + object.name());
    }
    return function;
  }

  /** The result of a call whose meaning is known; null for one that is not. */
  private Lane @Nullable [] known(Call call, IrFunction callee, Lane[][] arguments) {
    if (callee.name().startsWith(Intrinsic.PREFIX)) {
      return new IntrinsicCall(run, call, Intrinsic.declaredBy(callee), arguments).apply();
    }
    if (callee.isDeclaration() || callee.linkage().isInterposable()) {
      return call.hasFunctionAttribute(AttributeKind.NO_BUILTIN)
          ? null
          : new LibraryCall(run, call, arguments).apply(callee.name());
    }
    if (++depth > DEEPEST) {
      throw Stop.unknown("calls nest more than " + DEEPEST + " deep");
    }
    for (int i = 0; i < callee.argumentCount(); i++) {
      Type copied = byValue(call, callee.attributes(), i);
      if (copied != null && !callee.attributes().parameter(i).has(AttributeKind.BY_VAL)) {
        throw Stop.unknown("a call passes by value what its callee does not take so");
      }
      if (copied != null) {
        arguments[i] =
            new Lane[] {
              copy(
                  arguments[i][0],
                  call.argument(i).type(),
                  copied,
                  callee.attributes().parameter(i))
            };
      }
    }
    run.spend(callee.valueIdLimit() / 64);
    try {
      return new Frame(run, callee).execute(arguments);
    } finally {
      depth--;
    }
  }

  /** The type that an argument passes by value, else null. */
  static @Nullable Type byValue(Call call, AttributeList declared, int index) {
    Attribute atCall = call.attributes().parameter(index).find(AttributeKind.BY_VAL);
    Attribute byValue =
        atCall != null ? atCall : declared.parameter(index).find(AttributeKind.BY_VAL);
    return byValue == null
        ? null
        : byValue.type() != null ? byValue.type() : call.argument(index).type().part(0);
  }

  private Lane copy(Lane pointer, Type pointerType, Type type, AttributeSet attributes) {
    long size = run.shapes.allocSize(type);
    Align alignment =
        run.shapes
            .layout()
            .abiAlignment(type)
            .max(Align.of(Math.max(1, attributes.number(AttributeKind.ALIGN))));
    Lane copy = run.memory.allocate(pointer.width(), size, alignment, Memory.UNINITIALIZED);
    run.memory.write(
        copy, pointerType, run.memory.read(pointer, pointerType, size, Align.ONE), Align.ONE);
    return copy;
  }
}
