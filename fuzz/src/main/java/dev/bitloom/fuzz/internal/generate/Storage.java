package dev.bitloom.fuzz.internal.generate;

import dev.bitloom.ir.Align;
import dev.bitloom.ir.ArrayType;
import dev.bitloom.ir.Constants;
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
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.ir.internal.intrinsic.IntrinsicDeclarations;
import java.util.ArrayList;
import java.util.List;

/** The memory of one runnable function, and accesses to it that are mostly in bounds. */
final class Storage {
  /** The size of every object; an argument points to at least as much. */
  static final int SIZE = 32;

  private static final Align ALIGNMENT = Align.of(8);

  private final Body body;
  private final Dice dice;
  private final Computations computations;
  private final IrContext context;
  private final Type bytes;
  private final List<Value> objects = new ArrayList<>();
  private final List<MemoryAccess> variables = new ArrayList<>();

  /** Adds the allocas, so it must come first in the entry block. */
  Storage(Body body, Dice dice, Palette palette, Computations computations, GlobalVariable global) {
    this.body = body;
    this.dice = dice;
    this.computations = computations;
    this.context = body.context();
    this.bytes = context.pointerTo(context.intType(8), 0);
    Value one = IntConstant.of(context.intType(32), 1);
    Type half = ArrayType.of(context.intType(32), SIZE / 8);
    MemoryAccess local =
        body.addHidden(
            Instructions.alloca(
                StructType.literal(context, false, half, context.intType(64), context.intType(64)),
                one,
                0,
                ALIGNMENT));
    for (int i = dice.below(3); i > 0; i--) {
      variables.add(body.addHidden(Instructions.alloca(palette.scalar(), one, 0, ALIGNMENT)));
    }
    objects.add(cast(local, bytes));
    if (!dice.oneIn(4)) {
      fill(objects.get(0), SIZE);
      variables.forEach(
          variable ->
              body.add(
                  Instructions.store(
                      computations.of(variable.accessType(), 1), variable, ALIGNMENT)));
    }
    for (int i = 0; i < body.function().argumentCount(); i++) {
      if (body.function().argument(i).type() == bytes) {
        objects.add(body.function().argument(i));
      }
    }
    if (dice.flip()) {
      objects.add(cast(global, bytes));
    }
  }

  private Value cast(Value pointer, Type type) {
    return pointer.type() == type
        ? pointer
        : body.addHidden(Instructions.cast(Opcode.BITCAST, pointer, type));
  }

  /** Adds an access. A load's result becomes available to what follows. */
  void access(Type wanted, IrFunction taker) {
    if (!variables.isEmpty() && dice.flip()) {
      MemoryAccess variable = dice.pick(variables);
      loadOrStore(variable.accessType(), variable, ALIGNMENT);
      return;
    }
    Type type =
        wanted.isScalable()
                || wanted.primitiveBits() % Byte.SIZE != 0
                || wanted.primitiveBits() > 128
            ? context.intType(16)
            : wanted;
    int size = (int) type.primitiveBits() / Byte.SIZE;
    int offset = dice.pick(0, 0, 0, 1, 2, 4, 4, 8);
    Value address = address(offset);
    switch (dice.below(14)) {
      case 0 -> fill(address, size);
      case 1 -> copy(address, dice.flip() ? size : dice.between(0, 16));
      case 2 -> body.add(Instructions.call(taker, address));
      case 3 ->
          body.add(
              Instructions.compare(
                  dice.predicate(Opcode.ICMP),
                  address,
                  dice.oneIn(4) ? bytes.zero() : address(dice.below(3) * 4)));
      case 4 -> body.add(Instructions.binary(Opcode.SUB, integer(address), integer(address(0))));
      default ->
          loadOrStore(
              type,
              cast(address, context.pointerTo(type, 0)),
              dice.flip() ? Align.ONE : ALIGNMENT.atOffset(offset));
    }
  }

  private Value integer(Value address) {
    return body.addHidden(Instructions.cast(Opcode.PTRTOINT, address, context.intType(64)));
  }

  private void loadOrStore(Type type, Value pointer, Align alignment) {
    MemoryAccess access =
        dice.flip()
            ? Instructions.load(type, pointer, alignment)
            : Instructions.store(computations.of(type, 2), pointer, alignment);
    access.setOption(MemoryAccess.VOLATILE, dice.oneIn(30));
    body.add(access);
  }

  /** An address at this offset from a multiple of 8 in the first half of some object. */
  private Value address(int offset) {
    Value base = dice.pick(objects);
    if (dice.oneIn(5)) {
      Type index = context.intType(dice.pick(8, 32, 64));
      Value step =
          body.add(
              Instructions.binary(
                  Opcode.AND, computations.of(index, 1), Constants.integer(index, 1)));
      base = cast(gep(context.intType(64), base, step), bytes);
    }
    if (offset != 0 || dice.oneIn(8)) {
      int unit = offset % 4 == 0 && dice.flip() ? 4 : 1;
      base =
          cast(
              gep(
                  context.intType(Byte.SIZE * unit),
                  base,
                  IntConstant.of(context.intType(64), offset / unit)),
              bytes);
    }
    return dice.oneIn(6)
        ? body.addHidden(
            Instructions.select(computations.of(context.boolType(), 1), base, dice.pick(objects)))
        : base;
  }

  private Value gep(Type element, Value base, Value index) {
    Instruction gep = Instructions.gep(element, cast(base, context.pointerTo(element, 0)), index);
    gep.setFlags(dice.flags(Opcode.GETELEMENTPTR, gep.type()));
    return body.addHidden(gep);
  }

  private void fill(Value address, int size) {
    Value length = IntConstant.of(context.intType(64), size);
    Value filler = dice.flip() ? context.intType(8).zero() : body.value(context.intType(8));
    body.add(
        Instructions.call(
            IntrinsicDeclarations.declare(
                body.function().module(), Intrinsic.MEMSET, bytes, length.type()),
            address,
            filler,
            length,
            context.boolType().zero()));
  }

  private void copy(Value address, int size) {
    Value length = IntConstant.of(context.intType(64), size);
    IrFunction callee =
        IntrinsicDeclarations.declare(
            body.function().module(),
            dice.pick(Intrinsic.MEMCPY, Intrinsic.MEMMOVE),
            bytes,
            bytes,
            length.type());
    body.add(
        Instructions.call(
            callee, address, address(dice.pick(0, 4, 8)), length, context.boolType().zero()));
  }
}
