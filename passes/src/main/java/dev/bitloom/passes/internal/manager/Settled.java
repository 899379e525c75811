package dev.bitloom.passes.internal.manager;

import java.util.ArrayList;
import java.util.List;

/**
 * The passes that have nothing left to do in one function, because it has not changed since they
 * ran. Most functions need only a few steps of a pipeline that repeats its passes.
 */
final class Settled {
  private final List<String> names = new ArrayList<>();
  private boolean simplified;

  boolean includes(Step step) {
    return names.contains(step.text());
  }

  /** Whether a pass that does all that {@code instsimplify} does is among them. */
  boolean isSimplified() {
    return simplified;
  }

  void clear() {
    names.clear();
    simplified = false;
  }

  void record(Step step, Change change, boolean reachedFixpoint) {
    if (change != Change.NONE) {
      clear();
    }
    FunctionPass pass = (FunctionPass) step.pass();
    if (change == Change.NONE || reachedFixpoint) {
      names.add(step.text());
      simplified |= pass.simplifies();
    }
  }
}
