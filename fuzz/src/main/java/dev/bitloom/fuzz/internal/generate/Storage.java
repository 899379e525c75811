package dev.bitloom.fuzz.internal.generate;

import dev.bitloom.ir.Align;
import dev.bitloom.ir.ArrayType;
import dev.bitloom.ir.AtomicOperation;
import dev.bitloom.ir.AtomicOrdering;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.GlobalVariable;
import dev.bitloom.ir.Instructions;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.IrContext;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.MemoryAccess;
import dev.bitloom.ir.Metadata;
import dev.bitloom.ir.MetadataKinds;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.StructType;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.ValueMetadata;
import dev.bitloom.ir.internal.Feature;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.ir.internal.intrinsic.IntrinsicDeclarations;

/** One runnable function's accesses to memory, which are mostly in bounds. */
final class Storage {
  private static final Align ALIGNMENT = Surroundings.ALIGNMENT;
  private static final int WIDEST_BITS = 128;

  private final Surroundings surroundings;
  private final Body body;
  private final Dice dice;
  private final Computations computations;
  private final Places places;
  private final IrContext context;
  private final boolean usesTags;

  Storage(Surroundings surroundings, Body body, Computations computations, Places places) {
    this.surroundings = surroundings;
    this.body = body;
    this.dice = surroundings.dice();
    this.computations = computations;
    this.places = places;
    this.context = body.context();
    this.usesTags = dice.oneIn(3);
  }

  /** Adds an access. A load's result becomes available to what follows. */
  void access(Type wanted) {
    Places.Variable variable = dice.oneIn(3) ? places.variable() : null;
    if (variable != null) {
      loadOrStore(
              dice.flip(),
              variable.type(),
              variable.address(),
              variable.isLocal() ? ALIGNMENT : Align.of(Integer.BYTES))
          .setOption(MemoryAccess.VOLATILE, dice.oneIn(30) && variable.isLocal());
      return;
    }
    Type type =
        wanted.isScalable()
                || wanted.primitiveBits() % Byte.SIZE != 0
                || wanted.primitiveBits() > WIDEST_BITS
            ? context.intType(16)
            : wanted;
    int size = (int) type.primitiveBits() / Byte.SIZE;
    int offset = dice.pick(0, 0, 0, 1, 2, 4, 4, 8);
    switch (dice.below(24)) {
      case 0, 1 -> places.fill(address(offset), size);
      case 2, 3 ->
          copy(
              address(offset),
              places.address(places.source(), dice.pick(0, 4, 8)),
              dice.flip() ? size : dice.between(0, 16));
      case 4 -> copy(places.object(), places.source(), Surroundings.OBJECT_SIZE);
      case 5 -> observe(address(offset));
      case 6 ->
          observe(
              body.add(
                  Instructions.call(
                      surroundings.calculator(type, surroundings.bytes()), address(offset))));
      case 7 ->
          body.add(
              Instructions.compare(
                  dice.predicate(Opcode.ICMP),
                  address(offset),
                  dice.oneIn(4) ? surroundings.bytes().zero() : address(dice.below(3) * 4)));
      case 8 ->
          body.add(Instructions.binary(Opcode.SUB, integer(address(offset)), integer(address(0))));
      case 9 -> update(address(offset & ~3));
      case 10 -> places.renew();
      case 13, 14 -> observe(body.add(Instructions.call(surroundings.borrower(), address(offset))));
      case 15 -> useSetting();
      case 11, 12 -> access(aggregate(), offset);
      default ->
          access(
              usesTags && dice.flip() ? context.intType(32) : type,
              usesTags ? offset & ~3 : offset);
    }
  }

  private void access(Type type, int offset) {
    boolean loads = dice.flip();
    boolean isVolatile = dice.oneIn(30);
    Value object = loads && !isVolatile ? places.source() : places.object();
    Value address = usesTags ? places.addressIn(object, offset) : places.address(object, offset);
    MemoryAccess access =
        loadOrStore(
            loads,
            type,
            body.castPointer(address, context.pointerTo(type, 0)),
            dice.flip() ? Align.ONE : ALIGNMENT.atOffset(offset));
    access.setOption(MemoryAccess.VOLATILE, isVolatile);
    if (usesTags) {
      surroundings.tags().tag(access, offset, surroundings.module().dataLayout().storeSize(type));
    }
  }

