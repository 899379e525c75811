package dev.bitloom.passes.internal.combine;

import dev.bitloom.ir.Call;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Value;
import dev.bitloom.passes.internal.manager.FunctionContext;
import dev.bitloom.passes.internal.rules.Candidates;
import org.jspecify.annotations.Nullable;

/** Lends the rules of {@code instsimplify} to a pass that changes no block or edge. */
public final class Simplifier {
  private final Combiner combiner;

  public Simplifier(FunctionContext context) {
    combiner = new Combiner(context);
  }

  /** The caller says so after each change to the function. */
  public void forget() {
    combiner.facts().forget();
  }

  /** Another existing value that a reachable instruction equals, else null. */
  public @Nullable Value simplify(Instruction instruction) {
    if (instruction instanceof Call call && call.tailKind() == Call.TailKind.MUSTTAIL) {
      return null;
    }
    combiner.facts().focusOn(instruction);
    Value simpler =
        Folds.simplify(combiner, instruction, Agenda.of(instruction), Candidates.of(instruction));
    return simpler == instruction ? null : simpler;
  }
}
