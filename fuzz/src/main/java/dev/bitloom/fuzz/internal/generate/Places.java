package dev.bitloom.fuzz.internal.generate;

import dev.bitloom.ir.Align;
import dev.bitloom.ir.ArrayType;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.FloatFormat;
import dev.bitloom.ir.GlobalVariable;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Instructions;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.IrContext;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.MemoryAccess;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.StructType;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.VectorType;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.ir.internal.intrinsic.IntrinsicDeclarations;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The objects and variables of one runnable function, and addresses in them. A pointer that the
 * body offers is always the start of an object that may be written.
 */
final class Places {
  /** What is only ever loaded and stored as one type. */
  record Variable(Value address, Type type) {
    boolean isLocal() {
      return address.opcode() == Opcode.ALLOCA;
    }
  }

  private static final Align ALIGNMENT = Surroundings.ALIGNMENT;

  private final Surroundings surroundings;
  private final Body body;
  private final Dice dice;
  private final Computations computations;
  private final IrContext context;
  private final Type bytes;
  private final List<MemoryAccess> allocas = new ArrayList<>();
  private final List<Value> objects = new ArrayList<>();
  private final List<Variable> variables = new ArrayList<>();
  private final boolean marksLifetimes;

  /** Adds the allocas, so it must come first in the entry block. */
  Places(Surroundings surroundings, Body body, Palette palette, Computations computations) {
    this.surroundings = surroundings;
    this.body = body;
    this.dice = surroundings.dice();
    this.computations = computations;
    this.context = body.context();
    this.bytes = surroundings.bytes();
    this.marksLifetimes = dice.oneIn(3);
    List<MemoryAccess> locals = new ArrayList<>();
    for (int i = dice.between(1, 2); i > 0; i--) {
      locals.add(alloca(objectType()));
    }
    for (int i = dice.below(4); i > 0; i--) {
      Type wanted = dice.oneIn(5) ? bytes : dice.flip() ? palette.scalar() : palette.any();
      Type type = wanted.isScalable() ? wanted.scalarType() : wanted;
      variables.add(new Variable(alloca(type), type));
    }
    allocas.forEach(alloca -> mark(Intrinsic.LIFETIME_START, alloca));
    locals.forEach(local -> objects.add(body.castPointer(local, bytes)));
    initialize();
    addForeign();
  }

  private MemoryAccess alloca(Type type) {
    MemoryAccess alloca =
        body.addHidden(
            Instructions.alloca(type, IntConstant.of(context.intType(32), 1), 0, ALIGNMENT));
    allocas.add(alloca);
    return alloca;
  }

  private Type objectType() {
    Type word = context.intType(32);
    Type wide = context.intType(64);
    return switch (dice.below(6)) {
      case 0 -> ArrayType.of(context.intType(8), Surroundings.OBJECT_SIZE);
      case 1 ->
          ArrayType.of(
              context.floatType(FloatFormat.FLOAT), Surroundings.OBJECT_SIZE / Float.BYTES);
      case 2 -> StructType.literal(context, false, VectorType.fixed(word, 4), bytes, wide);
      case 3 ->
          StructType.literal(
              context,
              false,
              context.intType(8),
              word,
              context.floatType(FloatFormat.DOUBLE),
              ArrayType.of(wide, 2));
      default -> StructType.literal(context, false, ArrayType.of(word, 4), wide, wide);
    };
  }

  private void initialize() {
    boolean all = !dice.oneIn(4);
    if (all) {
      objects.forEach(object -> fill(object, Surroundings.OBJECT_SIZE));
    }
    for (Variable variable : variables) {
      if (all || variable.type() == bytes) {
        Value value =
            variable.type() == bytes ? dice.pick(objects) : computations.of(variable.type(), 1);
        body.add(Instructions.store(value, variable.address(), ALIGNMENT));
      }
    }
  }