  private void useSetting() {
    GlobalVariable setting = surroundings.setting();
    if (dice.oneIn(3)) {
      body.add(Instructions.store(Constants.integer(setting.valueType(), 1), setting, ALIGNMENT));
    } else {
      observe(body.add(Instructions.load(setting.valueType(), setting, ALIGNMENT)));
    }
  }

  private Value address(int offset) {
    return places.address(places.object(), offset);
  }

  private Type aggregate() {
    Type small = context.intType(dice.pick(8, 16, 32));
    return dice.oneIn(3)
        ? ArrayType.of(small, 2)
        : StructType.literal(context, dice.oneIn(4), small, context.intType(32), small);
  }

  private Value integer(Value address) {
    return body.addHidden(Instructions.cast(Opcode.PTRTOINT, address, context.intType(64)));
  }

  private void observe(Value value) {
    body.add(Instructions.call(surroundings.observer(value.type()), value));
  }

  private MemoryAccess loadOrStore(boolean loads, Type type, Value pointer, Align alignment) {
    MemoryAccess access =
        loads
            ? Instructions.load(type, pointer, alignment)
            : Instructions.store(stored(type), pointer, alignment);
    if (type.isInteger(32)
        && alignment.bytes() >= Integer.BYTES
        && dice.oneIn(10)
        && surroundings.abilities().orderedAtomics()) {
      access.setAtomic(dice.pick(AtomicOrdering.UNORDERED, AtomicOrdering.SEQ_CST), "");
    }
    body.add(access);
    if (loads && type.isInteger() && dice.oneIn(12)) {
      access.attach(
          MetadataKinds.RANGE,
          MdNode.tuple(
              context,
              dice.range(type.scalarBits()).stream()
                  .map(bound -> ValueMetadata.of(IntConstant.of(context, bound)))
                  .toArray(Metadata[]::new)));
    }
    if (loads && !type.isPointer() && dice.flip()) {
      observe(
          type.isAggregate()
              ? body.add(Instructions.extractValue(access, dice.below((int) type.elementCount())))
              : access);
    }
    return access;
  }

  private Value stored(Type type) {
    if (!type.isAggregate()) {
      return type.isPointer() ? places.object() : computations.of(type, 2);
    }
    Value known = body.find(other -> other == type);
    Value whole = known != null ? known : dice.flip() ? type.zero() : type.undef();
    for (int i = 0; i < type.elementCount(); i++) {
      if (dice.flip()) {
        whole =
            body.add(Instructions.insertValue(whole, computations.of(type.elementType(i), 1), i));
      }
    }
    return whole;
  }

  private void update(Value address) {
    Type word = context.intType(32);
    Value pointer = body.castPointer(address, context.pointerTo(word, 0));
    AtomicOperation operation =
        dice.pick(
            AtomicOperation.values(),
            one -> !one.isFloat() && one.releases().contains(body.release()));
    MemoryAccess update =
        Instructions.atomicRmw(
            operation,
            pointer,
            body.value(word),
            Feature.ATOMIC_ALIGNMENT.isIn(body.release()) ? Align.of(Integer.BYTES) : null);
    update.setAtomic(dice.pick(AtomicOrdering.MONOTONIC, AtomicOrdering.SEQ_CST), "");
    body.add(update);
  }

  private void copy(Value to, Value from, int size) {
    Value length = IntConstant.of(context.intType(64), size);
    IrFunction callee =
        IntrinsicDeclarations.declare(
            surroundings.module(),
            dice.pick(Intrinsic.MEMCPY, Intrinsic.MEMMOVE),
            to.type(),
            from.type(),
            length.type());
    body.add(Instructions.call(callee, to, from, length, context.boolType().zero()));
  }
}
