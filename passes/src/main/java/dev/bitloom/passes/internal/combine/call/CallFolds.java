package dev.bitloom.passes.internal.combine.call;

import dev.bitloom.passes.internal.combine.FoldTable;

/** Registers the folds of this package. */
public final class CallFolds {
  private CallFolds() {}

  public static void register(FoldTable table) {
    StringFolds.register(table);
    SearchFolds.register(table);
    CopyFolds.register(table);
    PrintFolds.register(table);
    NumberFolds.register(table);
    MathFolds.register(table);
    PowerFolds.register(table);
    ScalingFolds.register(table);
    UndefinedOperandFolds.register(table);
    FloatSelectFolds.register(table);
  }
}
