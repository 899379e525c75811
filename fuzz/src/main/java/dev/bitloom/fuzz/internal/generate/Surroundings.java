package dev.bitloom.fuzz.internal.generate;

import dev.bitloom.ir.Align;
import dev.bitloom.ir.ArrayType;
import dev.bitloom.ir.Attribute;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.AttributeList;
import dev.bitloom.ir.AttributeSet;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.FunctionType;
import dev.bitloom.ir.GlobalVariable;
import dev.bitloom.ir.IrContext;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.Linkage;
import dev.bitloom.ir.MemoryEffects;
import dev.bitloom.ir.StructType;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.internal.intrinsic.Mangling;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The globals that the runnable functions of one module share. */
final class Surroundings {
  /** The size of every object in memory; an argument points to at least as much. */
  static final int OBJECT_SIZE = 32;

  static final Align ALIGNMENT = Align.of(8);

  private final IrModule module;
  private final Dice dice;
  private final Abilities abilities;
  private final GlobalVariable shared;
  private final GlobalVariable table;
  private final GlobalVariable counter;
  private final GlobalVariable setting;
  private final GlobalVariable pair;
  private final AliasTags tags;
  private final List<IrFunction> definitions = new ArrayList<>();

  Surroundings(IrModule module, Dice dice, Abilities abilities) {
    this.abilities = abilities;
    this.module = module;
    this.dice = dice;
    IrContext context = module.context();
    this.shared =
        variable("shared", ArrayType.of(context.intType(8), OBJECT_SIZE), Linkage.EXTERNAL);
    Type word = context.intType(32);
    Constant[] entries = new Constant[OBJECT_SIZE / Integer.BYTES];
    Arrays.setAll(entries, i -> Constants.integer(word, dice.integer(32)));
    this.table = variable("table", ArrayType.of(word, entries.length), Linkage.PRIVATE);
    table.setInitializer(Constants.aggregate(table.valueType(), entries));
    table.setConstant(true);
    this.counter = variable("counter", word, Linkage.INTERNAL);
    counter.setInitializer(entries[0]);
    this.setting = variable("setting", word, Linkage.INTERNAL);
    setting.setInitializer(dice.flip() ? word.zero() : entries[1]);
    this.pair = variable("pair", StructType.literal(context, false, word, word), Linkage.INTERNAL);
    pair.setInitializer(Constants.aggregate(pair.valueType(), entries[2], entries[3]));
    this.tags = new AliasTags(context, dice);
  }

  private GlobalVariable variable(String name, Type type, Linkage linkage) {
    GlobalVariable variable = module.add(new GlobalVariable(module, name, type, 0));
    variable.setLinkage(linkage);
    variable.setAlignment(ALIGNMENT);
    return variable;
  }

  IrModule module() {
    return module;
  }

  Abilities abilities() {
    return abilities;
  }

  Dice dice() {
    return dice;
  }

  /** An object that anybody may read and write. */
  GlobalVariable shared() {
    return shared;
  }

  /** A constant object. Nobody may see its address, which is not kept if its name is not. */
  GlobalVariable table() {
    return table;
  }

  /** A number that only this module knows. Nobody may see its address either. */
  GlobalVariable counter() {
    return counter;
  }

  /** Another such number, which is only ever set to 1. */
  GlobalVariable setting() {
    return setting;
  }

  /** Two such numbers in a struct. */
  GlobalVariable pair() {
    return pair;
  }

  AliasTags tags() {
    return tags;
  }

  /** An external function that uses a pointer without keeping it, and perhaps nothing else. */
  IrFunction borrower() {
    MemoryEffects.Access access =
        dice.pick(MemoryEffects.Access.READ, MemoryEffects.Access.READ_WRITE);
    boolean keepsToItself = dice.flip();
    IrFunction function =
        module.declareFunction(
            (access.mayWrite() ? "update" : "inspect") + (keepsToItself ? ".only" : ""),
            FunctionType.of(module.context().intType(32), bytes()));
    AttributeSet parameter =
        AttributeSet.EMPTY.with(
            AttributeKind.NO_CAPTURE.releases().contains(module.release())
                ? Attribute.of(AttributeKind.NO_CAPTURE)
                : Attribute.of(AttributeKind.CAPTURES, 0));
    MemoryEffects effects =
        keepsToItself
            ? MemoryEffects.NONE.with(MemoryEffects.Location.ARGUMENT, access)
            : MemoryEffects.UNKNOWN;
    function.setAttributes(
        AttributeList.EMPTY
            .withFunction(effects.applyTo(AttributeSet.EMPTY, module.release()))
            .withParameter(
                0,
                access.mayWrite()
                    ? parameter
                    : parameter.with(Attribute.of(AttributeKind.READ_ONLY))));
    return function;
  }

  /** The functions that are finished. */
  List<IrFunction> definitions() {
    return definitions;
  }

  Type bytes() {
    return module.context().pointerTo(module.context().intType(8), 0);
  }

  /** An external function that takes one value, and so keeps it alive and makes it seen. */
  IrFunction observer(Type type) {
    return module.declareFunction(
        Mangling.name("use", type), FunctionType.of(module.context().voidType(), type));
  }

  /** An external function that always returns, and computes from a value or what it points to. */
  IrFunction calculator(Type result, Type parameter) {
    IrFunction function =
        module.declareFunction(
            Mangling.name("calculate", result, parameter), FunctionType.of(result, parameter));
    AttributeSet attributes = AttributeSet.EMPTY.with(Attribute.of(AttributeKind.NO_UNWIND));
    if (AttributeKind.WILL_RETURN.releases().contains(module.release())) {
      attributes = attributes.with(Attribute.of(AttributeKind.WILL_RETURN));
    }
    MemoryEffects effects =
        parameter.isPointer()
            ? MemoryEffects.everywhere(MemoryEffects.Access.READ)
            : MemoryEffects.NONE;
    function.setAttributes(
        AttributeList.EMPTY.withFunction(effects.applyTo(attributes, module.release())));
    return function;
  }

  IrFunction personality() {
    return module.declareFunction("personality", FunctionType.of(module.context().intType(32)));
  }
}
