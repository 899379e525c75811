package dev.bitloom.fuzz.internal.generate;

import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.AttributeSet;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Instructions;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Phi;
import dev.bitloom.ir.Predicate;
import dev.bitloom.ir.StructType;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The calls and invokes of one runnable function, but for those of intrinsics. */
final class Invocations {
  private final Surroundings surroundings;
  private final Body body;
  private final Dice dice;
  private final @Nullable Places places;
  private final boolean handlesExceptions;

  Invocations(Surroundings surroundings, Body body, @Nullable Places places) {
    this.surroundings = surroundings;
    this.body = body;
    this.dice = surroundings.dice();
    this.places = places;
    this.handlesExceptions = dice.oneIn(6) && surroundings.abilities().exceptions();
  }

  /** Shows a value to the outside. */
  void observe(Value value) {
    call(surroundings.observer(value.type()), value);
  }

  /** Makes a value available that the outside computes from another. */
  void calculate(Type result, Value from) {
    call(surroundings.calculator(result, from.type()), from);
  }

  /** Calls a finished function and shows the result, if there is one. */
  boolean callDefinition() {
    if (surroundings.definitions().isEmpty()) {
      return false;
    }
    IrFunction callee = dice.pick(surroundings.definitions());
    observe(call(callee, arguments(callee)));
    return true;
  }

  private Value[] arguments(IrFunction callee) {
    Value[] arguments = new Value[callee.argumentCount()];
    for (int i = 0; i < arguments.length; i++) {
      Type type = callee.functionType().parameter(i);
      if (!type.isPointer()) {
        arguments[i] = body.value(type);
      } else if (places != null) {
        arguments[i] = body.castPointer(places.object(), type);
      } else {
        arguments[i] = body.castPointer(surroundings.shared(), type);
      }
    }
    return arguments;
  }

  /**
   * Has the function call itself and return, while a number among its parameters counts down.
   *
   * @param release what ends the function's frame
   */
  void recurse(Computations computations, Runnable release) {
    IrFunction self = body.function();
    Value depth = self.argument(0);
    if (!depth.type().isInteger() || depth.type().scalarBits() < 3) {
      return;
    }
    Value left =
        body.add(Instructions.binary(Opcode.AND, depth, Constants.integer(depth.type(), 3)));
    BasicBlock again = body.newBlock();
    BasicBlock done = body.newBlock();
    Value goesOn = body.add(Instructions.compare(Predicate.NE, left, left.type().zero()));
    body.add(Instructions.branch(goesOn, again, done));
    body.moveTo(again);
    body.scoped(
        () -> {
          Value[] arguments = arguments(self);
          arguments[0] =
              body.add(Instructions.binary(Opcode.SUB, left, Constants.integer(left.type(), 1)));
          Type type = self.functionType().returnType();
          Value term = type.isIntOrIntVector() && dice.flip() ? computations.of(type, 1) : null;
          Value inner = call(self, arguments);
          Value result =
              term == null
                  ? inner
                  : body.add(
                      Instructions.binary(
                          dice.pick(Opcode.ADD, Opcode.MUL, Opcode.SUB), term, inner));
          release.run();
          body.addReturn(unused -> result);
        });
    body.moveTo(done);
  }

  private Value call(IrFunction callee, Value... arguments) {
    return handlesExceptions && dice.flip()
        ? invoke(callee, arguments)
        : body.add(withCopies(Instructions.call(callee, arguments), callee));
  }

  /** A call must repeat which arguments are passed by value. */
  private static Call withCopies(Call call, IrFunction callee) {
    for (int i = 0; i < callee.argumentCount(); i++) {
      AttributeSet declared = callee.attributes().parameter(i);
      if (declared.has(AttributeKind.BY_VAL)) {
        call.setAttributes(call.attributes().withParameter(i, declared));
      }
    }
    return call;
  }

  private Value invoke(IrFunction callee, Value[] arguments) {
    body.function().setPersonality(surroundings.personality());
    BasicBlock from = body.block();
    BasicBlock normal = body.newBlock();
    BasicBlock pad = body.newBlock();
    BasicBlock recovered = dice.flip() ? body.newBlock() : null;
    Type type = callee.functionType().returnType();
    Phi result = recovered == null || type.isVoid() ? null : Instructions.phi(type);
    body.moveTo(pad);
    body.scoped(() -> handle(recovered, result));
    body.moveTo(from);
    Call invoke =
        withCopies(
            Instructions.call(
                Opcode.INVOKE, callee.functionType(), callee, arguments, List.of(), normal, pad),
            callee);
    if (recovered == null) {
      body.add(invoke);
      body.moveTo(normal);
      return invoke;
    }
    body.addHidden(invoke);
    body.moveTo(normal);
    body.add(Instructions.branch(recovered));
    body.moveTo(recovered);
    if (result != null) {
      body.add(result).addIncoming(invoke, normal);
    }
    return result != null ? result : invoke;
  }

  /** Fills a landing pad that goes on at a block, or without one cleans up and resumes. */
  private void handle(@Nullable BasicBlock recovered, @Nullable Phi result) {
    Type word = body.context().intType(32);
    Type type = StructType.literal(body.context(), false, surroundings.bytes(), word);
    Value exception =
        body.addHidden(
            recovered == null
                ? Instructions.landingPad(type, true)
                : Instructions.landingPad(type, false, surroundings.bytes().zero()));
    if (dice.flip()) {
      body.add(Instructions.call(surroundings.observer(word), body.value(word)));
    }
    if (result != null) {
      result.addIncoming(body.value(result.type()), body.block());
    }
    body.add(recovered == null ? Instructions.resume(exception) : Instructions.branch(recovered));
  }
}
