package dev.bitloom.passes.internal.cse;

import dev.bitloom.passes.internal.manager.Change;
import dev.bitloom.passes.internal.manager.FunctionContext;
import dev.bitloom.passes.internal.manager.FunctionPass;
import dev.bitloom.passes.internal.manager.Parameters;

/**
 * One walk down the dominator tree that simplifies instructions, and reuses earlier operations,
 * loaded and stored values, and the outcomes of branches.
 */
public final class EarlyCse implements FunctionPass {
  /** How many writes a search for a load's value passes, without and with {@code memssa}. */
  private static final int SHORT_SEARCH = 32;

  static final int LONG_SEARCH = 128;

  private final int effort;

  public EarlyCse(Parameters parameters) {
    this.effort = parameters.flag("memssa", false) ? LONG_SEARCH : SHORT_SEARCH;
  }

  @Override
  public boolean simplifies() {
    return true;
  }

  @Override
  public Change run(FunctionContext context) {
    return Change.instructionsIf(new DominatorWalk(context, effort, false).walk());
  }
}
