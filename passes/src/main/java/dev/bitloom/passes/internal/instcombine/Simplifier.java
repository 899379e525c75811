package dev.bitloom.passes.internal.instcombine;

import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Value;
import dev.bitloom.passes.internal.manager.FunctionContext;
import dev.bitloom.passes.internal.manager.Visits;
import org.jspecify.annotations.Nullable;

/** Lends the rules of {@code instsimplify} to a pass that changes no block or edge. */
public final class Simplifier {
  private final Dispatcher dispatcher;

  private final Fingerprints fingerprints;

  public Simplifier(FunctionContext context) {
    dispatcher = new Dispatcher(context);
    fingerprints = new Fingerprints(context);
  }

  /** Starts a block, after those that dominate it. */
  public void enter(BasicBlock block) {
    fingerprints.enter(block);
  }

  /** The caller says so after each change to the function. */
  public void forget() {
    dispatcher.combiner.facts().forget();
  }

  /**
   * Takes each of the block's instructions in turn, and says whether the rules have yet to be tried
   * on it as it is now. The caller must then {@link #simplify} it.
   */
  public boolean isNew(Instruction instruction) {
    return fingerprints.isNew(instruction, Visits.Kind.SIMPLIFYING);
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
