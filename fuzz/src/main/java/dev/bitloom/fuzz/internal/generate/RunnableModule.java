package dev.bitloom.fuzz.internal.generate;

import dev.bitloom.ir.Align;
import dev.bitloom.ir.ArrayType;
import dev.bitloom.ir.Attribute;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.AttributeList;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.DataLayout;
import dev.bitloom.ir.FunctionType;
import dev.bitloom.ir.GlobalVariable;
import dev.bitloom.ir.Instructions;
import dev.bitloom.ir.IntType;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.ir.internal.intrinsic.IntrinsicDeclarations;
import dev.bitloom.ir.internal.intrinsic.Mangling;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Functions that end, are mostly defined, and are full of what optimizers look for. */
public final class RunnableModule implements ControlFlow.Filler {
  private static final int STATEMENTS_IN_A_FUNCTION = 6;

  private final IrModule module;
  private final Dice dice;
  private final Palette palette;
  private final List<IrFunction> earlier;
  private final Body body;
  private final Computations computations;
  private final @Nullable Storage storage;

  private RunnableModule(GlobalVariable global, Dice dice, List<IrFunction> earlier) {
    this.module = global.module();
    this.dice = dice;
    this.earlier = earlier;
    this.palette = new Palette(module.context(), dice);
    boolean usesMemory = dice.oneIn(3);
    Type[] parameters = new Type[dice.between(1, 4)];
    Arrays.setAll(parameters, i -> usesMemory && i > 1 ? bytes() : palette.any());
    IrFunction function =
        module.add(
            new IrFunction(
                module, "f" + earlier.size(), FunctionType.of(palette.any(), parameters), 0));
    if (dice.oneIn(4) && AttributeKind.NO_UNDEF.releases().contains(module.release())) {
      function.setAttributes(
          AttributeList.EMPTY.withParameter(0, Attribute.of(AttributeKind.NO_UNDEF)));
    }
    this.body = new Body(function, dice, palette::constant, () -> "");
    this.computations = new Computations(body, dice, palette);
    this.storage = usesMemory ? new Storage(body, dice, palette, computations, global) : null;
  }

  /** Fills an empty module with functions that have about {@code size} statements in all. */
  public static void fill(IrModule module, Dice dice, int size) {
    module.setSourceFileName("runnable");
    module.setDataLayout(
        DataLayout.parse(dice.oneIn(5) ? "E-i64:64-n32:64" : "e-i64:64-n8:16:32:64"));
    GlobalVariable global =
        module.add(
            new GlobalVariable(
                module, "shared", ArrayType.of(module.context().intType(8), Storage.SIZE), 0));
    global.setAlignment(Align.of(8));
    List<IrFunction> functions = new ArrayList<>();
    for (int left = size; left > 0; ) {
      RunnableModule generator = new RunnableModule(global, dice, functions);
      int statements =
          generator.storage == null && dice.flip()
              ? 0
              : dice.between(1, Math.min(left, 2 * STATEMENTS_IN_A_FUNCTION));
      new ControlFlow(generator.body, dice, generator).fill(statements);
      generator.body.addReturn(type -> generator.computations.of(type, dice.between(2, 4)));
      functions.add(generator.body.function());
      left -= statements + 1;
    }
  }

  private Type bytes() {
    return module.context().pointerTo(module.context().intType(8), 0);
  }

  @Override
  public void statement() {
    if (storage != null && !dice.oneIn(4)) {
      storage.access(palette.any(), observer(bytes()));
    } else if (dice.oneIn(12)) {
      body.add(
          Instructions.call(
              IntrinsicDeclarations.declare(module, Intrinsic.ASSUME),
              computations.of(module.context().boolType(), 2)));
    } else if (!earlier.isEmpty() && dice.oneIn(12)) {
      call(dice.pick(earlier));
    } else {
      Value value = computations.of(palette.any(), dice.below(4));
      body.add(Instructions.call(observer(value.type()), value));
    }
  }

  private void call(IrFunction callee) {
    Value[] arguments = new Value[callee.argumentCount()];
    Arrays.setAll(arguments, i -> body.value(callee.functionType().parameter(i)));
    Call call = body.add(Instructions.call(callee, arguments));
    body.add(Instructions.call(observer(call.type()), call));
  }

  /** An external function that takes one value, and so keeps it alive and makes it seen. */
  private IrFunction observer(Type type) {
    String name = Mangling.name("use", type);
    IrFunction known = module.function(name);
    return known != null
        ? known
        : module.add(
            new IrFunction(module, name, FunctionType.of(module.context().voidType(), type), 0));
  }

  @Override
  public Type type() {
    return dice.flip() ? body.function().functionType().returnType() : palette.any();
  }

  @Override
  public Value value(Type type) {
    return !type.isInteger(1) && dice.oneIn(4)
        ? palette.constant(type)
        : computations.of(type, dice.below(3));
  }

  @Override
  public IntType switchType() {
    return palette.integer();
  }
}
