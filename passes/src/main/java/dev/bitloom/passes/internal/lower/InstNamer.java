package dev.bitloom.passes.internal.lower;

import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.LocalValue;
import dev.bitloom.passes.internal.manager.Change;
import dev.bitloom.passes.internal.manager.FunctionContext;
import dev.bitloom.passes.internal.manager.FunctionPass;
import java.util.List;

/**
 * Names the arguments, blocks and values that have only a number, so that text diffs and edits
 * well.
 */
public final class InstNamer implements FunctionPass {
  @Override
  public Change run(FunctionContext context) {
    IrFunction function = context.function();
    boolean changed = name(function.arguments(), "arg");
    changed |= name(function.blocks(), "bb");
    changed |= name(function.instructions(), "i");
    function.makeNamesUnique();
    return Change.instructionsIf(changed);
  }

  private static boolean name(List<? extends LocalValue> values, String name) {
    boolean changed = false;
    for (LocalValue value : values) {
      if (value.name().isEmpty() && !value.type().isVoid()) {
        value.setName(name);
        changed = true;
      }
    }
    return changed;
  }
}
