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

  /** These say for themselves what has changed, so they are never cleared. */
  final Visits visits = new Visits();

  boolean includes(Step step) {
    return names.contains(step.text());
  }

  /** Whether nothing has changed since a pass that tries the rules of {@code instsimplify}. */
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
    simplified |= ((FunctionPass) step.pass()).simplifies();
    if (change == Change.NONE || reachedFixpoint) {
      names.add(step.text());
    }
  }
}
