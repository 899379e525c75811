package dev.bitloom.passes.internal.instcombine;

import dev.bitloom.ir.Call;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Value;
import dev.bitloom.passes.internal.manager.FunctionContext;
import org.jspecify.annotations.Nullable;

/** Lends the rules of {@code instsimplify} to a pass that changes no block or edge. */
public final class Simplifier {
  private final Dispatcher dispatcher;

  public Simplifier(FunctionContext context) {
    dispatcher = new Dispatcher(context);
  }

  /** The caller says so after each change to the function. */
  public void forget() {
    dispatcher.combiner.facts().forget();
  }

  /** Another existing value that a reachable instruction equals, else null. */
  public @Nullable Value simplify(Instruction instruction) {
    if (instruction instanceof Call call && call.tailKind() == Call.TailKind.MUSTTAIL) {
      return null;
    }
    dispatcher.combiner.facts().focusOn(instruction);
    Value simpler = dispatcher.simplify(instruction);
    return simpler == instruction ? null : simpler;
  }
}