  private void addForeign() {
    for (int i = 0; i < body.function().argumentCount(); i++) {
      if (body.function().argument(i).type().isPointer()) {
        objects.add(body.castPointer(body.function().argument(i), bytes));
      }
    }
    if (dice.flip()) {
      objects.add(body.castPointer(surroundings.shared(), bytes));
    }
    if (dice.oneIn(4)) {
      variables.add(new Variable(surroundings.counter(), surroundings.counter().valueType()));
    }
    if (dice.oneIn(6)) {
      Type word = context.intType(32);
      GlobalVariable pair = surroundings.pair();
      Value field = Constants.integer(word, dice.below(2));
      variables.add(
          new Variable(
              body.addHidden(Instructions.gep(pair.valueType(), pair, word.zero(), field)), word));
    }
  }

  /** Ends the lifetimes, if they are marked. */
  void release() {
    allocas.forEach(alloca -> mark(Intrinsic.LIFETIME_END, alloca));
  }

  /** Ends the lifetime of some alloca and starts another, if they are marked. */
  void renew() {
    MemoryAccess alloca = dice.pick(allocas);
    mark(Intrinsic.LIFETIME_END, alloca);
    mark(Intrinsic.LIFETIME_START, alloca);
  }

  private void mark(Intrinsic marker, MemoryAccess alloca) {
    if (marksLifetimes) {
      IrFunction callee = IntrinsicDeclarations.declare(surroundings.module(), marker, bytes);
      Value pointer = body.castPointer(alloca, bytes);
      long size = surroundings.module().dataLayout().allocSize(alloca.accessType());
      body.add(
          callee.argumentCount() == 1
              ? Instructions.call(callee, pointer)
              : Instructions.call(callee, IntConstant.of(context.intType(64), size), pointer));
    }
  }

  void fill(Value address, int size) {
    Value length = IntConstant.of(context.intType(64), size);
    Value filler = dice.flip() ? context.intType(8).zero() : body.value(context.intType(8));
    body.add(
        Instructions.call(
            IntrinsicDeclarations.declare(
                surroundings.module(), Intrinsic.MEMSET, bytes, length.type()),
            address,
            filler,
            length,
            context.boolType().zero()));
  }

  @Nullable Variable variable() {
    return variables.isEmpty() ? null : dice.pick(variables);
  }

  /** The start of an object that may be written. */
  Value object() {
    Value computed = dice.oneIn(3) ? body.find(type -> type == bytes) : null;
    return computed != null ? computed : dice.pick(objects);
  }

  /** The start of an object that may only be read. */
  Value source() {
    return dice.oneIn(5) ? body.castPointer(surroundings.table(), bytes) : object();
  }

  /** An address at this offset from a multiple of 8 in the first half of this object or another. */
  Value address(Value object, int offset) {
    Value address = addressIn(object, offset);
    return dice.oneIn(8)
        ? body.addHidden(
            Instructions.select(computations.of(context.boolType(), 1), address, object()))
        : address;
  }

  /** The same, but always in this object and at that offset. */
  Value addressIn(Value object, int offset) {
    Value base = object;
    if (dice.oneIn(5)) {
      Type index = context.intType(dice.pick(8, 32, 64));
      Value step =
          body.add(
              Instructions.binary(
                  Opcode.AND, computations.of(index, 1), Constants.integer(index, 1)));
      base = gep(context.intType(64), base, step);
    }
    if (offset % 4 == 0 && dice.oneIn(6)) {
      Type word = context.intType(32);
      base =
          gep(
              StructType.literal(context, false, word, word, word),
              base,
              word.zero(),
              Constants.integer(word, offset / 4));
    } else if (offset != 0 || dice.oneIn(8)) {
      int unit = offset % 4 == 0 && dice.flip() ? 4 : 1;
      base =
          gep(
              context.intType(Byte.SIZE * unit),
              base,
              IntConstant.of(context.intType(64), offset / unit));
    }
    return base;
  }

  private Value gep(Type element, Value base, Value... indices) {
    List<Value> operands = new ArrayList<>(List.of(indices));
    operands.add(0, body.castPointer(base, context.pointerTo(element, 0)));
    Instruction gep = Instructions.gep(element, operands.toArray(new Value[0]));
    gep.setFlags(dice.flags(Opcode.GETELEMENTPTR, gep.type()));
    return body.castPointer(body.addHidden(gep), bytes);
  }
}
