package dev.bitloom.fuzz.internal.generate;

import dev.bitloom.ir.Align;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.FunctionType;
import dev.bitloom.ir.GlobalValue;
import dev.bitloom.ir.GlobalVariable;
import dev.bitloom.ir.Instructions;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.Linkage;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Value;

/**
 * Small functions and constants, made for one statement, on which the interprocedural passes feed.
 */
final class LeafFunctions {
  private final Surroundings surroundings;
  private final IrModule module;
  private final Dice dice;
  private final Body body;
  private final Invocations invocations;

  LeafFunctions(Surroundings surroundings, Body body, Invocations invocations) {
    this.surroundings = surroundings;
    this.module = surroundings.module();
    this.dice = surroundings.dice();
    this.body = body;
    this.invocations = invocations;
  }

  /** Calls two functions that are the same, or differ in one detail. */
  void callTwins() {
    long seed = dice.below(Integer.MAX_VALUE);
    for (int i = 0; i < 2; i++) {
      IrFunction twin = calculation(new Dice(seed));
      if (dice.oneIn(4)) {
        twin.entryBlock().forEach(instruction -> instruction.setFlags(Flags.NONE));
      }
      twin.setLinkage(
          dice.oneIn(16)
              ? Linkage.AVAILABLE_EXTERNALLY
              : dice.pick(Linkage.INTERNAL, Linkage.EXTERNAL, Linkage.LINKONCE_ODR));
      invocations.observe(
          body.add(Instructions.call(twin, body.value(twin.functionType().parameter(0)))));
    }
  }

  private IrFunction calculation(Dice own) {
    Palette palette = new Palette(module.context(), own, surroundings.abilities());
    IrFunction function = declare(FunctionType.of(palette.any(), module.context().intType(32)));
    Body leaf = new Body(function, own, palette::constant, () -> "");
    Computations computations = new Computations(leaf, own, palette);
    leaf.addReturn(type -> computations.of(type, 2));
    return function;
  }

  /** Calls a local function that reads two words through its argument, perhaps around a write. */
  void callReader(Value object) {
    Type word = module.context().intType(32);
    IrFunction function = declare(FunctionType.of(word, module.context().pointerTo(word, 0)));
    function.setLinkage(Linkage.INTERNAL);
    Body leaf = new Body(function, dice, Type::zero, () -> "");
    Value first = leaf.add(Instructions.load(word, function.argument(0), Align.of(4)));
    if (dice.oneIn(3)) {
      leaf.add(
          Instructions.store(
              Constants.integer(word, dice.integer(32)),
              leaf.castPointer(surroundings.shared(), function.argument(0).type()),
              Align.of(4)));
    }
    Value next =
        leaf.add(
            Instructions.gep(word, function.argument(0), Constants.integer(word, dice.below(3))));
    Value second = leaf.add(Instructions.load(word, next, Align.of(4)));
    leaf.addReturn(type -> leaf.add(Instructions.binary(Opcode.SUB, first, second)));
    invocations.observe(
        body.add(
            Instructions.call(function, body.castPointer(object, function.argument(0).type()))));
  }

  /** Reads a constant that has the content of another. */
  void readCopyOfTable() {
    GlobalVariable table = surroundings.table();
    GlobalVariable copy =
        module.add(
            new GlobalVariable(module, "table." + module.variables().size(), table.valueType(), 0));
    copy.copyPropertiesFrom(table);
    copy.setLinkage(Linkage.PRIVATE);
    copy.setInitializer(table.initializer());
    copy.setConstant(true);
    copy.setUnnamedAddress(GlobalValue.UnnamedAddress.UNNAMED_ADDR);
    Type word = table.valueType().elementType(0);
    Value index =
        body.add(
            Instructions.binary(
                Opcode.AND,
                body.value(word),
                Constants.integer(word, table.valueType().elementCount() - 1)));
    Value entry = body.addHidden(Instructions.gep(table.valueType(), copy, word.zero(), index));
    invocations.observe(body.add(Instructions.load(word, entry, Align.of(4))));
  }

  private IrFunction declare(FunctionType type) {
    return module.add(new IrFunction(module, "leaf" + module.functions().size(), type, 0));
  }
}
