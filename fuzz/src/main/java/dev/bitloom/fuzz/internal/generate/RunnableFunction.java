package dev.bitloom.fuzz.internal.generate;

import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.ArrayType;
import dev.bitloom.ir.Attribute;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.AttributeList;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.FunctionType;
import dev.bitloom.ir.Instructions;
import dev.bitloom.ir.IntType;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.Linkage;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.Feature;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.ir.internal.intrinsic.IntrinsicDeclarations;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds one function of a runnable module. */
final class RunnableFunction implements ControlFlow.Filler {
  private final Surroundings surroundings;
  private final IrModule module;
  private final Dice dice;
  private final Palette palette;
  private final Body body;
  private final Computations computations;
  private final @Nullable Places places;
  private final @Nullable Storage storage;
  private final Invocations invocations;
  private final boolean favoursCalls;
  private int names;

  RunnableFunction(Surroundings surroundings) {
    this.surroundings = surroundings;
    this.module = surroundings.module();
    this.dice = surroundings.dice();
    this.palette = new Palette(module.context(), dice, surroundings.abilities());
    boolean usesMemory = dice.oneIn(3) && surroundings.abilities().memory();
    boolean hasNames = dice.oneIn(3);
    this.favoursCalls = dice.oneIn(3);
    this.body =
        new Body(declare(usesMemory), dice, palette::constant, () -> hasNames ? "v" + names++ : "");
    this.computations = new Computations(body, dice, palette);
    this.places = usesMemory ? new Places(surroundings, body, palette, computations) : null;
    this.storage = places == null ? null : new Storage(surroundings, body, computations, places);
    this.invocations = new Invocations(surroundings, body, places);
  }

  private IrFunction declare(boolean usesMemory) {
    Type copied = ArrayType.of(module.context().intType(64), Surroundings.OBJECT_SIZE / Long.BYTES);
    boolean takesCopy = usesMemory && dice.oneIn(3);
    Type[] parameters = new Type[dice.between(1, 4)];
    Arrays.setAll(parameters, i -> usesMemory && i > 1 ? surroundings.bytes() : palette.any());
    AttributeList attributes = promises(parameters[0]);
    if (takesCopy && parameters.length > 1) {
      parameters[1] = module.context().pointerTo(copied, 0);
      attributes =
          attributes
              .withParameter(
                  1,
                  Feature.TYPED_BYVAL.isIn(module.release())
                      ? Attribute.of(AttributeKind.BY_VAL, copied)
                      : Attribute.of(AttributeKind.BY_VAL))
              .withParameter(1, Attribute.of(AttributeKind.ALIGN, Surroundings.ALIGNMENT.bytes()));
    }
    IrFunction function =
        module.add(
            new IrFunction(
                module,
                "f" + surroundings.definitions().size(),
                FunctionType.of(palette.any(), parameters),
                0));
    function.setAttributes(attributes);
    if (dice.oneIn(8)) {
      function.setLinkage(dice.pick(Linkage.INTERNAL, Linkage.INTERNAL, Linkage.LINKONCE_ODR));
    }
    return function;
  }

  /** Attributes for a function whose first parameter has this type. */
  private AttributeList promises(Type first) {
    AttributeList attributes = AttributeList.EMPTY;
    if (dice.oneIn(4) && has(AttributeKind.NO_UNDEF)) {
      attributes = attributes.withParameter(0, Attribute.of(AttributeKind.NO_UNDEF));
    }
    if (dice.oneIn(12) && has(AttributeKind.NO_UNDEF)) {
      attributes = attributes.withResult(Attribute.of(AttributeKind.NO_UNDEF));
    }
    if (dice.oneIn(8) && has(AttributeKind.RANGE) && first.isIntOrIntVector()) {
      List<ApInt> bounds = dice.range(first.scalarBits());
      attributes = attributes.withParameter(0, Attribute.range(bounds.get(0), bounds.get(1)));
    }
    return dice.oneIn(3)
        ? attributes.withFunction(
            Attribute.of(dice.oneIn(4) ? AttributeKind.INLINE_HINT : AttributeKind.ALWAYS_INLINE))
        : attributes;
  }

  private boolean has(AttributeKind kind) {
    return kind.releases().contains(module.release());
  }

  /** Whether nothing would go unused if the function had no statement. */
  boolean mayBeOneExpression() {
    return storage == null && !favoursCalls;
  }

  IrFunction build(int statements) {
    new ControlFlow(body, dice, this).fill(statements);
    if (statements > 0 && dice.oneIn(8)) {
      invocations.recurse(
          computations,
          () -> {
            if (places != null) {
              places.release();
            }
          });
    }
    if (places != null) {
      places.release();
    }
    body.addReturn(type -> computations.of(type, dice.between(2, 4)));
    return body.function();
  }

  @Override
  public void statement() {
    if (dice.oneIn(favoursCalls ? 3 : 24) && invocations.callDefinition()) {
      return;
    }
    if (places != null && dice.oneIn(10)) {
      new ArrayLoops(body, dice, computations, places, invocations).add();
      return;
    }
    if (dice.oneIn(24)) {
      LeafFunctions leaves = new LeafFunctions(surroundings, body, invocations);
      if (places == null) {
        leaves.callTwins();
      } else if (dice.flip()) {
        leaves.callReader(places.object());
      } else {
        leaves.readCopyOfTable();
      }
      return;
    }
    if (storage != null && !dice.oneIn(4)) {
      storage.access(palette.any());
      return;
    }
    switch (dice.below(16)) {
      case 0 ->
          body.add(
              Instructions.call(
                  IntrinsicDeclarations.declare(module, Intrinsic.ASSUME),
                  computations.of(module.context().boolType(), 2)));
      case 1 -> invocations.calculate(palette.any(), computations.of(palette.any(), 1));
      // What follows may use this value, or else it is dead.
      case 2 -> computations.of(palette.any(), 2);
      default -> invocations.observe(computations.of(palette.any(), dice.below(4)));
    }
  }

  @Override
  public Type type() {
    if (places != null && dice.oneIn(4)) {
      return surroundings.bytes();
    }
    return dice.flip() ? body.function().functionType().returnType() : palette.any();
  }

  @Override
  public Value value(Type type) {
    if (places != null && type.isPointer()) {
      return places.object();
    }
    return dice.oneIn(4) ? palette.constant(type) : computations.of(type, dice.below(3));
  }

  @Override
  public Value condition() {
    Type bool = module.context().boolType();
    Value condition =
        dice.oneIn(30) ? palette.constant(bool) : computations.of(bool, dice.below(3));
    if (dice.oneIn(60) && Intrinsic.IS_CONSTANT.existsIn(module.release())) {
      Value isConstant =
          body.addHidden(
              Instructions.call(
                  IntrinsicDeclarations.declare(module, Intrinsic.IS_CONSTANT, bool), condition));
      // Not an invoke, since the caller goes on in this block.
      body.add(Instructions.call(surroundings.observer(bool), isConstant));
    }
    return dice.oneIn(20)
        ? body.add(
            Instructions.call(
                IntrinsicDeclarations.declare(module, Intrinsic.EXPECT, bool),
                condition,
                Constants.bool(bool, dice.flip())))
        : condition;
  }

  @Override
  public IntType switchType() {
    return palette.integer();
  }
}
