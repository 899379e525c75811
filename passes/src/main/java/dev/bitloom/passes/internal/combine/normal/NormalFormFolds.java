package dev.bitloom.passes.internal.combine.normal;

import dev.bitloom.ir.Opcode;
import dev.bitloom.passes.internal.combine.FoldTable;
import dev.bitloom.passes.internal.combine.FoldTable.Stage;
import dev.bitloom.passes.internal.combine.Traits;

/** Folds that put a whole expression in a normal form, where rules would need endless variants. */
public final class NormalFormFolds {
  private NormalFormFolds() {}

  public static void register(FoldTable table) {
    table
        .in(TruthTables.class)
        .add(
            Stage.LATE,
            "smallest-formula",
            TruthTables::minimize,
            Opcode.AND,
            Opcode.OR,
            Opcode.XOR)
        .needs(Traits.ON_BITWISE);
    table
        .in(LinearSum.class)
        .add(
            Stage.LATE,
            "collect-terms",
            LinearSum::collect,
            Opcode.ADD,
            Opcode.SUB,
            Opcode.MUL,
            Opcode.SHL,
            Opcode.XOR)
        .needs(Traits.ON_INTEGER_OPERATOR);
    table
        .in(Logarithm.class)
        .add(Stage.LATE, "shift-by-logarithm", Logarithm::toShift, Opcode.UDIV, Opcode.MUL);
  }
}
